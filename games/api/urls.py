from django.urls import URLPattern, URLResolver, include, path

from games.api import games, ratings, rules

in_game = [
    path("", games.GameDetail.as_view(), name="api-game"),
    path("hands/<number:hand>/", games.Hand.as_view(), name="api-hand"),
    path("results/", games.ResultList.as_view(), name="api-results"),
    path("void/", games.Void.as_view(), name="api-game-void"),
    path("events/", games.EventList.as_view(), name="api-events"),
]

in_club: list[URLPattern | URLResolver] = [
    path("games/", games.GameList.as_view(), name="api-games"),
    path("games/<key:game>/", include(in_game)),
    path("ratings/", ratings.RatingList.as_view(), name="api-ratings"),
    path("ratings/rebuild/", ratings.Rebuild.as_view(), name="api-ratings-rebuild"),
    path(
        "players/<key:player>/ratings/", ratings.RatingHistory.as_view(), name="api-player-ratings"
    ),
]

urlpatterns = [
    path("rules/", rules.Catalogue.as_view(), name="api-rules"),
    path("clubs/<slug:slug>/", include(in_club)),
]
