"""Rates by `elo`: each pair at the table is a duel, and K is shared over the opponents."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import ClassVar

from games.rating_systems.skill import CENTRE, Change, Outcome, Pool, Skill

DEFAULT_K = 16
MAX_K = 100


@dataclass(frozen=True)
class Elo:
    name: ClassVar[str] = "elo"
    newcomer: ClassVar[Skill] = Skill(CENTRE, 0.0)

    k: int = DEFAULT_K

    def rate(self, pool: Pool, skills: Sequence[Skill], scores: Sequence[int]) -> Outcome:
        """Learns from one game, in which the lowest score wins. A tie is half a duel each."""
        size = len(scores)
        won, expected = [0.0] * size, [0.0] * size
        for a, b in combinations(range(size), 2):
            chance = self.chance(skills[a], skills[b])
            result = 0.5 if scores[a] == scores[b] else float(scores[a] < scores[b])
            won[a] += result
            won[b] += 1 - result
            expected[a] += chance
            expected[b] += 1 - chance
        weight, changes = self.k / (size - 1), []
        for skill, duels, due in zip(skills, won, expected, strict=True):
            after = Skill(skill.rating + weight * (duels - due), 0.0, skill.games + 1)
            changes.append(Change(skill, after, duels, due, weight))
        strength = sum([skill.rating for skill in skills]) / size
        return Outcome(Pool(pool.games + 1), changes, strength, 0.0)

    def chance(self, player: Skill, opponent: Skill) -> float:
        """Returns the chance that `player` finishes ahead of `opponent`."""
        return 1 / (1 + 10 ** ((opponent.rating - player.rating) / 400))
