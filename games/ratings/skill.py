"""What both rating systems take and give."""

from typing import NamedTuple

CENTRE = 1500.0
SETTLING_GAMES = 10  # with fewer, a rating is provisional


class Skill(NamedTuple):
    rating: float
    variance: float  # 0 in a system that keeps none
    games: int = 0


class Pool(NamedTuple):
    """What is remembered of a club's games as a whole."""

    games: int = 0
    score_variance: float = 0.0
    level: float = CENTRE


class Change(NamedTuple):
    """A game earns `weight × (performance − expected)`.

    In `salad` those two are ratings. In `elo` they count the opponents beaten.
    """

    before: Skill
    after: Skill
    performance: float
    expected: float
    weight: float


class Outcome(NamedTuple):
    pool: Pool
    changes: list[Change]  # in the order of the scores
    strength: float  # of the table
    recentring: float  # what everyone at the table got besides
