from django.urls import include, path

from salad_league.clubs.api import views

in_club = [
    path("", views.ClubDetail.as_view(), name="api-club"),
    path("audit/", views.AuditLog.as_view(), name="api-audit"),
    path("members/", views.MemberList.as_view(), name="api-members"),
    path("members/<key:member>/", views.MemberDetail.as_view(), name="api-member"),
    path("invitations/", views.InvitationList.as_view(), name="api-invitations"),
    path("invitations/<key:invitation>/", views.InvitationDetail.as_view(), name="api-invitation"),
    path("players/", views.PlayerList.as_view(), name="api-players"),
    path("players/<key:player>/links/", views.PlayerLinks.as_view(), name="api-player-links"),
]

urlpatterns = [
    path("clubs/", views.ClubList.as_view(), name="api-clubs"),
    path("invitations/preview/", views.InvitationPreview.as_view(), name="api-invitation-preview"),
    path("clubs/<slug:slug>/", include(in_club)),
]
