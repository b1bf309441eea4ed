from django.urls import URLPattern, URLResolver, include, path

from tournaments.calendars import views

in_tournament = [
    path("calendar.ics", views.one_night, name="calendar-night"),
]

in_club: list[URLPattern | URLResolver] = [
    path("calendar/", views.choose, name="calendars"),
    path("calendar/revoke/", views.revoke, name="calendar-revoke"),
    path("calendar.ics", views.club_feed, name="calendar-club"),
    path("tournaments/<key:tournament>/", include(in_tournament)),
]

urlpatterns = [
    path("calendar/<key:secret>/mine.ics", views.own_feed, name="calendar-own"),
    path("calendar/<key:secret>/club.ics", views.members_feed, name="calendar-members"),
    path("clubs/<slug:slug>/", include(in_club)),
]
