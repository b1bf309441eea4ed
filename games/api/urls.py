from django.urls import URLPattern, URLResolver, include, path

from games.api import disputes, games, pads, rules, scores

in_game = [
    path("", games.GameDetail.as_view(), name="api-game"),
    path("hands/<number:hand>/", scores.Hand.as_view(), name="api-hand"),
    path("results/", scores.ResultList.as_view(), name="api-results"),
    path("confirm/", scores.Confirm.as_view(), name="api-game-confirm"),
    path("void/", scores.Void.as_view(), name="api-game-void"),
    path("events/", games.EventList.as_view(), name="api-events"),
    path("disputes/", disputes.DisputeList.as_view(), name="api-disputes"),
    path("disputes/<key:dispute>/settle/", disputes.Settle.as_view(), name="api-dispute-settle"),
]

in_club: list[URLPattern | URLResolver] = [
    path("games/", games.GameList.as_view(), name="api-games"),
    path("games/<key:game>/", include(in_game)),
    path("disputes/", disputes.OpenDisputes.as_view(), name="api-open-disputes"),
    path("", include("games.api.rating_urls")),
]

urlpatterns = [
    path("rules/", rules.Catalogue.as_view(), name="api-rules"),
    path("pads/", pads.PadList.as_view(), name="api-pads"),
    path("clubs/<slug:slug>/", include(in_club)),
]
