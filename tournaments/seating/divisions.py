"""Shares a room's tables between divisions, and puts their seatings together into one."""

from collections.abc import Collection, Sequence
from itertools import chain

from tournaments.seating.schedule import Seating
from tournaments.seating.sizes import table_sizes


def share_tables(
    fields: Sequence[int], sizes: Sequence[int], most_tables: int | None
) -> list[tuple[int, ...]]:
    """Sizes the tables of each field. In a small room the least crowded gives up a table first.

    It returns nothing if a field cannot fill a table, or the room lacks one for each.
    """
    if min(fields) < min(sizes) or (most_tables is not None and most_tables < len(fields)):
        return []
    mixes = [table_sizes(field, sizes) for field in fields]
    while most_tables is not None and sum(map(len, mixes)) > most_tables:
        can_spare = (at for at, mix in enumerate(mixes) if len(mix) > 1)
        at = min(can_spare, key=lambda at: fields[at] / (len(mixes[at]) - 1))
        mixes[at] = table_sizes(fields[at], sizes, len(mixes[at]) - 1)
    return mixes


def share_numbers(
    numbers: Sequence[int], tables: Sequence[int], wanted: Sequence[Collection[int]]
) -> list[list[int]]:
    """Deals table numbers in order. A division first gets those that its players need."""
    free = list(numbers)
    shares = []
    for count, own in zip(tables, wanted, strict=True):
        shares.append([number for number in free if number in own][:count])
        free = [number for number in free if number not in shares[-1]]
    for count, share in zip(tables, shares, strict=True):
        share += [free.pop(0) for _table in range(count - len(share))]
    return [sorted(share) for share in shares]


def part_of(seating: Seating, players: Collection[int]) -> Seating:
    """Returns the tables at which any of these players sit, and their byes."""
    own = set(players)
    tables = tuple(table for table in seating.tables if not own.isdisjoint(table))
    return Seating(tables, tuple(player for player in seating.byes if player in own))


def joined(parts: Sequence[Seating], numbers: Sequence[Sequence[int]]) -> Seating:
    """Makes one round of each division's, with its tables in the order of their `numbers`."""
    tables = zip(chain(*numbers), chain(*(part.tables for part in parts)), strict=True)
    byes = tuple(chain(*(part.byes for part in parts)))
    return Seating(tuple(table for _number, table in sorted(tables)), byes)


def keeps_divisions(seating: Seating, divisions: Sequence[Collection[int]]) -> bool:
    """Tells whether every table seats the players of one division."""
    own = {player: at for at, division in enumerate(divisions) for player in division}
    return all(len({own.get(player) for player in table}) == 1 for table in seating.tables)
