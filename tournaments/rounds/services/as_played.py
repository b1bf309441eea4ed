"""Makes the record say who really sat where."""

from collections.abc import Sequence
from itertools import chain

from django.db import transaction
from django.utils.translation import gettext as _

from games.common.queries import seat_of
from games.models import Game, Seat
from games.scoring.services.log import Edit, earlier_event
from games.scoring.services.seats import replace_players
from salad_league.accounts.models import User
from salad_league.clubs.models import Player
from salad_league.clubs.services import audit
from salad_league.core.db.locking import lock
from salad_league.core.errors import Conflict, Invalid
from salad_league.core.text import name_key
from tournaments.common.queries.rounds import games_of, history, table_of
from tournaments.common.services import lock_unfinished, save_new_version
from tournaments.entries.services.entries import admit_all
from tournaments.handicaps.services import freeze_handicaps
from tournaments.models import Format, Place, Round, Tournament
from tournaments.models.tournament import MAX_ROUNDS
from tournaments.room.queries import Room
from tournaments.rounds.services import rounds, seating
from tournaments.rounds.services.drafts import check_not_cut
from tournaments.seating.schedule import Seating, added_repeats
from tournaments.seating.sizes import MAX_TABLE_SIZE, MIN_TABLE_SIZE

Who = Player | str  # a name adds a player


@transaction.atomic
def swap_players(game: Game, seated: Player, other: Player, edit: Edit) -> Game:
    """Records that `other` sat in the seat of `seated`, who had theirs, if any. Scores stay put."""
    table = table_of(game)
    if table:
        lock(table.round.tournament)
    if earlier_event(lock(game), edit):
        return game
    if seat_of(game, seated) is None or seated == other:
        raise Invalid("not_seated", _("Choose two different players, one from this game."))
    exchange, games = {seated: other, other: seated}, [game]
    if table:
        places = _swap_places(table.round, exchange)
        games += [p.table.game for p in places if p.table and p.table.game and p.table != table]
        freeze_handicaps(table.round.tournament)
        save_new_version(table.round.tournament)
    for each in games:  # every game before the ladder, which the first change locks
        lock(each)
    for each in games:
        replace_players(each, exchange, edit)
    return game


@transaction.atomic
def type_in_round(
    tournament: Tournament,
    tables: Sequence[Sequence[Who]],
    byes: Sequence[Who] = (),
    *,
    by: User | None,
) -> Round:
    """Publishes a round as it was seated elsewhere. Whoever is named is entered and checked in."""
    earlier = list(lock_unfinished(tournament).rounds.defer("outlook"))
    if earlier and not earlier[-1].is_announced:
        raise Conflict("round_open", _("There is a draft round. Publish or discard it first."))
    check_not_cut(earlier)
    if len(earlier) >= MAX_ROUNDS:
        raise Conflict("no_rounds_left", _("A tournament cannot have more rounds."))
    _check_tables(tables, byes)
    admitted = iter(admit_all(tournament, [*chain(*tables), *byes], by=by))
    *seated, sitting_out = (tuple(next(admitted).pk for _who in group) for group in (*tables, byes))
    typed = Seating(tuple(seated), sitting_out)
    round_ = tournament.rounds.create(
        number=len(earlier) + 1,
        format=Format.TYPED,
        draw=tournament.version,
        repeats=added_repeats(typed.tables, history(tournament)),
    )
    seating.store_seating(round_, typed, Room(tournament).numbers(len(tables), ()))
    tournament.planned_rounds = max(tournament.planned_rounds, round_.number)
    audit.record(tournament.club, by, "round.typed_in", tournament, round=round_.number)
    rounds.announce(round_, by)
    today = tournament.club.today()  # it has been played, so not later than that
    games = games_of(tournament).filter(round_number=round_.number, played_on__gt=today)
    games.update(played_on=today)
    return round_


def _check_tables(tables: Sequence[Sequence[Who]], byes: Sequence[Who]) -> None:
    if not tables:
        raise Invalid("table_size", _("A round needs at least one table."), field="tables")
    for number, table in enumerate(tables, 1):
        if not MIN_TABLE_SIZE <= len(table) <= MAX_TABLE_SIZE:
            message = _("Table %(number)d needs %(least)d to %(most)d players, and has %(count)d.")
            facts = {"least": MIN_TABLE_SIZE, "most": MAX_TABLE_SIZE, "count": len(table)}
            raise Invalid("table_size", message % {"number": number, **facts}, field="tables")
    named = set()
    for who in (*(who for table in tables for who in table), *byes):
        if (key := name_key(who) if isinstance(who, str) else who) in named:
            message = _("%(name)s is in two seats.") % {"name": who}
            raise Invalid("seated_twice", message, field="tables")
        named.add(key)


def _swap_places(round_: Round, exchange: dict[Player, Player]) -> list[Place]:
    entered = {e.player: e for e in round_.tournament.entries.filter(player__in=list(exchange))}
    if missing := [player for player in exchange if player not in entered]:
        message = _("%(name)s has not entered this tournament.") % {"name": missing[0]}
        raise Invalid("not_entered", message)
    seats = Seat.objects.filter(game__in=round_.tables.values("game"), player__in=list(exchange))
    if seats.filter(ranked=False).exists():  # they would sit at two tables
        raise Invalid("stand_in", _("A stand-in's seat is changed from the desk's round."))
    places = list(round_.places.filter(entry__in=entered.values()))
    round_.places.filter(pk__in=[place.pk for place in places]).delete()
    for place in places:
        place.entry = entered[exchange[place.entry.player]]
    return Place.objects.bulk_create(places)
