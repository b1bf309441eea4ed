"""Shows the page from which a night is run, and its buttons."""

from collections.abc import Callable
from dataclasses import replace

from django.contrib import messages
from django.http import HttpResponse
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.models import Game
from games.scoring.queries.sheets import disputed_games
from salad_league.accounts.views import sent_once
from salad_league.clubs.models import Role
from salad_league.core.addresses import absolute_url, reachable_by_phones
from salad_league.core.errors import Invalid
from salad_league.core.web.forms import posted_number, refusals_as_messages
from tournaments.common.queries import rounds as round_queries
from tournaments.common.queries.entries import present
from tournaments.common.views import Visit, tournament_page
from tournaments.desk.views.score_entry import LAST_GRID
from tournaments.entries.queries import door_list
from tournaments.entries.views.door import rows_in_view
from tournaments.groups.seating import in_no_division, mates_together, obstacles
from tournaments.handicaps.queries import borrows_handicaps
from tournaments.lifecycle import services as tournaments
from tournaments.notifications.queries import to_phone
from tournaments.room.queries import Room, unmet_wishes
from tournaments.rounds.queries.advance import departs_from_plan
from tournaments.rounds.queries.progress import (
    SEATING_STEPS,
    Step,
    away_at,
    dropped_at_tables,
    latecomers,
    may_overlap,
    next_step,
    progress_of,
    tables_moved,
)
from tournaments.rounds.services import drafts, rounds
from tournaments.rounds.views.clock import has_clock


@tournament_page(Role.DOOR)
def desk(visit: Visit) -> HttpResponse:
    tournament = visit.tournament
    if visit.seen.rpartition(".")[0] == visit.version.rpartition(".")[0]:
        return _hands_alone(visit)
    organisers_part = _organisers_part(visit) if visit.access.is_organiser else {}
    if organisers_part.get("away"):
        # Going away changes no version, so this page must never be told that it has missed nothing.
        visit = replace(visit, version=f"{visit.version}.timed")
    # A result leaves the long list at the door as the page has it.
    has_door = visit.seen.partition(".")[0] == str(tournament.version)
    latest = rows_in_view(visit.request)
    return visit.show(
        "desk/desk.html",
        shows_door=not (tournament.is_over or has_door),
        door=SimpleLazyObject(lambda: door_list(tournament, latest)),
        public_link=absolute_url(tournament.get_absolute_url()),
        phones=reachable_by_phones(),
        **organisers_part,
    )


def _hands_alone(visit: Visit) -> HttpResponse:
    """Tells an open desk which hand each table is at. Most of a night's changes are no more."""
    step, round_ = next_step(visit.tournament) if visit.access.is_organiser else (None, None)
    in_play = round_queries.cached_tables(round_) if round_ and step == Step.SCORE else []
    games = {table.number: table.game for table, _scores in in_play if table.game}
    progress = progress_of(table for table, _scores in in_play)
    playing = [(games[number].public_id, reached) for number, reached in progress.items()]
    return visit.show("desk/hands.html", step=step, playing=playing)


def _organisers_part(visit: Visit) -> dict[str, object]:
    tournament = visit.tournament
    step, round_ = next_step(tournament)
    disputed = list(disputed_games(round_queries.games_of(tournament)))
    context: dict[str, object] = {
        "step": step,
        "round": round_,
        "disputed": disputed,
        "is_past": tournament.date_has_passed,
        "is_early": tournament.status == tournament.Status.OPEN
        and tournament.day > visit.access.club.today(),
    }
    is_to_come = tournament.status in tournament.UNPLAYED and not tournament.date_has_passed
    if tournament.changed_at and is_to_come:
        context["to_phone"] = len(to_phone(tournament))
    if step in SEATING_STEPS and (tournament.teams or tournament.divisions):
        context["obstacles"] = obstacles(tournament, here := present(tournament))
        context["in_no_division"] = in_no_division(tournament, here)
        context["mates"] = mates_together(round_) if round_ and step == Step.PUBLISH else []
    if tournament.handicapped and tournament.status == tournament.Status.OPEN:
        context["borrows"] = borrows_handicaps(tournament.club, tournament.other_game)
    if round_ is None:
        return context
    tables = round_queries.cached_tables(round_)
    unwritten = (
        table
        for table, _scores in tables
        if table.game and table.game.status == Game.Status.PLAYING and not table.game.is_online
    )
    out = [each for each in tables if each[0].game and not each[0].game.is_settled]
    waiting = [table for table, _scores in out if _awaits_a_tap(table.game, disputed)]
    return context | {
        "tables": tables,
        "out": sorted(out, key=lambda each: each[0] not in waiting),
        "to_confirm": waiting,
        "still_out": len(out) - len(waiting),
        "settled": [each for each in tables if each[0].game and each[0].game.is_settled],
        "byes": round_queries.byes_of(round_),
        "unmet": (unmet := unmet_wishes(round_)),
        "closed_to": Room(tournament).closed_to(unmet) if unmet else [],
        "off_plan": step == Step.PUBLISH and departs_from_plan(round_),
        "tables_moved": tables_moved(round_),
        "dropped": dropped_at_tables(tournament),
        "latecomers": latecomers(tournament) if step == Step.SCORE else [],
        "progress": progress_of(table for table, _scores in tables),
        "next_table": next(unwritten, None),
        "all_online": round_queries.all_online(tables),
        "away": away_at(tables),
        "has_clock": has_clock(round_, tables),
        "may_overlap": step == Step.SCORE and may_overlap(tournament),
        "grid": "game-totals"
        if tournament.other_game_id
        else visit.request.session.get(LAST_GRID, "game-sheet"),
    }


def _awaits_a_tap(game: Game | None, disputed: list[Game]) -> bool:
    """Tells whether a result is in, and has only to be confirmed."""
    if game is None or game in disputed:
        return False
    return game.status == Game.Status.SUBMITTED and not game.is_live_online


def _button(press: Callable[..., object]) -> Callable[..., HttpResponse]:
    """Makes an organiser's button, which calls one service and leads back to the desk."""

    @require_POST
    @sent_once
    @tournament_page(Role.ORGANISER)
    def view(visit: Visit, **arguments: int) -> HttpResponse:
        with refusals_as_messages(visit.request):
            press(visit, **arguments)
        return visit.go("desk")

    return view


@_button
def seat(visit: Visit) -> None:
    overlap = "overlap" in visit.request.POST
    drafts.request_round(visit.tournament, by=visit.by, overlap=overlap)


@_button
def publish(visit: Visit, number: int) -> None:
    seen = posted_number(visit.request, "draw")
    rounds.publish_round(visit.round(number), by=visit.by, draw=seen)


@_button
def reseat(visit: Visit, number: int) -> None:
    drafts.reseat_round(visit.round(number), by=visit.by)


@_button
def swap(visit: Visit, number: int) -> None:
    request = visit.request
    chosen = [key for key in request.POST.getlist("player") if key.isalnum()][:3]
    players = list(visit.access.club.players.filter(public_id__in=chosen))
    if len(players) != 2:
        raise Invalid("not_seated", _("Choose two different players from this draft."))
    one, other = players
    drafts.swap_in_draft(
        visit.round(number), one, other, by=visit.by, draw=posted_number(request, "draw")
    )
    message = _("%(one)s and %(other)s have traded places.") % {"one": one, "other": other}
    messages.success(request, message)


@_button
def discard(visit: Visit, number: int) -> None:
    drafts.discard_round(visit.round(number), by=visit.by)


@_button
def take_back(visit: Visit, number: int) -> None:
    rounds.take_back_round(visit.round(number), by=visit.by)


@_button
def close(visit: Visit, number: int) -> None:
    rounds.close_round(visit.round(number), by=visit.by)


@_button
def finish(visit: Visit) -> None:
    tournaments.finish_tournament(visit.tournament, by=visit.by)


@_button
def reopen(visit: Visit) -> None:
    tournaments.reopen_tournament(visit.tournament, by=visit.by)
