"""Within one tournament: what is done from the desk."""

from django.urls import path

from tournaments.desk.views import desk
from tournaments.entries.views import door
from tournaments.room import views as room
from tournaments.rounds.views import cuts, online, rounds, table_changes

urlpatterns = [
    path("desk/", desk.desk, name="desk"),
    path("door/", door.change_entry, name="door"),
    path("door/add/", door.add_by_name, name="door-add"),
    path("room/", room.edit_room, name="room"),
    path("room/wishes/<key:wish>/remove/", room.remove_wish, name="wish-remove"),
    path("rounds/", desk.seat, name="round-seat"),
    path("rounds/choose/", rounds.choose_draw, name="round-choose"),
    path("rounds/type/", rounds.type_round, name="round-type"),
    path("rounds/cut/", cuts.make_cut, name="round-cut"),
    path("rounds/<number:number>/publish/", desk.publish, name="round-publish"),
    path("rounds/<number:number>/reseat/", desk.reseat, name="round-reseat"),
    path("rounds/<number:number>/swap/", desk.swap, name="round-swap"),
    path("rounds/<number:number>/discard/", desk.discard, name="round-discard"),
    path("rounds/<number:number>/tables/", table_changes.change_tables, name="round-tables"),
    path("rounds/<number:number>/online/", online.play_online, name="round-online"),
    path("rounds/<number:number>/take-back/", desk.take_back, name="round-take-back"),
    path("rounds/<number:number>/close/", desk.close, name="round-close"),
    path("finish/", desk.finish, name="tournament-finish"),
    path("reopen/", desk.reopen, name="tournament-reopen"),
    path("paper/plan/", rounds.plan_ahead, name="paper-plan"),
    path("paper/check-in/", door.poster, name="paper-check-in"),
]
