"""Rates by the `salad` system. docs/development/ratings.md explains each step."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import sqrt
from typing import ClassVar

from games.rating_systems.skill import CENTRE, Change, Outcome, Pool, Skill

LUCK = 200.0  # one game's luck, in rating points
UNCERTAINTY = 45.0  # of a newcomer's rating
DRIFT = 1.4  # how far skill may move between two games
GAP = 45.0  # how far below the centre a newcomer starts
SPREAD_MEMORY = 200  # games
LEVEL_MEMORY = 100  # games
RECENTRING = 0.01
SCALES = (0.5, 1.0, 2.0, 4.0)

_NOISE = LUCK**2


@dataclass(frozen=True)
class Salad:
    name: ClassVar[str] = "salad"

    scale: float = 1.0  # of uncertainty, drift and gap: more where skill counts for more
    gap: bool = True

    @cached_property
    def newcomer(self) -> Skill:
        return Skill(CENTRE - GAP * self.scale * self.gap, (UNCERTAINTY * self.scale) ** 2)

    @cached_property
    def _drift(self) -> float:
        return (DRIFT * self.scale) ** 2

    def rate(self, pool: Pool, skills: Sequence[Skill], scores: Sequence[int]) -> Outcome:
        """Learns from one game, in which the lowest score wins."""
        size = len(scores)
        mean, seats = sum(scores) / size, []
        squares = ratings = total_weight = weighted_rating = weighted_lead = 0.0
        for seat, skill in enumerate(skills):
            lead, weight = mean - scores[seat], 1.0 / (skill.variance + _NOISE)
            seats.append((skill, lead, weight))
            squares += lead * lead
            ratings += skill.rating
            total_weight += weight
            weighted_rating += weight * skill.rating
            weighted_lead += weight * lead
        variance = squares / (size - 1)
        pool = _remember(pool, variance, ratings / size)
        worth = LUCK / sqrt((variance + pool.score_variance) / 2) if variance else 0.0  # of a point
        strength = (weighted_rating - worth * weighted_lead) / total_weight
        # Newcomers take points in and leavers take them out; this keeps the club near the centre.
        recentring = RECENTRING * (CENTRE - pool.level)

        drift, changes = self._drift, []
        for skill, lead, weight in seats:
            rating, doubt = skill.rating, skill.variance
            performance, gain = strength + worth * lead, doubt * weight
            step = gain * (performance - rating) + recentring
            if step < 0.0 and lead >= 0.0 and lead == mean - min(scores):
                step = 0.0  # a win never costs points
            doubt += drift - doubt * gain * (1.0 - weight / total_weight)
            after = Skill(rating + step, doubt, skill.games + 1)
            changes.append(Change(skill, after, performance, rating, gain))
        return Outcome(pool, changes, strength, recentring)

    def chance(self, player: Skill, opponent: Skill) -> float:
        """Returns the chance that `player` finishes ahead of `opponent`."""
        doubt = sqrt(1 + (player.variance + opponent.variance) / (2 * _NOISE))
        return 1 / (1 + 10 ** ((opponent.rating - player.rating) / doubt / 400))


def _remember(pool: Pool, variance: float, level: float) -> Pool:
    games = pool.games + 1
    memory = games if games < SPREAD_MEMORY else SPREAD_MEMORY
    return Pool(
        games,
        pool.score_variance + (variance - pool.score_variance) / memory,
        pool.level + (level - pool.level) / LEVEL_MEMORY,
    )
