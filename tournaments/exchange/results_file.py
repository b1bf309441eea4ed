"""Reads past results: a `game,date,player,score` row for each player of each game. Pure."""

import re
from dataclasses import dataclass, field
from datetime import date

from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from salad_league.core.errors import Invalid
from salad_league.core.i18n import gettext as _
from salad_league.core.tables import Row, bad_line, read_table
from salad_league.core.text import tidy

COLUMNS = ("game", "date", "player", "score")
LONGEST_LABEL = 100

# Year first is the only order that means the same everywhere.
_DATE = re.compile(
    r"((?:19|2\d)\d\d)[-/.](\d\d?)[-/.](\d\d?)(?:[ T]\d\d?:\d\d(?::\d\d(?:\.\d+)?)?)?"
)
# Not 1.000, which may be a thousand.
_SCORE = re.compile(r"([-+]?\d{1,6})(?:[.,]00?)?")


@dataclass(frozen=True, slots=True)
class FileScore:
    line: int
    name: str
    score: int


@dataclass(frozen=True, slots=True)
class FileGame:
    label: str
    played_on: date
    scores: list[FileScore] = field(default_factory=list)

    @property
    def line(self) -> int:
        return self.scores[0].line


def read_results(data: bytes) -> list[FileGame]:
    """In the file's order. Rows with the same label and date are one game, wherever they stand."""
    games: dict[tuple[str, date], FileGame] = {}
    for row in read_table(data, COLUMNS):
        if empty := [column for column in COLUMNS if not row.cells[column]]:
            raise bad_line(row.line, _("the %(column)s is missing.") % {"column": empty[0]})
        key = _label(row), _date(row)
        score = FileScore(row.line, tidy(row.cells["player"]), _score(row))
        games.setdefault(key, FileGame(*key)).scores.append(score)
    if not games:
        raise Invalid("no_rows", _("The file has a header and no results."))
    for game in games.values():
        _check_table(game)
    return list(games.values())


def _label(row: Row) -> str:
    label = tidy(row.cells["game"])
    if len(label) > LONGEST_LABEL:
        problem = _("a game's label can have %(most)d characters.") % {"most": LONGEST_LABEL}
        raise bad_line(row.line, problem)
    return label


def _date(row: Row) -> date:
    text = row.cells["date"]
    try:
        if match := _DATE.fullmatch(text):
            return date(*map(int, match.groups()))
    except ValueError:
        pass
    problem = _("“%(text)s” is not a date written as year-month-day, such as 2024-03-31.")
    raise bad_line(row.line, problem % {"text": text[:40]})


def _score(row: Row) -> int:
    text = row.cells["score"]
    if match := _SCORE.fullmatch(text.replace("−", "-")):
        return int(match[1])
    problem = _("the score “%(text)s” is not a whole number of up to six digits, such as 1120.")
    raise bad_line(row.line, problem % {"text": text[:40]})


def _check_table(game: FileGame) -> None:
    if not MIN_PLAYERS <= len(game.scores) <= MAX_PLAYERS:
        problem = _("game “%(label)s” needs %(least)d to %(most)d players, and has %(count)d.")
        figures = {"least": MIN_PLAYERS, "most": MAX_PLAYERS, "count": len(game.scores)}
        raise bad_line(game.line, problem % {"label": game.label, **figures})
