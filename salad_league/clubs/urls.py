from django.urls import URLPattern, URLResolver, include, path

from salad_league.clubs.api import views as api
from salad_league.clubs.views import clubs, members

in_club = [
    path("settings/", clubs.club_settings, name="club-settings"),
    path("about/", clubs.edit_page, name="club-about"),
    path("people/", members.people, name="people"),
    path("people/<key:member>/role/", members.set_role, name="member-role"),
    path("people/<key:member>/remove/", members.remove, name="member-remove"),
    path("invitations/<key:invitation>/revoke/", members.revoke, name="invitation-revoke"),
]

api_in_club = [
    path("", api.ClubDetail.as_view(), name="api-club"),
    path("audit/", api.AuditLog.as_view(), name="api-audit"),
    path("members/", api.MemberList.as_view(), name="api-members"),
    path("members/<key:member>/", api.MemberDetail.as_view(), name="api-member"),
    path("invitations/", api.InvitationList.as_view(), name="api-invitations"),
    path("invitations/<key:invitation>/", api.InvitationDetail.as_view(), name="api-invitation"),
    path("players/", api.PlayerList.as_view(), name="api-players"),
    path("players/<key:player>/links/", api.PlayerLinks.as_view(), name="api-player-links"),
]

in_api: list[URLPattern | URLResolver] = [
    path("clubs/", api.ClubList.as_view(), name="api-clubs"),
    path("invitations/preview/", api.InvitationPreview.as_view(), name="api-invitation-preview"),
    path("clubs/<slug:slug>/", include(api_in_club)),
]

urlpatterns = [
    path("clubs/", clubs.find_club, name="clubs"),
    path("new-club/", clubs.new_club, name="club-new"),
    path("clubs/<slug:slug>/", include(in_club)),
    path("api/v1/", include(in_api)),
]
