"""Ranks a season: what each night is worth, which nights are dropped, and what parts a tie."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction

from salad_league.core.i18n import gettext_noop
from tournaments.ranking.ties import place

DEFAULT_POSITION_POINTS = (20, 16, 13, 11, 9, 7, 5, 3, 2, 1)


class Method(StrEnum):
    PLACE_POINTS = "place_points"
    AVERAGE = "average"
    POSITIONS = "positions"


@dataclass(frozen=True)
class Scoring:
    method: Method = Method.PLACE_POINTS
    best_nights: int | None = None  # None counts them all, as an average always does
    qualifying_games: int = 1  # for an average
    position_points: Sequence[int] = DEFAULT_POSITION_POINTS
    mixed: bool = False  # its nights are of several games, whose scores cannot be compared

    @property
    def order(self) -> tuple[str, ...]:
        """Names the measures by which it ranks, in the order applied."""
        return tuple(name for name in ORDER[self.method] if not (self.mixed and name == "average"))


@dataclass(frozen=True, slots=True)
class Finish:
    """Says how one player did on one night."""

    rank: int  # 0 if they had only byes and void games, which give points and no position
    games: int
    place_points: Fraction
    against_par: Fraction  # of their games and penalties: a missed round is no game
    division: str = ""  # the one within which `rank` is counted


Night = Mapping[int, Finish]


@dataclass(frozen=True, slots=True)
class Cell:
    finish: Finish
    worth: Fraction  # points, or in a table of averages the night's sum against par
    dropped: bool = False


@dataclass(frozen=True)
class Line:
    player: int
    cells: tuple[Cell | None, ...]  # one for each night; None where they did not play
    rank: int | None = None  # None until they have the qualifying games
    # Level with someone on the first measure; `tie_break` is the one that parted them, if any.
    tied: bool = False
    tie_break: str | None = None

    @property
    def played(self) -> list[Cell]:
        return [cell for cell in self.cells if cell and cell.finish.rank]

    @property
    def games(self) -> int:
        return sum(cell.finish.games for cell in self.played)

    @property
    def nights_won(self) -> int:
        return sum(cell.finish.rank == 1 for cell in self.played)

    @property
    def points(self) -> Fraction:
        return sum((cell.worth for cell in self.cells if cell and not cell.dropped), Fraction(0))

    @property
    def average(self) -> Fraction:
        against_par = sum((cell.finish.against_par for cell in self.played), Fraction(0))
        return against_par / (self.games or 1)


@dataclass(frozen=True)
class Measure:
    name: str
    of: Callable[[Line], Fraction | int]
    sign: int = -1  # times the figure, puts the best first


MEASURES = {
    "points": Measure(gettext_noop("points"), lambda line: line.points),
    "average": Measure(gettext_noop("average against par"), lambda line: line.average, 1),
    "nights_won": Measure(gettext_noop("nights won"), lambda line: line.nights_won),
    "games": Measure(gettext_noop("games played"), lambda line: line.games),
}
ORDER = {
    Method.PLACE_POINTS: ("points", "average", "nights_won"),
    Method.AVERAGE: ("average", "games", "nights_won"),
    Method.POSITIONS: ("points", "nights_won", "average"),
}


def season_table(nights: Sequence[Night], scoring: Scoring) -> list[Line]:
    """Ranks the players, the best first, and then lists those with too few games to be ranked."""
    columns = [_cells(night, scoring) for night in nights]
    lines = [
        Line(player, _drop([column.get(player) for column in columns], scoring))
        for player in sorted({player for night in nights for player in night})
    ]
    needed = scoring.qualifying_games if scoring.method == Method.AVERAGE else 0
    short = {line.player: line for line in lines if line.games < needed or not line.played}
    ranked = _ranked((line for line in lines if line.player not in short), scoring.order)
    return ranked + sorted(short.values(), key=lambda line: line.average)


def rank_among(
    lines: Sequence[Line], parts: Sequence[Container[int]], scoring: Scoring
) -> list[Line]:
    """Ranks the players of each part afresh, below all those of the parts before it.

    They keep their scores, and whoever had no rank has none.
    """
    ranked: list[Line] = []
    for part in parts:
        own = (line for line in lines if line.rank and line.player in part)
        ranked += _ranked(own, scoring.order, len(ranked))
    short = (line for line in lines if not line.rank)
    return ranked + [line for line in short if any(line.player in part for part in parts)]


def score(line: Line, scoring: Scoring) -> Fraction:
    return line.average if scoring.method == Method.AVERAGE else line.points


def race(line: Line, scoring: Scoring) -> list[Fraction | None]:
    """Returns the score as it stood after each night. There is none before a player's first."""
    so_far = (line.cells[:count] for count in range(1, len(line.cells) + 1))
    return [
        score(Line(line.player, _drop(cells, scoring)), scoring) if any(cells) else None
        for cells in so_far
    ]


def _cells(night: Night, scoring: Scoring) -> dict[int, Cell]:
    sharing = Counter((finish.division, finish.rank) for finish in night.values())

    def worth(finish: Finish) -> Fraction:
        if scoring.method == Method.POSITIONS:
            first, spanned = finish.rank - 1, sharing[finish.division, finish.rank]
            return Fraction(sum(scoring.position_points[first : first + spanned]), spanned)
        return finish.against_par if scoring.method == Method.AVERAGE else finish.place_points

    return {player: Cell(finish, worth(finish)) for player, finish in night.items()}


def _drop(cells: Sequence[Cell | None], scoring: Scoring) -> tuple[Cell | None, ...]:
    """Drops the worst nights. Of two that are worth the same, the later is dropped."""
    most = None if scoring.method == Method.AVERAGE else scoring.best_nights
    best = sorted((-cell.worth, index) for index, cell in enumerate(cells) if cell)[:most]
    kept = {index for _worth, index in best}
    return tuple(
        Cell(cell.finish, cell.worth, index not in kept) if cell else None
        for index, cell in enumerate(cells)
    )


def _ranked(lines: Iterable[Line], order: Sequence[str], above: int = 0) -> list[Line]:
    measures = [MEASURES[name] for name in order]
    placed = place(
        lines, order, lambda line: [each.sign * each.of(line) for each in measures], above=above
    )
    return [replace(line, **placing._asdict()) for line, placing in placed]
