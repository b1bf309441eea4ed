from django.urls import URLPattern, URLResolver, include, path

from tournaments.desk import api
from tournaments.desk.views import desk, score_entry

in_round = [
    path("publish/", desk.publish, name="round-publish"),
    path("reseat/", desk.reseat, name="round-reseat"),
    path("swap/", desk.swap, name="round-swap"),
    path("discard/", desk.discard, name="round-discard"),
    path("take-back/", desk.take_back, name="round-take-back"),
    path("close/", desk.close, name="round-close"),
]

in_tournament: list[URLPattern | URLResolver] = [
    path("desk/", desk.desk, name="desk"),
    path("rounds/", desk.seat, name="round-seat"),
    path("finish/", desk.finish, name="tournament-finish"),
    path("reopen/", desk.reopen, name="tournament-reopen"),
    path("rounds/<number:number>/", include(in_round)),
]

in_game = [
    path("sheet/", score_entry.enter_counts, name="game-sheet"),
    path("points/", score_entry.enter_points, name="game-points"),
    path("totals/", score_entry.enter_totals, name="game-totals"),
    path("revoke/", score_entry.rule_on_revoke, name="game-revoke"),
    path("seats/", score_entry.swap_seats, name="game-swap"),
    path("void/", score_entry.declare_void, name="game-void"),
    path("disputes/<key:dispute>/", score_entry.settle_dispute, name="dispute-settle"),
]

api_in_tournament = [
    path("desk/", api.Desk.as_view(), name="api-desk"),
]

api_in_club: list[URLPattern | URLResolver] = [
    path("games/<key:game>/swap/", api.Swap.as_view(), name="api-game-swap"),
    path("games/<key:game>/preview/", api.Preview.as_view(), name="api-game-preview"),
    path("tournaments/<key:tournament>/", include(api_in_tournament)),
]

urlpatterns = [
    path("clubs/<slug:slug>/tournaments/<key:tournament>/", include(in_tournament)),
    path("clubs/<slug:slug>/games/<key:game>/", include(in_game)),
    path("api/v1/clubs/<slug:slug>/", include(api_in_club)),
]
