"""Groups scores into games. Two games are the same when their label, date and players are."""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, time
from functools import cache, lru_cache
from itertools import pairwise

from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS, TABLE_SIZES
from games.rating_systems.order import NO_ROUND, Position, StartTimes
from salad_league.core.i18n import gettext as _
from tournaments.spreadsheets.reading.findings import Findings, excerpt


# Only a `key` is ever set later. Freezing these would double the cost of making one for each row.
@dataclass(slots=True)
class FileScore:
    line: int
    name: str
    score: int


@dataclass(slots=True)
class FileGame:
    label: str
    played_on: date
    scores: list[FileScore]
    start_time: time | None = None
    round: int | None = None
    hand: str = ""  # until the hands are added up
    is_numbered: bool = False  # the file gave it no label
    key: str = field(default="", init=False, compare=False)  # once known; `replace` forgets it

    @property
    def line(self) -> int:
        return self.scores[0].line

    @property
    def names(self) -> list[str]:
        return sorted([spelling(row.name) for row in self.scores])

    def with_scores(self, scores: list[FileScore]) -> "FileGame":
        facts = (self.start_time, self.round, self.hand, self.is_numbered)
        return FileGame(self.label, self.played_on, scores, *facts)


@lru_cache(maxsize=16_384)  # it is asked several times of each row
def spelling(name: str) -> str:
    """Gives a name as it is spelt, which tells Rene from René where a club has both.

    Stored games are keyed by it. Players are matched by `name_key` when no spelling fits.
    """
    return name.casefold().replace("’", "'")


def gather(rows: Iterable[FileGame], findings: Findings) -> list[FileGame]:
    """Joins rows of one score each into games, in the order in which these start."""
    runs: dict[object, list[list[FileScore]]] = {}
    firsts: list[FileGame] = []  # each row that says something else of its game than the one above
    run: list[FileScore] = []
    last = said = None
    for row in rows:
        if (facts := (row.label, row.played_on, row.start_time, row.round, row.hand)) != said:
            said = facts
            firsts.append(row)
            # With no label, the time tells one day's games apart.
            if (key := (row.label or row.start_time, row.played_on)) != last:
                runs.setdefault(last := key, []).append(run := [])
        run += row.scores
    lines = [first.line for first in firsts]
    sizes = cache(lambda: {len(run) for found in runs.values() for run in found if _is_table(run)})
    # In a file that is sorted by player, a game's rows stand apart and mean nothing by it.
    in_order = all(len(run) >= MIN_PLAYERS for found in runs.values() for run in found)
    games, shared = [], []
    for found in runs.values():
        whole = found[0] if len(found) == 1 else [row for run in found for row in run]
        apart = in_order or (not _is_table(whole) and all(map(_is_table, found)))
        tables = [table for run in found for table in _split(run, sizes)] if apart else [whole]
        for table in tables:
            games.append(firsts[bisect(lines, table[0].line) - 1].with_scores(table))
            if table is not tables[0]:
                shared.append(table[0].line)
    note = _("a label is used again on the same day, and is taken to start another game.")
    findings.note_lines(note, shared)
    return sorted(games, key=lambda game: game.line)


def oldest_first(games: list[FileGame]) -> list[FileGame]:
    """Turns the file bottom up if its dates mostly run backwards, or on one day its times."""
    days = [game.played_on for game in games]
    times = [game.start_time for game in games if game.start_time is not None]
    one_day = len(set(days)) == 1
    steps = [a > b for a, b in pairwise(times if one_day else days) if a != b]  # type: ignore[operator]
    return games[::-1] if 2 * sum(steps) > len(steps) else games


def in_order_played(games: Sequence[FileGame]) -> list[FileGame]:
    """Sorts games as a club would rate them, had it numbered them in the order given."""
    starts, positions = StartTimes(), []
    for number, game in enumerate(games):
        start = starts.of_next(game.played_on, game.start_time)
        round_ = NO_ROUND if game.round is None else game.round
        positions.append(Position(game.played_on, start, round_, number))
    return [games[position.number] for position in sorted(positions)]


def numbered(games: Iterable[FileGame]) -> list[FileGame]:
    """Labels each game that has no label as the nth of these players that day."""
    seen: Counter[tuple[object, ...]] = Counter()
    labelled = []
    for game in games:
        seen[key := (game.played_on, *game.names)] += 1
        labelled.append(replace(game, label=str(seen[key]), is_numbered=True))
    return labelled


def checked(games: Iterable[FileGame], spoiled: set[str], findings: Findings) -> list[FileGame]:
    """Keeps each sound game once. Those with a `spoiled` label have had a row refused already."""
    kept: dict[tuple[object, ...], FileGame] = {}
    repeated = []
    for game in games:
        if not _is_table(game.scores):
            if game.label not in spoiled:
                _refuse_table(game, findings)
        elif (first := kept.setdefault((game.label, game.played_on, *game.names), game)) is game:
            continue
        elif _totals(first) == _totals(game):
            repeated.append(game.line)
        else:
            problem = _(
                "game “%(label)s” has the date and players of the one on line %(line)d, with "
                "other scores. Give it a label of its own."
            )
            findings.refuse(game.line, problem % {"label": excerpt(game.label), "line": first.line})
    findings.note_lines(_("a game that is in the file already, and counts once."), repeated)
    return list(kept.values())


def seated_twice(row: FileScore, game: FileGame) -> str:
    problem = _("%(name)s is in game “%(label)s” twice.")
    return problem % {"name": excerpt(row.name), "label": excerpt(game.label)}


def _totals(game: FileGame) -> dict[str, int]:
    return {spelling(row.name): row.score for row in game.scores}


def _is_table(rows: Sequence[FileScore]) -> bool:
    return len(rows) in TABLE_SIZES and len({spelling(row.name) for row in rows}) == len(rows)


def _split(run: list[FileScore], sizes: Callable[[], set[int]]) -> list[list[FileScore]]:
    """Splits rows that cannot be one game, if there is just one likely way to cut them."""
    if _is_table(run):
        return [run]
    cuts = [
        [run[start : start + size] for start in range(0, len(run), size)]
        for size in sizes() or TABLE_SIZES
        if len(run) % size == 0
    ]
    sound = [tables for tables in cuts if all(map(_is_table, tables))]
    repeats = len({spelling(row.name) for row in run}) < len(run)
    return sound[0] if len(sound) == 1 and repeats else [run]


def _refuse_table(game: FileGame, findings: Findings) -> None:
    seen = set()
    for row in game.scores:
        if spelling(row.name) in seen:
            advice = _(
                "If these are two games, give each a label of its own. If each row is one hand, "
                'say which column names the hand (on the command line: --column "HEADING=hand").'
            )
            twice = seated_twice(row, game)
            findings.refuse(row.line, f"{twice} {advice}" if len(game.scores) > 5 else twice)
            return
        seen.add(spelling(row.name))
    problem = _("game “%(label)s” needs %(least)d to %(most)d players, and has %(count)d.")
    if len(game.scores) < MIN_PLAYERS:
        problem += " " + _("Someone with an empty score counts as absent.")
    figures = {"least": MIN_PLAYERS, "most": MAX_PLAYERS, "count": len(game.scores)}
    findings.refuse(game.line, problem % {"label": excerpt(game.label), **figures})
