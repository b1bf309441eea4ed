"""Deals seeds along the tables and back again, so that the tables are of one strength."""

from collections.abc import Sequence
from random import Random

from tournaments.seating.repair import Repairer
from tournaments.seating.wishes import Wishes

# How far down or up the seeds to look for someone to change places with.
_NEAR = 50


def snake_tables(
    seeds: Sequence[int], mix: Sequence[int], wishes: Wishes, rng: Random
) -> list[list[int]]:
    """Deals the seeds. Whoever must move for a wish swaps with a near seed, to keep the balance."""
    at = dict(zip(seeds, _path(mix), strict=True))
    rank = {player: place for place, player in enumerate(seeds)}
    tables: list[list[int]] = [[] for _ in mix]
    for player in seeds:
        tables[at[player]].append(player)
    pinned: set[int] = set()
    avoided = wishes.avoided()

    def exchange(a: int, b: int) -> None:
        here, there = tables[at[a]], tables[at[b]]
        one, other = here.index(a), there.index(b)
        here[one], there[other] = b, a
        at[a], at[b] = at[b], at[a]

    def suits(player: int, place_of: int) -> bool:
        return not any(at[p] == at[place_of] for p in avoided.get(player, ()) if p != place_of)

    for player in sorted(wishes.fixed, key=rank.__getitem__):
        free = [p for p in tables[wishes.fixed[player]] if p not in pinned]
        if free:
            exchange(player, min(free, key=lambda p: abs(rank[p] - rank[player])))
            pinned.add(player)
    for player in sorted(avoided.keys() - pinned, key=rank.__getitem__):
        if not suits(player, player):
            near = seeds[max(0, rank[player] - _NEAR) : rank[player] + _NEAR]
            free = [p for p in near if p not in pinned and at[p] != at[player]]
            if free := [p for p in free if suits(player, p) and suits(p, player)]:
                exchange(player, min(free, key=lambda p: abs(rank[p] - rank[player])))
    if avoided:
        # A tangle of wishes may need more than one swap at a time.
        Repairer(tables, {}, avoided, pinned, lambda p, table: table != at[p]).repair(
            rng, len(tables)
        )
    return tables


def _path(mix: Sequence[int]) -> list[int]:
    """Lists each seed's table. Extra seats go to middling seeds, who change its strength least."""
    passes = [
        [number for number, size in enumerate(mix) if size > seat][:: -1 if seat % 2 else 1]
        for seat in range(max(mix))
    ]
    full, half = min(mix), (min(mix) + 1) // 2
    return [number for row in passes[:half] + passes[full:] + passes[half:full] for number in row]
