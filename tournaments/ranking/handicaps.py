"""Proposes handicaps from past games."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from math import floor
from typing import NamedTuple

from tournaments.ranking.exact import added
from tournaments.ranking.tally import Seats

MIN_GAMES = 6
MAX_GAMES = 30
PERCENT = 80  # less than all, so that the better player keeps an edge and luck is not repaid


class Form(NamedTuple):
    games: int
    average: Fraction  # against par, where low wins

    @property
    def handicap(self) -> int | None:
        """Returns the points proposed, with a half rounded up, or None after too few games."""
        if self.games < MIN_GAMES:
            return None
        return floor(self.average * PERCENT / 100 + Fraction(1, 2))


def form_of(games: Iterable[Seats]) -> dict[int, Form]:
    """Averages each player's latest scores against par. `games` has the latest first."""
    scores: dict[int, list[Fraction]] = defaultdict(list)
    for seats in games:
        par = Fraction(sum(total for _player, total in seats), len(seats))
        for player, total in seats:
            if player is not None and len(scores[player]) < MAX_GAMES:
                scores[player].append(total - par)
    return {player: Form(len(own), added(own) / len(own)) for player, own in scores.items()}
