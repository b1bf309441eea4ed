"""Changes who sits at a published table. The other tables stay as they are."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.models import Game, Seat
from games.scoring.queries.sheets import has_scores
from games.scoring.services.log import Edit
from games.scoring.services.seats import Sitter, reseat, sitters_of
from salad_league.clubs.models import Player
from salad_league.clubs.services.players import known_or_new
from salad_league.core.db.locking import lock
from salad_league.core.errors import Conflict, Invalid
from tournaments.common.queries.entries import entry_of
from tournaments.common.queries.rounds import repeats_in, rounds_of
from tournaments.common.services import lock_round, log_round
from tournaments.entries.services import entries
from tournaments.handicaps.services import freeze_handicaps
from tournaments.models import Entry, Place, Round, Table

Change = dict[Table, list[Sitter]]


@transaction.atomic
def seat_at_table(
    round_: Round,
    number: int,
    who: Player | str,
    edit: Edit,
    *,
    instead_of: Player | None = None,
    ranked: bool | None = True,
) -> Round:
    """Seats a latecomer, someone from another table or a bye, or with `ranked` off a stand-in.

    With `ranked` None they are a stand-in only if the game has a score already.

    A name adds a player. Whoever gives up their seat misses the round and, unless this only puts
    an earlier round's record right, is dropped.
    """
    table = _table(_lock_announced(round_), number)
    player = known_or_new(round_.tournament.club, who, by=edit.by)
    sitters = sitters_of(_game(table))
    seated = [sitter.player for sitter in sitters]
    if instead_of and instead_of not in seated:
        raise _not_at(table, instead_of, field="instead_of")
    if player in seated and player != instead_of:
        message = _("%(name)s is at that table already.") % {"name": player}
        raise Conflict("already_seated", message, field="player")
    if ranked is None:
        ranked = not has_scores(_game(table))
    _require_not_elsewhere(round_, table, player, moves=ranked)
    position = seated.index(instead_of) if instead_of else len(sitters)
    sitters[position : position + 1] = [Sitter(player, ranked)]
    change: Change = {}
    if ranked:
        entry = None if _is_current(round_) else entry_of(round_.tournament, player)
        entry = entry or entries.admit_regardless(round_.tournament, player, by=edit.by)
        change = _give_up_place(round_, entry)
    left = round_.places.filter(table=table, entry__player=instead_of).first()
    _apply(round_, change | {table: sitters}, edit)
    if left and instead_of != player and _is_current(round_):
        entries.withdraw(left.entry, by=edit.by)
    return round_


@transaction.atomic
def leave_table(round_: Round, number: int, player: Player, edit: Edit) -> Round:
    """Removes someone who did not sit down. They miss the round, and are dropped."""
    table = _table(_lock_announced(round_), number)
    sitters = sitters_of(_game(table))
    if player not in [sitter.player for sitter in sitters]:
        raise _not_at(table, player, field="player")
    _apply(round_, {table: [sitter for sitter in sitters if sitter.player != player]}, edit)
    entry = entry_of(round_.tournament, player)
    if entry and Sitter(player) in sitters and _is_current(round_):
        entries.withdraw(entry, by=edit.by)
    return round_


def _require_not_elsewhere(round_: Round, table: Table, player: Player, *, moves: bool) -> None:
    """Refuses a second seat in one round. Only a ranked player `moves`, giving up the first."""
    others = round_.tables.exclude(pk=table.pk).values("game")
    seat = Seat.objects.filter(game__in=others, player=player).select_related("game").first()
    if seat and not (moves and seat.ranked):
        message = _("%(name)s sits at table %(number)d in this round. Take them off it first.")
        facts = {"name": player, "number": seat.game.table_number}
        raise Conflict("seated_elsewhere", message % facts, field="player")


def _is_current(round_: Round) -> bool:
    later = rounds_of(round_.tournament, drafts=False).filter(number__gt=round_.number)
    return round_.status == Round.Status.PUBLISHED and not later.exists()


def _give_up_place(round_: Round, entry: Entry) -> Change:
    place = round_.places.filter(entry=entry).select_related("table__game").first()
    round_.places.filter(entry=entry, table=None).delete()
    if place is None or place.table is None:
        return {}
    return {place.table: [s for s in sitters_of(_game(place.table)) if s.player != entry.player]}


def _apply(round_: Round, change: Change, edit: Edit) -> None:
    for table in sorted(change, key=lambda table: table.game_id or 0):
        lock(_game(table))  # every game before the ladder, which the first change may lock
    for table, sitters in change.items():
        try:
            reseat(_game(table), sitters, edit)
        except (Conflict, Invalid) as refusal:
            message = f"{table}: {refusal.message}"
            raise type(refusal)(refusal.code, message, **refusal.details) from None
    entered = dict(round_.tournament.entries.values_list("player", "pk"))
    round_.places.filter(table__in=list(change)).delete()
    Place.objects.bulk_create(
        Place(round=round_, table=table, entry_id=entered[sitter.player.pk], position=position)
        for table, sitters in change.items()
        for position, sitter in enumerate(sitters)
        if sitter.ranked
    )
    freeze_handicaps(round_.tournament)
    round_.repeats = repeats_in(round_)
    round_.save(update_fields=["repeats"])
    log_round(round_, edit.by, "round.tables_changed", tables=[table.number for table in change])


def _lock_announced(round_: Round) -> Round:
    if not lock_round(round_).is_announced:
        raise Conflict("not_in_play", _("This round is a draft. Swap players, or seat it again."))
    return round_


def _table(round_: Round, number: int) -> Table:
    if (table := round_.tables.filter(number=number).select_related("game").first()) is None:
        message = _("This round has no table %(number)d.") % {"number": number}
        raise Invalid("unknown_table", message, field="table")
    return table


def _game(table: Table) -> Game:
    assert table.game, "a published table has a game"  # noqa: S101
    return table.game


def _not_at(table: Table, player: Player, *, field: str) -> Invalid:
    message = _("%(name)s is not at table %(number)d.") % {"name": player, "number": table.number}
    return Invalid("not_seated", message, field=field)
