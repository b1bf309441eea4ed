from django.urls import include, path

from games.views import online_afterwards, online_start, online_table

at_table = [
    path("", online_table.table, name="online"),
    path("frames/", online_table.frames, name="online-frames"),
    path("card/", online_table.play, name="online-card"),
    path("hint/", online_table.hint, name="online-hint"),
    path("back/", online_table.come_back, name="online-back"),
    path("join/", online_start.join, name="online-join"),
    path("begin/", online_start.begin, name="online-begin"),
    path("seat/<key:secret>/", online_start.take_seat, name="online-seat"),
    path("move-here/", online_start.move_here, name="online-move-here"),
    path("hand-on/", online_start.hand_on, name="online-hand-on"),
    path("replay/", online_afterwards.replay, name="online-replay"),
    path("record/", online_afterwards.record, name="online-record"),
    path("review/", online_afterwards.review, name="online-review"),
]

urlpatterns = [
    path("play/", online_start.new_game, name="online-new"),
    path("play/now/", online_start.play_now, name="online-now"),
    path("play/<key:game>/", include(at_table)),
    path("clubs/<slug:slug>/play/", online_start.new_club_game, name="online-club-new"),
]
