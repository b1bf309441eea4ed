from django.urls import path

from salad_league.clubs.views import clubs, members

urlpatterns = [
    path("", clubs.home, name="home"),
    path("new-club/", clubs.new_club, name="club-new"),
    path("clubs/<slug:slug>/settings/", clubs.club_settings, name="club-settings"),
    path("clubs/<slug:slug>/people/", members.people, name="people"),
    path("clubs/<slug:slug>/people/<key:member>/role/", members.set_role, name="member-role"),
    path("clubs/<slug:slug>/people/<key:member>/remove/", members.remove, name="member-remove"),
    path(
        "clubs/<slug:slug>/invitations/<key:invitation>/revoke/",
        members.revoke,
        name="invitation-revoke",
    ),
]
