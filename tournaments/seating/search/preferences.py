"""Turns wishes and the season's past into arrays, indexed like the players of a `Tally`."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tournaments.seating.wishes import Wishes

Integers = NDArray[np.signedinteger]

# A player's turn at an odd table weighs as much as this many meetings from earlier in the season.
_ODD_TURN = 4
# Counts stop here, so that they fit their arrays and stay below the price of a repeat.
_MAX_COUNT = 100
# A member's own wish weighs as much as this many meetings of team-mates.
_OWN_WISH = 16


class Preferences(NamedTuple):
    """Holds the arrays. One with nothing to say is None, which spares the search its cost."""

    # For each pair: above 0 to keep them apart, below 0 to keep them together.
    wished: Integers | None = None
    # Those fixed to the same table, a group for each table.
    groups: Sequence[Sequence[int]] = ()
    met_before: Integers | None = None
    odd_before: Integers | None = None
    # What `wished` holds for a member's own wish. For team-mates it holds 1.
    weight: int = 1

    def together(self) -> list[tuple[int, int]]:
        return [pair for group in self.groups for pair in combinations(group, 2)]


NO_PREFERENCES = Preferences()


def preferences_of(
    players: Sequence[int],
    largest_table: int,
    wishes: Wishes,
    met_before: Mapping[frozenset[int], int],
    odd_before: Mapping[int, int],
) -> Preferences:
    """Builds the arrays. Fixed tables become wishes about pairs, as tables are numbered later."""
    index = {player: place for place, player in enumerate(players)}
    wished = _by_pair(index, dict.fromkeys(wishes.apart, 1))
    groups: dict[int, list[int]] = {}
    for player, table in sorted(wishes.fixed.items()):
        if len(groups.setdefault(table, [])) < largest_table:
            groups[table].append(index[player])
    fixed = [player for group in groups.values() for player in group]
    wished[np.ix_(fixed, fixed)] = 1
    for group in groups.values():
        wished[np.ix_(group, group)] = -1
    weight = _OWN_WISH if wishes.teams else 1
    wished *= weight
    for team in wishes.teams:
        mates = np.ix_(*[[index[player] for player in team]] * 2)
        wished[mates] += wished[mates] == 0
    np.fill_diagonal(wished, 0)

    met = _by_pair(index, met_before)
    odd = np.array([odd_before.get(player, 0) for player in players])
    odd = _ODD_TURN * (odd - odd.min()).clip(max=_MAX_COUNT)
    return Preferences(
        wished if wished.any() else None,
        list(groups.values()),
        met if met.any() else None,
        odd if odd.any() else None,
        weight,
    )


def _by_pair(index: Mapping[int, int], counts: Mapping[frozenset[int], int]) -> Integers:
    array = np.zeros((len(index) + 1, len(index) + 1), np.int8)
    for pair, count in counts.items():
        if len(pair) == 2 and all(player in index for player in pair):
            a, b = (index[player] for player in pair)
            array[a, b] = array[b, a] = min(max(count, 0), _MAX_COUNT)
    return array
