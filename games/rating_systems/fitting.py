"""Judges settings by how well they would have forecast past games, and picks the best."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from math import log, sqrt
from statistics import fmean, stdev

from games.rating_systems.elo import DEFAULT_K, Elo
from games.rating_systems.replay import Replay, Table
from games.rating_systems.salad import SCALES, Salad
from games.rating_systems.skill import Skill
from games.rating_systems.systems import System

COIN = log(2)
SLIGHT_LOSS = 0.0005  # a smaller difference in log-loss is no reason to restate ratings
KS = (2, 4, 8, 12, 16, 24, 32, 48, 64)


@dataclass(frozen=True)
class Trial:
    system: System
    loss: float  # a coin's, if there was nothing to forecast
    skills: dict[int, Skill]
    by_game: list[float]  # the loss of each game forecast, summed over its pairs


@dataclass(frozen=True)
class Verdict:
    """Compares the settings in use with fitted ones, on games that the fit has not seen."""

    loss_now: float
    loss: float
    fit_helps: bool  # by more than luck would explain


def try_system(system: System, tables: Sequence[Table], *, skip: int = 0) -> Trial:
    """Forecasts each game and then learns from it. The first `skip` games only teach.

    The loss is the mean log-loss over all pairs at a table with different scores.
    """
    replay, chance, total, pairs = Replay(system), system.chance, 0.0, 0
    by_game = []
    for index, table in enumerate(tables):
        changes = replay.learn(table).changes
        if index < skip:
            continue
        before = total
        for (a, of_a), (b, of_b) in combinations(zip(table.values(), changes, strict=True), 2):
            if a != b:
                better, worse = (of_a, of_b) if a < b else (of_b, of_a)
                total -= log(chance(better.before, worse.before))
                pairs += 1
        by_game.append(total - before)
    return Trial(system, total / pairs if pairs else COIN, replay.skills, by_game)


def candidates(name: str) -> list[System]:
    """Lists the settings to try. The defaults come first, so that they win a tie."""
    if name == Elo.name:
        return [Elo(k) for k in sorted(KS, key=lambda k: k != DEFAULT_K)]
    scales = sorted(SCALES, key=lambda scale: scale != 1)
    return [Salad(scale, gap) for scale in scales for gap in (True, False)]


def fit(name: str, tables: Sequence[Table]) -> Trial:
    trials = (try_system(system, tables) for system in candidates(name))
    return min(trials, key=lambda trial: trial.loss)


def judge_fit(in_use: System, name: str, tables: Sequence[Table]) -> Verdict:
    """Fits on the earlier half of the games and judges on the later, since a fit flatters itself.

    It helps if its gain is not slight, and is two standard errors above nothing.
    """
    half = len(tables) // 2
    now = try_system(in_use, tables, skip=half)
    then = try_system(fit(name, tables[:half]).system, tables, skip=half)
    gains = [old - new for old, new in zip(now.by_game, then.by_game, strict=True)]
    is_clear = len(gains) > 1 and fmean(gains) > 2 * stdev(gains) / sqrt(len(gains))
    return Verdict(now.loss, then.loss, is_clear and now.loss - then.loss >= SLIGHT_LOSS)
