"""The `salad` system. docs/ratings.md explains each step."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

CENTRE = 1500.0
LUCK = 200.0  # one game's luck, in rating points
SPREAD_MEMORY = 200  # games
LEVEL_MEMORY = 100  # games
RECENTRING = 0.01


class Skill(NamedTuple):
    rating: float
    variance: float
    games: int = 0


@dataclass(frozen=True, slots=True)
class Pool:
    """What is remembered of a club's games as a whole."""

    games: int = 0
    score_variance: float = 0.0
    level: float = CENTRE


@dataclass(frozen=True, slots=True)
class Change:
    before: Skill
    after: Skill
    performance: float


@dataclass(frozen=True, slots=True)
class Salad:
    uncertainty: float = 45.0  # of a newcomer's rating
    drift: float = 1.4  # how far skill may move between two games
    gap: float = 45.0  # how far below the centre a newcomer starts

    @property
    def newcomer(self) -> Skill:
        return Skill(CENTRE - self.gap, self.uncertainty**2)

    def rate(
        self, pool: Pool, skills: Sequence[Skill], scores: Sequence[int]
    ) -> tuple[Pool, list[Change]]:
        """Learn from one game, in which the lowest score wins."""
        size = len(scores)
        mean = sum(scores) / size
        variance = sum((score - mean) ** 2 for score in scores) / (size - 1)
        pool = _remember(pool, variance, sum(skill.rating for skill in skills) / size)
        spread = sqrt((variance + pool.score_variance) / 2)
        margins = [LUCK * (mean - score) / spread if variance else 0.0 for score in scores]
        weights = [1 / (skill.variance + LUCK**2) for skill in skills]
        seats = list(zip(skills, scores, margins, weights, strict=True))
        total_weight = sum(weights)
        strength = sum(w * (skill.rating - margin) for skill, _, margin, w in seats) / total_weight
        # Newcomers take points in and leavers take them out; this keeps the club near the centre.
        recentring = RECENTRING * (CENTRE - pool.level)

        changes = []
        for skill, score, margin, weight in seats:
            performance = strength + margin
            gain = skill.variance * weight
            step = gain * (performance - skill.rating) + recentring
            if score == min(scores):
                step = max(step, 0.0)
            learned = skill.variance * gain * (1 - weight / total_weight)
            doubt = skill.variance + self.drift**2 - learned
            after = Skill(skill.rating + step, doubt, skill.games + 1)
            changes.append(Change(skill, after, performance))
        return pool, changes


def chance(player: Skill, opponent: Skill) -> float:
    """That `player` finishes ahead of `opponent`."""
    doubt = sqrt(1 + (player.variance + opponent.variance) / (2 * LUCK**2))
    return 1 / (1 + 10 ** ((opponent.rating - player.rating) / doubt / 400))


def _remember(pool: Pool, variance: float, level: float) -> Pool:
    games = pool.games + 1
    return Pool(
        games,
        pool.score_variance + (variance - pool.score_variance) / min(games, SPREAD_MEMORY),
        pool.level + (level - pool.level) / LEVEL_MEMORY,
    )
