from collections.abc import Mapping
from dataclasses import dataclass, field

from games.ratings.salad import Change, Pool, Salad, Skill


@dataclass
class Replay:
    """Ratings as they stand, fed one game after another in the order played."""

    system: Salad = field(default_factory=Salad)
    pool: Pool = field(default_factory=Pool)
    skills: dict[int, Skill] = field(default_factory=dict)

    def learn(self, scores: Mapping[int, int]) -> dict[int, Change]:
        """Take one game's score for each player, and give each one's change."""
        before = [self.skills.get(player) or self.system.newcomer for player in scores]
        self.pool, outcome = self.system.rate(self.pool, before, list(scores.values()))
        changes = dict(zip(scores, outcome, strict=True))
        self.skills.update((player, change.after) for player, change in changes.items())
        return changes
