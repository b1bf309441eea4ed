from django.urls import URLPattern, URLResolver, include, path

from games.scoring.api import games as games_api
from games.scoring.api import phone as phone_api
from games.scoring.views import games, phone

in_game = [
    path("", games.game_detail, name="game"),
    path("confirm/", games.confirm, name="game-confirm"),
    path("dispute/", games.dispute, name="game-dispute"),
]

in_club: list[URLPattern | URLResolver] = [
    path("games/", games.game_list, name="games"),
    path("games/new/", games.new_game, name="game-new"),
    path("games/<key:game>/", include(in_game)),
]

api_in_game = [
    path("", games_api.GameDetail.as_view(), name="api-game"),
    path("hands/<number:hand>/", games_api.Hand.as_view(), name="api-hand"),
    path("results/", games_api.ResultList.as_view(), name="api-results"),
    path("confirm/", games_api.Confirm.as_view(), name="api-game-confirm"),
    path("void/", games_api.Void.as_view(), name="api-game-void"),
    path("events/", games_api.EventList.as_view(), name="api-events"),
    path("disputes/", games_api.DisputeList.as_view(), name="api-disputes"),
    path("disputes/<key:dispute>/settle/", games_api.Settle.as_view(), name="api-dispute-settle"),
]

api_in_club: list[URLPattern | URLResolver] = [
    path("games/", games_api.GameList.as_view(), name="api-games"),
    path("disputes/", games_api.OpenDisputes.as_view(), name="api-open-disputes"),
    path("games/<key:game>/", include(api_in_game)),
]

api_in_sheet = [
    path("", phone_api.Sheet.as_view(), name="api-sheet"),
    path("hands/<number:hand>/", phone_api.SheetHand.as_view(), name="api-sheet-hand"),
    path("results/", phone_api.SheetResults.as_view(), name="api-sheet-results"),
    path("confirm/", phone_api.SheetConfirm.as_view(), name="api-sheet-confirm"),
    path("disputes/", phone_api.SheetDisputes.as_view(), name="api-sheet-disputes"),
    path(
        "disputes/<key:dispute>/settle/", phone_api.SheetSettle.as_view(), name="api-sheet-settle"
    ),
]

in_api: list[URLPattern | URLResolver] = [
    path("pads/", games_api.PadList.as_view(), name="api-pads"),
    path("clubs/<slug:slug>/", include(api_in_club)),
    path("sheets/<key:code>/", include(api_in_sheet)),
]

urlpatterns = [
    path("t/", phone.enter_code, name="table-code"),
    path("t/<key:code>/", phone.sheet, name="table"),
    path("t/<key:code>/sync/", phone.sync, name="table-sync"),
    path("t/<key:code>/manifest.json", phone.manifest, name="table-manifest"),
    path("pad/", phone.new_pad, name="pad"),
    path("pad/manifest.json", phone.manifest, name="pad-manifest"),
    path("clubs/<slug:slug>/", include(in_club)),
    path("api/v1/", include(in_api)),
]
