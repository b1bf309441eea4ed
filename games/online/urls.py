from django.urls import URLPattern, URLResolver, include, path

from games.online import api
from games.online.views import replay, start, table

in_table = [
    path("", table.table, name="online"),
    path("frames/", table.frames, name="online-frames"),
    path("card/", table.play, name="online-card"),
    path("hint/", table.hint, name="online-hint"),
    path("back/", table.come_back, name="online-back"),
    path("join/", start.join, name="online-join"),
    path("begin/", start.begin, name="online-begin"),
    path("seat/<key:secret>/", start.take_seat, name="online-seat"),
    path("move-here/", start.move_here, name="online-move-here"),
    path("hand-on/", start.hand_on, name="online-hand-on"),
    path("replay/", replay.replay, name="online-replay"),
    path("record/", replay.record, name="online-record"),
    path("review/", replay.review, name="online-review"),
]

api_in_game = [
    path("view/", api.View.as_view(), name="api-view"),
    path("plays/", api.Plays.as_view(), name="api-plays"),
    path("back/", api.ComeBack.as_view(), name="api-come-back"),
    path("seat/", api.MoveSeat.as_view(), name="api-move-seat"),
    path("hint/", api.Hint.as_view(), name="api-hint"),
    path("record/", api.Record.as_view(), name="api-record"),
    path("review/", api.OwnReview.as_view(), name="api-review"),
]

in_api: list[URLPattern | URLResolver] = [
    path("guest-games/", api.GuestGames.as_view(), name="api-guest-games"),
    path("guest-games/<key:game>/hand-on/", api.HandOn.as_view(), name="api-hand-on"),
    path("clubs/<slug:slug>/games/<key:game>/", include(api_in_game)),
]

urlpatterns = [
    path("play/", start.new_game, name="online-new"),
    path("play/now/", start.play_now, name="online-now"),
    path("clubs/<slug:slug>/play/", start.new_club_game, name="online-club-new"),
    path("play/<key:game>/", include(in_table)),
    path("api/v1/", include(in_api)),
]
