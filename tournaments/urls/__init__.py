from django.urls import URLPattern, URLResolver, include, path

from tournaments.desk.views import score_entry
from tournaments.entries.views import door, registration
from tournaments.home import views as own
from tournaments.lifecycle import views as public
from tournaments.players import views as club
from tournaments.rounds.views import rounds
from tournaments.setup import views as setup
from tournaments.standings import views as standings

in_tournament: list[URLPattern | URLResolver] = [
    path("", public.overview, name="tournament"),
    path("standings/", standings.standings, name="standings"),
    path("rounds/<number:number>/", rounds.round_detail, name="round"),
    path("register/", registration.register, name="register"),
    path("registered/<key:secret>/", registration.guest_entry, name="guest-entry"),
    path("entries/<key:entry>/cancel/", registration.cancel, name="entry-cancel"),
    path("", include("tournaments.urls.desk")),
    path("settings/", public.edit, name="tournament-settings"),
    path("delete/", public.delete, name="tournament-delete"),
    path("penalties/", standings.penalties, name="penalties"),
    path("penalties/<key:penalty>/remove/", standings.remove_penalty, name="penalty-remove"),
]

in_game = [
    path("sheet/", score_entry.enter_counts, name="game-sheet"),
    path("points/", score_entry.enter_points, name="game-points"),
    path("totals/", score_entry.enter_totals, name="game-totals"),
    path("revoke/", score_entry.rule_on_revoke, name="game-revoke"),
    path("seats/", score_entry.swap_seats, name="game-swap"),
    path("void/", score_entry.declare_void, name="game-void"),
    path("disputes/<key:dispute>/", score_entry.settle_dispute, name="dispute-settle"),
]

urlpatterns = [
    path("clubs/<slug:slug>/games/<key:game>/", include(in_game)),
    path(
        "clubs/<slug:slug>/players/<key:player>/delete/", club.remove_player, name="player-delete"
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
    path("clubs/<slug:slug>/tournaments/new/", public.create, name="tournament-new"),
    path("clubs/<slug:slug>/tournaments/<key:tournament>/", include(in_tournament)),
]
