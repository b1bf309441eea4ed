from django.urls import include, path

from tournaments.archive import views as archive
from tournaments.players import views as claims
from tournaments.privacy import views as merging

in_club = [
    path("me/claims/", claims.ask, name="claim-new"),
    path("me/claims/<key:claim>/withdraw/", claims.withdraw, name="claim-withdraw"),
    path("claims/", claims.waiting, name="claims"),
    path("claims/<key:claim>/approve/", claims.approve, name="claim-approve"),
    path("claims/<key:claim>/decline/", claims.decline, name="claim-decline"),
    path("players/<key:player>/claim/", claims.play_as, name="player-claim"),
    path("players/<key:player>/untie/", claims.untie, name="player-untie"),
    path("players/<key:player>/anonymise/", merging.anonymise, name="player-anonymise"),
    path("duplicates/", claims.duplicates, name="duplicates"),
    path("duplicates/merge/", claims.merge, name="merge"),
    path("merges/", claims.merges, name="merges"),
    path("merges/<key:merge>/undo/", claims.undo, name="merge-undo"),
    path("archive/", archive.about, name="archive"),
    path("archive/download/", archive.download, name="archive-download"),
]

urlpatterns = [
    path("account/data/", merging.download, name="account-data"),
    path("account/delete/", merging.delete, name="account-delete"),
    path("invitations/<key:secret>/", claims.invitation, name="invitation"),
    path("clubs/<slug:slug>/", include(in_club)),
]
