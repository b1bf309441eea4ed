"""Counts how often a fit is advised in made-up leagues, and whether it then forecasts better.

python -m benchmarks.ratings_advice
"""

import sys
from random import Random

from games.rating_systems import fitting
from games.rating_systems.replay import Table
from games.rating_systems.salad import Salad

PLAYERS, LEAGUES, GAMES_TO_COME = 24, 100, 300


def league(seed: int, games: int, skill: float) -> list[Table]:
    """Plays tables of four. `skill` is the spread of the players' strength over that of luck."""
    rng = Random(seed)
    levels = [rng.gauss(0, skill) for _player in range(PLAYERS)]
    return [
        {p: round(100 * rng.gauss(levels[p], 1)) for p in rng.sample(range(PLAYERS), 4)}
        for _game in range(games)
    ]


def main() -> None:
    sys.stdout.write("Skill  Games  Looks better on its own games  Advised  And then worse\n")
    for skill in (0.2, 0.5, 1.0):
        for games in (120, 500):
            flattered = advised = worse = 0
            for seed in range(LEAGUES):
                tables = league(seed, games + GAMES_TO_COME, skill)
                past = tables[:games]
                fitted = fitting.fit(Salad.name, past)
                gain = fitting.try_system(Salad(), past).loss - fitted.loss
                flattered += gain >= fitting.SLIGHT_LOSS
                if fitting.judge_fit(Salad(), Salad.name, past).fit_helps:
                    advised += 1
                    now, then = (
                        fitting.try_system(system, tables, skip=games).loss
                        for system in (Salad(), fitted.system)
                    )
                    worse += then > now
            sys.stdout.write(f"{skill:5}  {games:5}  {flattered:29}  {advised:7}  {worse:14}\n")


if __name__ == "__main__":
    main()
