"""Cuts a ranking into tables from the top down, then moves as few ranks as will part clashes."""

from bisect import bisect
from collections.abc import Mapping, Sequence
from itertools import accumulate, combinations, islice, pairwise
from random import Random

from tournaments.seating.repair import OUT_OF_REACH, Repairer
from tournaments.seating.wishes import Wishes

_FEW_CLASHES = 150
_LOOK_AHEAD = 500


def ladder_tables(
    ranking: Sequence[int],
    mix: Sequence[int],
    sat_with: Mapping[int, list[int]],
    wishes: Wishes,
    reach: int | None,
    rng: Random,
) -> list[list[int]]:
    """Seats fixed players at their tables first, and closes the other ranks around them."""
    tables: list[list[int]] = [[] for _ in mix]
    rank: dict[int, int] = {}
    for player in ranking:
        number = wishes.fixed.get(player)
        if number is not None and len(tables[number]) < mix[number]:
            tables[number].append(player)
        else:
            rank[player] = len(rank)
    pinned = {player for table in tables for player in table}
    free_seats = (size - len(table) for size, table in zip(mix, tables, strict=True))
    first = list(accumulate(free_seats, initial=0))
    limit = len(rank) if reach is None else reach
    widest = len(mix) if wishes else min(len(mix), -(-limit // min(mix)))

    def misfit(player: int, table: int) -> int:
        own, top, bottom = rank[player], first[table], first[table + 1] - 1
        beyond = (top - own if own < top else own - bottom) - limit
        return (2 * own - top - bottom) ** 2 + (beyond * OUT_OF_REACH if beyond > 0 else 0)

    def repaired(opening: list[list[int]]) -> Repairer:
        repairer = Repairer(opening, sat_with, wishes.avoided(), pinned, misfit)
        repairer.repair(rng, widest)
        repairer.tidy(p for p, own in rank.items() if bisect(first, own) - 1 != repairer.at[p])
        return repairer

    queue = list(rank)
    cut = [t + queue[top:end] for t, (top, end) in zip(tables, pairwise(first), strict=True)]
    if not widest:
        return cut
    # Swaps from the plain cut keep tables narrowest, but are slow where most tables clash.
    attempts = [] if _crowded(cut, sat_with) else [repaired(cut)]
    if not attempts or (attempts[0].troubled and sat_with):
        _fill(tables, rank, first, sat_with, limit)
        attempts.append(repaired(tables))
    return min(attempts, key=Repairer.clashes).tables


def _crowded(tables: Sequence[list[int]], sat_with: Mapping[int, list[int]]) -> bool:
    clashing = (
        table
        for table in tables
        if any(b in sat_with.get(a, ()) for a, b in combinations(table, 2))
    )
    return any(islice(clashing, _FEW_CLASHES, None))


def _fill(
    tables: list[list[int]],
    rank: Mapping[int, int],
    first: Sequence[int],
    sat_with: Mapping[int, list[int]],
    reach: int,
) -> None:
    """Gives each seat to the best ranked stranger in reach. A table's ranks begin at `first`."""
    # Best last, where taking one out is cheap.
    waiting = list(reversed(rank))
    for table, (top, end) in zip(tables, pairwise(first), strict=True):
        met = {other for player in table for other in sat_with.get(player, ())}
        for _ in range(top, end):
            chosen = 1
            # Whoever would be out of reach of the next table cannot be passed over.
            if waiting[-1] in met and rank[waiting[-1]] + reach >= end:
                for place, player in enumerate(islice(reversed(waiting), _LOOK_AHEAD), 1):
                    if rank[player] >= end + reach:
                        break
                    if player not in met:
                        chosen = place
                        break
            table.append(waiting.pop(-chosen))
            met.update(sat_with.get(table[-1], ()))
