"""Ours and two libraries behind one face. The libraries are the `bench` dependency group."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import product
from math import sqrt
from typing import Any, Protocol

import trueskill
from openskill.models import PlackettLuce

from games.rating_systems.elo import Elo
from games.rating_systems.fitting import candidates
from games.rating_systems.replay import Replay, Table
from games.rating_systems.salad import Salad
from games.rating_systems.systems import System

# Multiples of each library's defaults: beta is one game's luck, and tau is the drift of skill.
BETAS = (1, 2, 4, 8, 16, 32)
TAUS = (0.25, 1, 4)


class Rater(Protocol):
    def chance(self, player: int, opponent: int) -> float: ...

    def learn(self, table: Table) -> object: ...


class Ours:
    def __init__(self, system: System) -> None:
        self.system, self.replay = system, Replay(system)
        self.learn = self.replay.learn

    def chance(self, player: int, opponent: int) -> float:
        known, newcomer = self.replay.skills, self.system.newcomer
        return self.system.chance(known.get(player, newcomer), known.get(opponent, newcomer))


class OpenSkill:
    def __init__(self, beta: float = 1, tau: float = 1) -> None:
        usual = PlackettLuce()
        self.model = PlackettLuce(beta=usual.beta * beta, tau=usual.tau * tau)
        self.known: dict[int, Any] = {}

    def team(self, player: int) -> list[Any]:
        return [self.known[player] if player in self.known else self.model.rating()]

    def chance(self, player: int, opponent: int) -> float:
        return self.model.predict_win([self.team(player), self.team(opponent)])[0]

    def learn(self, table: Table) -> None:
        # Both libraries take any numbers as ranks, the lowest being best.
        teams = self.model.rate([self.team(player) for player in table], ranks=[*table.values()])
        self.known.update((player, team[0]) for player, team in zip(table, teams, strict=True))


class TrueSkill:
    def __init__(self, beta: float = 1, tau: float = 1) -> None:
        self.model = trueskill.TrueSkill(beta=trueskill.BETA * beta, tau=trueskill.TAU * tau)
        self.known: dict[int, Any] = {}

    def rating(self, player: int) -> Any:
        return self.known[player] if player in self.known else self.model.create_rating()

    def chance(self, player: int, opponent: int) -> float:
        a, b = self.rating(player), self.rating(opponent)
        doubt = sqrt(2 * self.model.beta**2 + a.sigma**2 + b.sigma**2)
        return self.model.cdf((a.mu - b.mu) / doubt)

    def learn(self, table: Table) -> None:
        teams = self.model.rate(
            [(self.rating(player),) for player in table], ranks=[*table.values()]
        )
        self.known.update((player, team[0]) for player, team in zip(table, teams, strict=True))


@dataclass(frozen=True)
class Contender:
    name: str
    default: Callable[[], Rater]
    grid: dict[str, Callable[[], Rater]]  # what tuning may choose from, by its description


def contenders() -> Iterator[Contender]:
    for default in (Salad(), Elo()):
        grid = {_settings(system): partial(Ours, system) for system in candidates(default.name)}
        yield Contender(f"`{default.name}`", partial(Ours, default), grid)
    for name, library in (("openskill Plackett-Luce", OpenSkill), ("trueskill", TrueSkill)):
        grid = {f"β × {b}, τ × {t}": partial(library, b, t) for b, t in product(BETAS, TAUS)}
        yield Contender(name, library, grid)


def _settings(system: System) -> str:
    if isinstance(system, Elo):
        return f"K = {system.k}"
    return f"scale {system.scale:g}, gap {'on' if system.gap else 'off'}"
