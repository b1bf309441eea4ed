"""Fits rounds made for another roster or other tables to this one, changing as little as it can."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from tournaments.seating.byes import next_byes
from tournaments.seating.schedule import Seating, Tables
from tournaments.seating.search.tally import Tally


def refit(
    rounds: Sequence[Tables],
    past: Tally,
    history: Sequence[Seating],
    mix: Sequence[int],
    rng: Random,
) -> list[Seating]:
    """Gives whoever has lost their table, or never had one, the free seat that suits them best."""
    resting = len(past.players) - sum(mix)
    fitted: list[Seating] = []
    for tables in rounds:
        byes = next_byes(past.players, resting, [*history, *fitted], rng)
        playing = past.index.keys() - byes
        fitted.append(Seating(_trim(tables, playing, mix, rng), byes))
    tally = past.after(fitted)
    return [_fill(seating, tally, mix, rng) for seating in fitted]


def _trim(tables: Tables, playing: set[int], mix: Sequence[int], rng: Random) -> Tables:
    """Keeps as many tables as the mix has, none of them too full."""
    kept = [[player for player in rng.sample(t, len(t)) if player in playing] for t in tables]
    rng.shuffle(kept)
    kept.sort(key=len, reverse=True)
    kept += [[] for _ in mix]
    sizes = sorted(mix, reverse=True)
    return tuple(tuple(table[:size]) for table, size in zip(kept, sizes, strict=False))


def _fill(seating: Seating, tally: Tally, mix: Sequence[int], rng: Random) -> Seating:
    """Seats those still standing, and count their meetings in `tally.met`."""
    tables = [[tally.index[player] for player in table] for table in seating.tables]
    standing = sorted(tally.index.keys() - {*seating.seated(), *seating.byes})
    rng.shuffle(standing)
    # How many more tables may still grow beyond each size.
    growth = Counter(chair for size in mix for chair in range(size))
    growth.subtract(chair for table in tables for chair in range(len(table)))
    for player in map(tally.index.__getitem__, standing):
        met = tally.met[player].tolist()
        with_room = (table for table in tables if growth[len(table)] > 0)
        table = min(with_room, key=lambda table: sum(met[other] for other in table))
        tally.met[player, table] += 1
        tally.met[table, player] += 1
        growth[len(table)] -= 1
        table.append(player)
    by_size = {size: iter([t for t in tables if len(t) == size]) for size in set(mix)}
    ordered = (tuple(tally.players[player] for player in next(by_size[size])) for size in mix)
    return Seating(tuple(ordered), seating.byes)
