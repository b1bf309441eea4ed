"""Works out the figures on which a season's awards are given. It is pure, and low wins."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeVar

from tournaments.ranking.records import Played
from tournaments.ranking.seasons import Cell, Line

N = TypeVar("N", int, Fraction)
NIGHTS_TO_IMPROVE = 4


class BestGame(NamedTuple):
    against_par: Fraction
    total: int
    game: int


def improvement(line: Line) -> Fraction | None:
    """Returns the gain in place points for a game, from a player's earlier nights to their later.

    Place points mean the same in every game. Of an odd number of nights, the middle is left out.
    """
    nights = [cell for cell in line.played if cell.finish.games]
    if len(nights) < NIGHTS_TO_IMPROVE:
        return None
    half = len(nights) // 2
    return _for_a_game(nights[-half:]) - _for_a_game(nights[:half])


def best_games(games: Iterable[Played]) -> dict[int, BestGame]:
    """Finds each player's best game against par. Of two that are level, it keeps the earlier."""
    best: dict[int, BestGame] = {}
    for game, totals, players in games:
        par = Fraction(sum(totals), len(totals))
        for seat, player in players.items():
            if player not in best or totals[seat] - par < best[player].against_par:
                best[player] = BestGame(totals[seat] - par, totals[seat], game)
    return best


def leaders(figures: Mapping[int, N]) -> list[int]:
    """Lists all who share the highest figure, if that is above zero."""
    most = max(figures.values(), default=0)
    return [player for player, figure in figures.items() if figure == most > 0]


def _for_a_game(nights: Sequence[Cell]) -> Fraction:
    points = sum((cell.finish.place_points for cell in nights), Fraction(0))
    return points / sum(cell.finish.games for cell in nights)
