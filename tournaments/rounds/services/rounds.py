"""Publishes, takes back and closes a round."""

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import Game
from games.scoring.services.games import delete_unplayed, seat_games
from games.scoring.services.phone import remember_taken_back
from salad_league.accounts.models import User
from salad_league.clubs.models import Player
from salad_league.core.errors import Conflict
from tournaments.common.queries.rounds import tables_of, tables_playing
from tournaments.common.services import lock_draft, lock_in_play, log_round
from tournaments.groups.queries import doubles_in
from tournaments.groups.seating import require_none
from tournaments.handicaps.services import freeze_handicaps, thaw_handicaps
from tournaments.home_leagues.services import recall_letters, tell_tables
from tournaments.models import Format, Round, Table, Tournament
from tournaments.rounds.queries.progress import is_stale


@transaction.atomic
def publish_round(round_: Round, *, by: User | None, draw: int | None = None) -> Round:
    """Announces the seats and starts each table's game. `draw` names the draft that was seen."""
    if is_stale(lock_draft(round_, draw)):
        message = _("People have come or gone, or the tables changed. Seat the round again.")
        raise Conflict("stale_draft", message)
    return announce(round_, by)


def announce(round_: Round, by: User | None) -> Round:
    """Starts each table's game. The caller holds the tournament's lock."""
    tournament = round_.tournament
    seated = Player.objects.filter(entries__places__round=round_)
    require_none(doubles_in(tournament, seated))
    freeze_handicaps(tournament)
    _start_games(round_)
    round_.status = Round.Status.PUBLISHED
    round_.save(update_fields=["status"])
    tournament.status = Tournament.Status.RUNNING
    log_round(round_, by, "round.published")
    tell_tables(round_)
    return round_


@transaction.atomic
def take_back_round(round_: Round, *, by: User | None) -> Round:
    """Makes a round a draft again, while no table has a score. Its sheets' codes stop working."""
    tournament = lock_in_play(round_).tournament
    if tournament.rounds.filter(number__gt=round_.number).exists():
        raise Conflict("later_round", _("A later round is seated. Take that back or discard it."))
    games = list(Game.objects.filter(pk__in=round_.tables.values("game")).order_by("pk"))
    round_.tables.update(game=None)
    remember_taken_back(games)
    recall_letters(round_)
    delete_unplayed(games)
    round_.status, round_.draw = Round.Status.DRAFT, tournament.version
    round_.clock_ends_at = round_.clock_seconds_left = None
    round_.duplicate = False
    if round_.format == Format.TYPED:
        round_.format = Format.MIXED  # should it be drawn again
    round_.save()
    if round_.number == 1:
        tournament.status = Tournament.Status.OPEN
        thaw_handicaps(tournament)
    log_round(round_, by, "round.taken_back")
    return round_


@transaction.atomic
def close_round(round_: Round, *, by: User | None) -> Round:
    if playing := tables_playing(lock_in_play(round_)):
        message = ngettext(
            "Table %(tables)s has no result yet.",
            "Tables %(tables)s have no result yet.",
            len(playing),
        )
        raise Conflict("results_missing", message % {"tables": ", ".join(map(str, playing))})
    round_.status = Round.Status.CLOSED
    round_.save(update_fields=["status"])
    log_round(round_, by, "round.closed")
    return round_


def _start_games(round_: Round) -> None:
    tournament, tables = round_.tournament, list(tables_of(round_))
    start, started = round_.local_start, []
    for table in tables:
        table.game = Game(
            club_id=tournament.club_id,
            ruleset_id=tournament.ruleset_id,
            other_game_id=tournament.other_game_id,
            played_on=start.date(),
            start_time=start.time(),
            play_by=round_.play_by,
            rated=tournament.rated,
            label=tournament.name,
            tournament_key=tournament.public_id,
            round_number=round_.number,
            table_number=table.number,
        )
        started.append((table.game, [place.entry.player for place in table.places.all()]))
    seat_games(started)
    Table.objects.bulk_update(tables, ["game"])
