"""Takes a round's tables online, if need be with the same deals at each."""

from collections.abc import Collection

from django.db import transaction
from django.utils.translation import gettext as _

from games.models import Game
from games.online.queries.seats import cannot_sit
from games.online.services.start import Bot, put_online, set_clock, take_offline
from games.scoring.services.log import Edit
from salad_league.accounts.models import User
from salad_league.core.errors import Conflict, Invalid
from tournaments.common.queries.rounds import tables_of
from tournaments.common.services import lock_in_play, lock_round, log_round
from tournaments.models import Round
from tournaments.rounds.services.rounds import publish_round


@transaction.atomic
def play_online(
    round_: Round,
    *,
    tables: Collection[int] | None = None,
    clock: int | None = None,
    bots: str | None = None,
    duplicate: bool = False,
    draw: int | None = None,
    by: User | None,
) -> Round:
    """Deals at these tables, or at all that are on paper. A draft is published first.

    `bots` names the level of those that fill short tables: up to the tournament's first size or,
    with `duplicate`, the size of the largest table.
    """
    if lock_round(round_).tournament.other_game_id:
        raise Conflict("no_rules", _("Only Canadian Salad can be played online."))
    if not round_.is_announced:
        publish_round(round_, by=by, draw=draw)
    games = _games_at(lock_in_play(round_), tables)
    sitters = {game: [s.player for s in game.seats.all() if s.player] for game in games.values()}
    if unable := cannot_sit([player for seated in sitters.values() for player in seated]):
        message = _("These have no account and no private link to sit down with: %(names)s.")
        raise Conflict("cannot_sit", message % {"names": ", ".join(map(str, unable))})
    sizes = {len(seated) for seated in sitters.values()}
    if duplicate:
        _check_duplicate(round_, len(games), even=bool(bots) or len(sizes) == 1)
    full = max(sizes) if duplicate else round_.tournament.table_sizes[0]
    fill = {game: [Bot(bots)] * (full - len(sitters[game])) for game in sitters} if bots else {}
    put_online(list(sitters), Edit(by), clock=clock, same_deals=duplicate, bots=fill)
    round_.duplicate = duplicate
    round_.save(update_fields=["duplicate"])
    log_round(round_, by, "round.put_online", tables=list(games), duplicate=duplicate)
    return round_


@transaction.atomic
def play_on_paper(round_: Round, number: int, *, by: User | None) -> Round:
    """Puts a table back on paper, until someone has played a card or once its game is void."""
    if lock_in_play(round_).duplicate:
        raise Conflict("duplicate", _("A duplicate round can only be taken back as a whole."))
    [game] = _games_at(round_, [number]).values()
    take_offline(game, Edit(by), rated=round_.tournament.rated)
    log_round(round_, by, "round.taken_offline", tables=[number])
    return round_


@transaction.atomic
def set_turn_clock(round_: Round, number: int, clock: int | None, *, by: User | None) -> Round:
    """Sets the turn clock at a table in play. With one, a bot plays for someone who has left."""
    [game] = _games_at(lock_in_play(round_), [number]).values()
    set_clock(game, clock)
    log_round(round_, by, "round.turn_clock_set", tables=[number], clock=clock)
    return round_


def _games_at(round_: Round, numbers: Collection[int] | None) -> dict[int, Game]:
    games = {table.number: table.game for table in tables_of(round_) if table.game}
    if numbers is None:
        numbers = [number for number, game in games.items() if not game.is_online]
    if unknown := set(numbers) - set(games):
        message = _("This round has no table %(number)d.") % {"number": min(unknown)}
        raise Invalid("unknown_table", message, field="tables")
    if not numbers:
        raise Invalid("no_tables", _("Choose a table that is not online yet."), field="tables")
    return {number: games[number] for number in sorted(numbers)}


def _check_duplicate(round_: Round, tables: int, *, even: bool) -> None:
    if round_.is_cut:
        message = _("A cut is decided at each table, so it cannot be played as duplicate.")
    elif tables < max(round_.tables.count(), 2):
        message = _("Duplicate needs two tables or more, and all of them online.")
    elif not even:
        message = _("Duplicate needs tables of one size. Let bots fill the short ones.")
    else:
        return
    raise Invalid("bad_duplicate", message, field="duplicate")
