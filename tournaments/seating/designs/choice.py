"""Picks out which designs suit a mix of tables, exactly or nearly."""

from collections.abc import Iterator, Sequence

from tournaments.seating.designs.algebra import affine, doubled_planes, three_rings, transversal
from tournaments.seating.designs.cyclic import catalogued
from tournaments.seating.schedule import Tables


def designs_for(mix: Sequence[int], rounds: int) -> Iterator[list[Tables]]:
    """Yields designs for players numbered from 0, their most useful rounds first.

    One may have too few rounds or players, or tables of the wrong sizes: it is then only a start.
    """
    seated = sum(mix)
    for size in sorted(set(mix)):
        for tables in sorted({seated // size, -(-seated // size)}):
            if design := _longest(tables * size, size):
                yield _shrink(design, seated)
    if design := transversal(mix, rounds):
        yield design


def _longest(players: int, size: int) -> list[Tables]:
    builds = (catalogued, affine, three_rings, doubled_planes)
    return next(filter(None, (build(players, size) for build in builds)), [])


def _shrink(design: list[Tables], players: int) -> list[Tables]:
    """Drops spare players who seldom meet. A round where they do has a small table: it is last."""
    everyone = [player for table in design[0] for player in table]
    at = [{p: number for number, table in enumerate(tables) for p in table} for tables in design]
    dropped: list[int] = []

    def spoiled(gone: Sequence[int]) -> list[bool]:
        return [len({table_of[player] for player in gone}) < len(gone) for table_of in at]

    while len(everyone) > players:
        dropped.append(min(everyone, key=lambda player: sum(spoiled([*dropped, player]))))
        everyone.remove(dropped[-1])
    number = {player: place for place, player in enumerate(everyone)}
    return [
        tuple(tuple(number[p] for p in table if p in number) for table in tables)
        for _, tables in sorted(zip(spoiled(dropped), design, strict=True))
    ]
