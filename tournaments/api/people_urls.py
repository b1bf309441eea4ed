from django.urls import include, path

from tournaments.api import account, archive, players

in_club = [
    path("players/<key:player>/claim/", players.PlayAs.as_view(), name="api-player-claim"),
    path(
        "players/<key:player>/anonymise/", account.Anonymise.as_view(), name="api-player-anonymise"
    ),
    path("claims/", players.ClaimList.as_view(), name="api-claims"),
    path("claims/<key:claim>/", players.OwnClaim.as_view(), name="api-claim"),
    path("claims/<key:claim>/approve/", players.Approve.as_view(), name="api-claim-approve"),
    path("claims/<key:claim>/decline/", players.Decline.as_view(), name="api-claim-decline"),
    path("duplicates/", players.Duplicates.as_view(), name="api-duplicates"),
    path("merges/", players.MergeList.as_view(), name="api-merges"),
    path("merges/preview/", players.MergePreview.as_view(), name="api-merge-preview"),
    path("merges/<key:merge>/undo/", players.Undo.as_view(), name="api-merge-undo"),
    path("archive/", archive.Archive.as_view(), name="api-archive"),
]

urlpatterns = [
    path("me/data/", account.OwnData.as_view(), name="api-me-data"),
    path("me/delete/", account.DeleteAccount.as_view(), name="api-me-delete"),
    path("invitations/accept/", players.AcceptInvitation.as_view(), name="api-invitation-accept"),
    path("clubs/<slug:slug>/", include(in_club)),
]
