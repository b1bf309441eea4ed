"""Builds designs by rotating a few base rounds, and reads the catalogue that keeps them."""

import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from tournaments.seating.schedule import Tables


@dataclass(frozen=True)
class Symmetry:
    """Stands players in `rings` of `order` each, while the rest stand still.

    From one round to the next every ring turns by a step. With `copies` above 1, a round also
    holds that many copies of each table, shifted from ring to ring and among those who stand still.
    """

    players: int
    order: int
    rings: int
    copies: int = 1
    # Each shift multiplies the places in a ring by this.
    twist: int = 1

    def move(self, player: int, steps: int, shifts: int) -> int:
        turning = self.rings * self.order
        if player < turning:
            ring, place = divmod(player, self.order)
            place = (place * pow(self.twist, shifts, self.order) + steps) % self.order
            return self._shift(ring, shifts) * self.order + place
        # Too few to be shifted among themselves, the last stay where they are.
        if player >= self.players - (self.players - turning) % self.copies:
            return player
        return turning + self._shift(player - turning, shifts)

    def develop(self, base_rounds: list[list[list[int]]]) -> list[Tables]:
        return [self._round(base, steps) for base in base_rounds for steps in range(self.order)]

    def _round(self, base: list[list[int]], steps: int) -> Tables:
        tables = {
            tuple(sorted(self.move(player, steps, shifts) for player in table))
            for table in base
            for shifts in range(self.copies)
        }
        return tuple(sorted(tables))

    def _shift(self, number: int, shifts: int) -> int:
        return number - number % self.copies + (number + shifts) % self.copies


@cache
def catalogue() -> dict[tuple[int, int], tuple[Symmetry, list[list[list[int]]]]]:
    """Loads the designs by players and table size. `tools/find_designs.py` writes the file."""
    lines = files(__package__).joinpath("catalogue.jsonl").read_text("utf-8").splitlines()
    entries = {}
    for entry in map(json.loads, lines):
        base = entry.pop("base")
        entries[entry["players"], len(base[0][0])] = Symmetry(**entry), base
    return entries


def catalogued(players: int, size: int) -> list[Tables]:
    if (players, size) not in catalogue():
        return []
    symmetry, base_rounds = catalogue()[players, size]
    return symmetry.develop(base_rounds)
