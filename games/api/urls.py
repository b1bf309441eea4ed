from django.urls import URLPattern, URLResolver, include, path

from games.house_rules import api as rules
from games.online import api as online
from games.scoring.api import games

in_game = [
    path("", games.GameDetail.as_view(), name="api-game"),
    path("hands/<number:hand>/", games.Hand.as_view(), name="api-hand"),
    path("results/", games.ResultList.as_view(), name="api-results"),
    path("confirm/", games.Confirm.as_view(), name="api-game-confirm"),
    path("void/", games.Void.as_view(), name="api-game-void"),
    path("events/", games.EventList.as_view(), name="api-events"),
    path("view/", online.View.as_view(), name="api-view"),
    path("plays/", online.Plays.as_view(), name="api-plays"),
    path("back/", online.ComeBack.as_view(), name="api-come-back"),
    path("seat/", online.MoveSeat.as_view(), name="api-move-seat"),
    path("hint/", online.Hint.as_view(), name="api-hint"),
    path("record/", online.Record.as_view(), name="api-record"),
    path("review/", online.OwnReview.as_view(), name="api-review"),
    path("disputes/", games.DisputeList.as_view(), name="api-disputes"),
    path("disputes/<key:dispute>/settle/", games.Settle.as_view(), name="api-dispute-settle"),
]

in_club: list[URLPattern | URLResolver] = [
    path("games/", games.GameList.as_view(), name="api-games"),
    path("games/<key:game>/", include(in_game)),
    path("disputes/", games.OpenDisputes.as_view(), name="api-open-disputes"),
    path("", include("games.api.rating_urls")),
]

urlpatterns = [
    path("rules/", rules.Catalogue.as_view(), name="api-rules"),
    path("pads/", games.PadList.as_view(), name="api-pads"),
    path("guest-games/", online.GuestGames.as_view(), name="api-guest-games"),
    path("guest-games/<key:game>/hand-on/", online.HandOn.as_view(), name="api-hand-on"),
    path("clubs/<slug:slug>/", include(in_club)),
]
