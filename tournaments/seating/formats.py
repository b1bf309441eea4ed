"""Seats one round at a time from an order of merit: Swiss, snake and progressive."""

from collections.abc import Collection, Sequence
from random import Random

from salad_league.core.errors import Invalid
from salad_league.core.i18n import gettext as _
from tournaments.seating.byes import next_byes
from tournaments.seating.ladder import ladder_tables
from tournaments.seating.next_seats import seat_order
from tournaments.seating.schedule import Seating, check_distinct, companions
from tournaments.seating.sizes import DEFAULT_SIZES, chosen_mix
from tournaments.seating.snaking import snake_tables
from tournaments.seating.wishes import NO_WISHES, Wishes

__all__ = ["progressive", "seat_order", "snake", "swiss"]


def swiss(
    ranking: Sequence[int],
    *,
    reach: int | None = None,
    sizes: Sequence[int] = DEFAULT_SIZES,
    history: Sequence[Seating] = (),
    wishes: Wishes = NO_WISHES,
    mix: Sequence[int] | None = None,
    most_tables: int | None = None,
    seed: int = 0,
) -> Seating:
    """Seats neighbours in `ranking`, best first, together.

    To avoid a repeat a player may be moved `reach` ranks; None is as far as it takes.
    """
    if reach is not None and reach < 0:
        raise Invalid("bad_reach", _("The reach cannot be negative."), field="reach")
    mix = chosen_mix(len(ranking), sizes, mix, most_tables)
    playing, byes = _rest(ranking, mix, history)
    wishes = wishes.in_pairs(playing, len(mix))
    tables = ladder_tables(playing, mix, companions(history), wishes, reach, Random(seed))
    return Seating(seat_order(tables, history, seed), byes)


def snake(
    seeds: Sequence[int],
    *,
    sizes: Sequence[int] = DEFAULT_SIZES,
    history: Sequence[Seating] = (),
    wishes: Wishes = NO_WISHES,
    mix: Sequence[int] | None = None,
    most_tables: int | None = None,
    seed: int = 0,
) -> Seating:
    """Deals `seeds`, best first, along the tables and back again. Only a wish changes the deal."""
    mix = chosen_mix(len(seeds), sizes, mix, most_tables)
    playing, byes = _rest(seeds, mix, history)
    wishes = wishes.in_pairs(playing, len(mix))
    tables = snake_tables(playing, mix, wishes, Random(seed))
    return Seating(seat_order(tables, history, seed), byes)


def progressive(
    finishes: Sequence[Sequence[int]],
    present: Collection[int],
    *,
    sizes: Sequence[int] = DEFAULT_SIZES,
    history: Sequence[Seating] = (),
    wishes: Wishes = NO_WISHES,
    mix: Sequence[int] | None = None,
    most_tables: int | None = None,
    seed: int = 0,
) -> Seating:
    """Moves each table's winner up one and its loser down one.

    `finishes` holds the last round's tables, top table first, each with its winner first.
    Whoever missed that round returns to their last table; a newcomer starts at the bottom.
    """
    rng = Random(seed)
    mix = chosen_mix(len(present), sizes, mix, most_tables)
    # A rung is a table, then a place in it: down from above, staying, or up from below.
    rung = {
        player: (number, len(table))
        for seating in history
        for number, table in enumerate(seating.tables)
        for player in table
    }
    for number, table in enumerate(finishes):
        rung.update((player, (number, place)) for place, player in enumerate(table))
        if table and number + 1 < len(finishes):
            rung[table[-1]] = (number + 1, -1)
        if table and number:
            rung[table[0]] = (number - 1, len(present))
    shuffled = rng.sample(sorted(present), len(present))
    ranking = sorted(shuffled, key=lambda player: (player not in rung, rung.get(player, ())))
    playing, byes = _rest(ranking, mix, history)
    tables = ladder_tables(playing, mix, {}, wishes.in_pairs(playing, len(mix)), 0, rng)
    return Seating(seat_order(tables, history, seed), byes)


def _rest(
    ranking: Sequence[int], mix: Sequence[int], history: Sequence[Seating]
) -> tuple[list[int], tuple[int, ...]]:
    """Splits off the byes, who are the lowest ranked of those whose turn it is."""
    check_distinct(ranking)
    byes = next_byes(ranking, len(ranking) - sum(mix), history, None)
    resting = set(byes)
    return [player for player in ranking if player not in resting], byes
