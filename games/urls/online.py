from django.urls import include, path

from games.online.views import replay, start, table

at_table = [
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

urlpatterns = [
    path("play/", start.new_game, name="online-new"),
    path("play/now/", start.play_now, name="online-now"),
    path("play/<key:game>/", include(at_table)),
    path("clubs/<slug:slug>/play/", start.new_club_game, name="online-club-new"),
]
