from django.urls import include, path

from games.views import games, players, sheets

in_club = [
    path("games/", games.game_list, name="games"),
    path("games/new/", games.new_game, name="game-new"),
    path("games/<key:game>/", games.game_detail, name="game"),
    path("games/<key:game>/sheet/", sheets.enter_hands, name="game-sheet"),
    path("games/<key:game>/totals/", sheets.enter_totals, name="game-totals"),
    path("games/<key:game>/void/", sheets.declare_void, name="game-void"),
    path("players/", players.player_list, name="players"),
    path("players/<key:player>/", players.player_detail, name="player"),
    path("players/<key:player>/edit/", players.edit_player, name="player-edit"),
    path("ratings/", players.rating_list, name="ratings"),
]

urlpatterns = [
    path("", include("games.urls.rules")),
    path("", include("games.urls.table")),
    path("clubs/<slug:slug>/", include(in_club)),
]
