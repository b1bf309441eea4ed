"""What seating produces, and the figure by which it is judged."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, combinations
from math import comb


@dataclass(frozen=True)
class Seating:
    """One round. Each table is in seat order, its first dealer first."""

    tables: tuple[tuple[int, ...], ...]
    byes: tuple[int, ...] = ()

    def seated(self) -> Iterator[int]:
        return chain.from_iterable(self.tables)

    def pairs(self) -> Iterator[tuple[int, int]]:
        """Every two players who share a table, the lower id first."""
        for table in self.tables:
            yield from combinations(sorted(table), 2)


@dataclass(frozen=True)
class Plan:
    """The rounds still to play. Both figures cover those already played too."""

    rounds: tuple[Seating, ...]
    repeats: int
    lower_bound: int


def meetings(rounds: Iterable[Seating]) -> Counter[tuple[int, int]]:
    """How often each pair shares a table."""
    return Counter(chain.from_iterable(seating.pairs() for seating in rounds))


def repeats(rounds: Iterable[Seating]) -> int:
    """A pair's second meeting counts 1, its third 2 more, and so on.

    Were each to count 1, keeping one pair together all night would look as good as sharing out.
    """
    return sum(comb(count, 2) for count in meetings(rounds).values())
