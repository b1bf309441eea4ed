from django.urls import include, path

from salad_league.clubs.api import clubs

in_club = [
    path("", clubs.ClubDetail.as_view(), name="api-club"),
    path("audit/", clubs.AuditLog.as_view(), name="api-audit"),
    path("members/", clubs.MemberList.as_view(), name="api-members"),
    path("members/<key:member>/", clubs.MemberDetail.as_view(), name="api-member"),
    path("invitations/", clubs.InvitationList.as_view(), name="api-invitations"),
    path("invitations/<key:invitation>/", clubs.InvitationDetail.as_view(), name="api-invitation"),
    path("players/", clubs.PlayerList.as_view(), name="api-players"),
    path("players/<key:player>/links/", clubs.PlayerLinks.as_view(), name="api-player-links"),
]

urlpatterns = [
    path("clubs/", clubs.ClubList.as_view(), name="api-clubs"),
    path("invitations/preview/", clubs.InvitationPreview.as_view(), name="api-invitation-preview"),
    path("clubs/<slug:slug>/", include(in_club)),
]
