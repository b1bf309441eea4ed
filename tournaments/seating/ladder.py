"""Cuts a ranking into tables from the top down, then moves as few ranks as will part clashes."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from random import Random

from tournaments.seating.mending import OUT_OF_REACH, Mender
from tournaments.seating.wishes import Wishes


def ladder_tables(
    ranking: Sequence[int],
    mix: Sequence[int],
    sat_with: Mapping[int, list[int]],
    wishes: Wishes,
    reach: int | None,
    rng: Random,
) -> list[list[int]]:
    """Fixed players take their tables first, and the others close ranks around them."""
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
    queue = list(rank)
    for number, table in enumerate(tables):
        table += queue[first[number] : first[number + 1]]
    limit = len(queue) if reach is None else reach

    def misfit(player: int, table: int) -> int:
        own, top, bottom = rank[player], first[table], first[table + 1] - 1
        beyond = (top - own if own < top else own - bottom) - limit
        return (2 * own - top - bottom) ** 2 + (beyond * OUT_OF_REACH if beyond > 0 else 0)

    widest = len(mix) if wishes else min(len(mix), -(-limit // min(mix)))
    if widest:
        Mender(tables, sat_with, wishes.apart, pinned, misfit).mend(rng, widest)
    return tables
