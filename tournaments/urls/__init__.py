from django.urls import URLPattern, URLResolver, include, path

from tournaments.standings import views as public
from tournaments.views import claims, door, draws, own, registration, settings, setup, sheets

in_tournament: list[URLPattern | URLResolver] = [
    path("", settings.overview, name="tournament"),
    path("standings/", public.standings, name="standings"),
    path("rounds/<number:number>/", draws.round_detail, name="round"),
    path("register/", registration.register, name="register"),
    path("registered/<key:secret>/", registration.guest_entry, name="guest-entry"),
    path("entries/<key:entry>/cancel/", registration.cancel, name="entry-cancel"),
    path("", include("tournaments.urls.desk")),
    path("settings/", settings.edit, name="tournament-settings"),
    path("delete/", settings.delete, name="tournament-delete"),
    path("penalties/", public.penalties, name="penalties"),
    path("penalties/<key:penalty>/remove/", public.remove_penalty, name="penalty-remove"),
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
        "clubs/<slug:slug>/players/<key:player>/delete/", claims.remove_player, name="player-delete"
    ),
    path("", include("tournaments.urls.paper")),
    path("", include("tournaments.urls.seasons")),
    path("", include("tournaments.urls.people")),
    path("", include("tournaments.urls.spreadsheets")),
    path("", include("tournaments.urls.hall")),
    path("in/<key:secret>/", door.check_in, name="self-check-in"),
    path("p/<key:secret>/", own.open_link, name="player-link"),
    path("clubs/<slug:slug>/me/", own.my_games, name="my-games"),
    path("clubs/<slug:slug>/me/forget/", own.forget_link, name="link-forget"),
    path("setup/<key:secret>/", setup.first_start, name="setup"),
    path("clubs/<slug:slug>/", own.club_home, name="club"),
    path("clubs/<slug:slug>/tournaments/new/", settings.create, name="tournament-new"),
    path("clubs/<slug:slug>/tournaments/<key:tournament>/", include(in_tournament)),
]
