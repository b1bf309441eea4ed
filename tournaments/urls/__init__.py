from django.urls import include, path

from tournaments.views import (
    as_played,
    club,
    desk,
    door,
    own,
    public,
    registration,
    settings,
    setup,
    sheets,
)

in_tournament = [
    path("", public.overview, name="tournament"),
    path("standings/", public.standings, name="standings"),
    path("rounds/<number:number>/", public.round_detail, name="round"),
    path("register/", registration.register, name="register"),
    path("registered/<key:secret>/", registration.guest_entry, name="guest-entry"),
    path("entries/<key:entry>/cancel/", registration.cancel, name="entry-cancel"),
    path("desk/", desk.desk, name="desk"),
    path("door/", door.change_entry, name="door"),
    path("door/add/", door.add_by_name, name="door-add"),
    path("rounds/", desk.seat, name="round-seat"),
    path("rounds/type/", as_played.type_round, name="round-type"),
    path("rounds/<number:number>/publish/", desk.publish, name="round-publish"),
    path("rounds/<number:number>/reseat/", desk.reseat, name="round-reseat"),
    path("rounds/<number:number>/discard/", desk.discard, name="round-discard"),
    path("rounds/<number:number>/close/", desk.close, name="round-close"),
    path("finish/", desk.finish, name="tournament-finish"),
    path("reopen/", desk.reopen, name="tournament-reopen"),
    path("settings/", settings.edit, name="tournament-settings"),
    path("delete/", settings.delete, name="tournament-delete"),
    path("penalties/", settings.penalties, name="penalties"),
    path("penalties/<key:penalty>/remove/", settings.remove_penalty, name="penalty-remove"),
]

in_game = [
    path("sheet/", sheets.enter_counts, name="game-sheet"),
    path("points/", sheets.enter_points, name="game-points"),
    path("totals/", sheets.enter_totals, name="game-totals"),
    path("revoke/", sheets.rule_on_revoke, name="game-revoke"),
    path("seats/", sheets.swap_seats, name="game-swap"),
    path("void/", sheets.declare_void, name="game-void"),
    path("disputes/<key:dispute>/", sheets.settle_dispute, name="dispute-settle"),
]

urlpatterns = [
    path("clubs/<slug:slug>/games/<key:game>/", include(in_game)),
    path(
        "clubs/<slug:slug>/players/<key:player>/delete/", club.remove_player, name="player-delete"
    ),
    path("", include("tournaments.urls.paper")),
    path("", include("tournaments.urls.hall")),
    path("p/<key:secret>/", own.open_link, name="player-link"),
    path("clubs/<slug:slug>/me/", own.my_games, name="my-games"),
    path("clubs/<slug:slug>/me/forget/", own.forget_link, name="link-forget"),
    path("setup/<key:secret>/", setup.first_start, name="setup"),
    path("clubs/<slug:slug>/", club.club_home, name="club"),
    path("clubs/<slug:slug>/tournaments/new/", settings.create, name="tournament-new"),
    path("clubs/<slug:slug>/tournaments/<key:tournament>/", include(in_tournament)),
]
