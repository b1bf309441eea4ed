"""The `salad` system. docs/ratings.md explains each step."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import sqrt
from typing import ClassVar

from games.ratings.skill import CENTRE, Change, Outcome, Pool, Skill

LUCK = 200.0  # one game's luck, in rating points
UNCERTAINTY = 45.0  # of a newcomer's rating
DRIFT = 1.4  # how far skill may move between two games
GAP = 45.0  # how far below the centre a newcomer starts
SPREAD_MEMORY = 200  # games
LEVEL_MEMORY = 100  # games
RECENTRING = 0.01
SCALES = (0.5, 1.0, 2.0, 4.0)


@dataclass(frozen=True)
class Salad:
    name: ClassVar[str] = "salad"

    scale: float = 1.0  # of uncertainty, drift and gap: more where skill counts for more
    gap: bool = True

    @cached_property
    def newcomer(self) -> Skill:
        return Skill(CENTRE - GAP * self.scale * self.gap, (UNCERTAINTY * self.scale) ** 2)

    def rate(self, pool: Pool, skills: Sequence[Skill], scores: Sequence[int]) -> Outcome:
        """Learn from one game, in which the lowest score wins."""
        size = len(scores)
        mean = sum(scores) / size
        squares = ratings = total_weight = weighted_rating = weighted_lead = 0.0
        for (rating, doubt, _games), score in zip(skills, scores, strict=True):
            lead, weight = mean - score, 1 / (doubt + LUCK**2)
            squares += lead * lead
            ratings += rating
            total_weight += weight
            weighted_rating += weight * rating
            weighted_lead += weight * lead
        variance = squares / (size - 1)
        pool = _remember(pool, variance, ratings / size)
        worth = LUCK / sqrt((variance + pool.score_variance) / 2) if variance else 0.0  # of a point
        strength = (weighted_rating - worth * weighted_lead) / total_weight
        # Newcomers take points in and leavers take them out; this keeps the club near the centre.
        recentring = RECENTRING * (CENTRE - pool.level)

        best, drift, changes = min(scores), (DRIFT * self.scale) ** 2, []
        for skill, score in zip(skills, scores, strict=True):
            rating, doubt, games = skill
            performance, weight = strength + worth * (mean - score), 1 / (doubt + LUCK**2)
            gain = doubt * weight
            step = gain * (performance - rating) + recentring
            if step < 0 and score == best:
                step = 0.0
            doubt += drift - doubt * gain * (1 - weight / total_weight)
            after = Skill(rating + step, doubt, games + 1)
            changes.append(Change(skill, after, performance, rating, gain))
        return Outcome(pool, changes, strength, recentring)

    def chance(self, player: Skill, opponent: Skill) -> float:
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
