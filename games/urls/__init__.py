from django.urls import URLPattern, URLResolver, include, path

from games.profiles import views as players
from games.scoring.views import games

in_club: list[URLPattern | URLResolver] = [
    path("games/", games.game_list, name="games"),
    path("games/new/", games.new_game, name="game-new"),
    path("games/<key:game>/", games.game_detail, name="game"),
    path("games/<key:game>/confirm/", games.confirm, name="game-confirm"),
    path("games/<key:game>/dispute/", games.dispute, name="game-dispute"),
    path("players/", players.player_list, name="players"),
    path("players/<key:player>/", players.player_detail, name="player"),
    path("players/<key:player>/edit/", players.edit_player, name="player-edit"),
    path("players/<key:player>/links/revoke/", players.revoke_links, name="links-revoke"),
    path("", include("games.urls.ratings")),
]

urlpatterns = [
    path("", include("games.urls.rules")),
    path("", include("games.urls.table")),
    path("", include("games.urls.online")),
    path("clubs/<slug:slug>/", include(in_club)),
]
