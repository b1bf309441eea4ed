from collections.abc import Mapping
from dataclasses import dataclass, field

from games.rating_systems.salad import Salad
from games.rating_systems.skill import Outcome, Pool, Skill
from games.rating_systems.systems import System

Table = Mapping[int, int]  # each player's score in one game


@dataclass
class Replay:
    """Holds the ratings as they stand, and is fed one game after another in the order played."""

    system: System = field(default_factory=Salad)
    pool: Pool = field(default_factory=Pool)
    skills: dict[int, Skill] = field(default_factory=dict)

    def learn(self, table: Table) -> Outcome:
        """Rates a game of two or more players. A forecast may use each change's `before`."""
        skills, newcomer = self.skills, self.system.newcomer
        before = [skills.get(player, newcomer) for player in table]
        outcome = self.system.rate(self.pool, before, list(table.values()))
        self.pool = outcome.pool
        for seat, player in enumerate(table):
            skills[player] = outcome.changes[seat].after
        return outcome
