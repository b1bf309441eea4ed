"""Defines what seating produces, and the figure by which it is judged."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, combinations
from math import comb

from salad_league.core.errors import Invalid
from salad_league.core.i18n import gettext as _

Tables = tuple[tuple[int, ...], ...]


@dataclass(frozen=True)
class Seating:
    """Holds one round. Each table is in seat order, its first dealer first."""

    tables: Tables
    byes: tuple[int, ...] = ()

    def seated(self) -> Iterator[int]:
        return chain.from_iterable(self.tables)

    def pairs(self) -> Iterator[tuple[int, int]]:
        """Yields every two players who share a table, the lower id first."""
        for table in self.tables:
            yield from combinations(sorted(table), 2)


@dataclass(frozen=True)
class Plan:
    """Holds the rounds still to play. Both figures cover those already played too."""

    rounds: tuple[Seating, ...]
    repeats: int
    lower_bound: int


def check_distinct(players: Sequence[int]) -> None:
    if len(set(players)) < len(players):
        raise Invalid("duplicate_player", _("A player is listed twice."))


def meetings(rounds: Iterable[Seating]) -> Counter[tuple[int, int]]:
    """Counts how often each pair shares a table."""
    return Counter(chain.from_iterable(seating.pairs() for seating in rounds))


def repeats(rounds: Iterable[Seating]) -> int:
    """Counts repeats: a pair's second meeting counts 1, its third 2 more, and so on.

    Were each to count 1, keeping one pair together all night would look as good as sharing out.
    """
    return sum(comb(count, 2) for count in meetings(rounds).values())


def added_repeats(tables: Iterable[Sequence[int]], history: Iterable[Seating]) -> int:
    """Counts the repeats that a round at `tables` adds to those of `history`."""
    sat_with = companions(history)
    return sum(sat_with[a].count(b) for table in tables for a, b in combinations(table, 2))


def companions(rounds: Iterable[Seating]) -> defaultdict[int, list[int]]:
    """Lists everyone at each player's tables, the player included, once for each round."""
    sat_with: defaultdict[int, list[int]] = defaultdict(list)
    for seating in rounds:
        for table in seating.tables:
            for player in table:
                sat_with[player] += table
    return sat_with
