from django.urls import URLPattern, URLResolver, include, path

from tournaments.players import api, views

in_player = [
    path("delete/", views.remove_player, name="player-delete"),
    path("claim/", views.play_as, name="player-claim"),
    path("untie/", views.untie_player, name="player-untie"),
]

in_club: list[URLPattern | URLResolver] = [
    path("me/claims/", views.new_claim, name="claim-new"),
    path("me/claims/<key:claim>/withdraw/", views.withdraw_own_claim, name="claim-withdraw"),
    path("claims/", views.claim_list, name="claims"),
    path("claims/<key:claim>/approve/", views.approve_player_claim, name="claim-approve"),
    path("claims/<key:claim>/decline/", views.decline_player_claim, name="claim-decline"),
    path("duplicates/", views.duplicates, name="duplicates"),
    path("duplicates/merge/", views.merge, name="merge"),
    path("merges/", views.merge_list, name="merges"),
    path("merges/<key:merge>/undo/", views.merge_undo, name="merge-undo"),
    path("players/<key:player>/", include(in_player)),
]

api_in_club = [
    path("me/", api.OwnAccess.as_view(), name="api-club-me"),
    path("players/<key:player>/", api.PlayerDetail.as_view(), name="api-player"),
    path("players/<key:player>/claim/", api.PlayAs.as_view(), name="api-player-claim"),
    path("claims/", api.ClaimList.as_view(), name="api-claims"),
    path("claims/<key:claim>/", api.OwnClaim.as_view(), name="api-claim"),
    path("claims/<key:claim>/approve/", api.Approve.as_view(), name="api-claim-approve"),
    path("claims/<key:claim>/decline/", api.Decline.as_view(), name="api-claim-decline"),
    path("duplicates/", api.Duplicates.as_view(), name="api-duplicates"),
    path("merges/", api.MergeList.as_view(), name="api-merges"),
    path("merges/preview/", api.MergePreview.as_view(), name="api-merge-preview"),
    path("merges/<key:merge>/undo/", api.Undo.as_view(), name="api-merge-undo"),
]

in_api: list[URLPattern | URLResolver] = [
    path("invitations/accept/", api.AcceptInvitation.as_view(), name="api-invitation-accept"),
    path("clubs/<slug:slug>/", include(api_in_club)),
]

urlpatterns = [
    path("invitations/<key:secret>/", views.invitation, name="invitation"),
    path("clubs/<slug:slug>/", include(in_club)),
    path("api/v1/", include(in_api)),
]
