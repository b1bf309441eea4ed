from django.urls import include, path

from tournaments.archive import api as archive
from tournaments.players import api as claims
from tournaments.privacy import api as merging

in_club = [
    path("players/<key:player>/claim/", claims.PlayAs.as_view(), name="api-player-claim"),
    path(
        "players/<key:player>/anonymise/", merging.Anonymise.as_view(), name="api-player-anonymise"
    ),
    path("claims/", claims.ClaimList.as_view(), name="api-claims"),
    path("claims/<key:claim>/", claims.OwnClaim.as_view(), name="api-claim"),
    path("claims/<key:claim>/approve/", claims.Approve.as_view(), name="api-claim-approve"),
    path("claims/<key:claim>/decline/", claims.Decline.as_view(), name="api-claim-decline"),
    path("duplicates/", claims.Duplicates.as_view(), name="api-duplicates"),
    path("merges/", claims.MergeList.as_view(), name="api-merges"),
    path("merges/preview/", claims.MergePreview.as_view(), name="api-merge-preview"),
    path("merges/<key:merge>/undo/", claims.Undo.as_view(), name="api-merge-undo"),
    path("archive/", archive.Archive.as_view(), name="api-archive"),
]

urlpatterns = [
    path("me/data/", merging.OwnData.as_view(), name="api-me-data"),
    path("me/delete/", merging.DeleteAccount.as_view(), name="api-me-delete"),
    path("invitations/accept/", claims.AcceptInvitation.as_view(), name="api-invitation-accept"),
    path("clubs/<slug:slug>/", include(in_club)),
]
