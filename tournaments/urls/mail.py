from django.urls import include, path

from tournaments.calendars import views as calendars
from tournaments.notifications import views as mail

in_club = [
    path("calendar/", calendars.choose, name="calendars"),
    path("calendar/revoke/", calendars.revoke, name="calendar-revoke"),
    path("calendar.ics", calendars.club_feed, name="calendar-club"),
    path("tournaments/<key:tournament>/calendar.ics", calendars.one_night, name="calendar-night"),
    path("tournaments/<key:tournament>/contact/", mail.reach_entrants, name="reach-entrants"),
    path("players/<key:player>/contact/", mail.player_contact, name="player-contact"),
    path("me/contact/", mail.own_contact, name="own-contact"),
]

urlpatterns = [
    path("clubs/<slug:slug>/", include(in_club)),
    path("calendar/<key:secret>/mine.ics", calendars.own_feed, name="calendar-own"),
    path("calendar/<key:secret>/club.ics", calendars.members_feed, name="calendar-members"),
    path("stop/<key:secret>/", mail.stop, name="mail-stop"),
    path("confirm/<key:secret>/", mail.confirm_address, name="mail-confirm"),
]
