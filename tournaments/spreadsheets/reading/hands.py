"""Reads sheets with a row for each hand, whose rows add up to games."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import pairwise

from salad_league.core.i18n import gettext as _
from salad_league.core.spreadsheets.numbers import whole_number
from salad_league.core.text import name_key
from tournaments.spreadsheets.reading.findings import Choices, Findings, excerpt
from tournaments.spreadsheets.reading.games import FileGame, FileScore
from tournaments.spreadsheets.reading.layouts import Entry, Layout

MIN_HANDS = 4  # fewer rows say too little about what they are
ROWS_JUDGED = 1000
MIN_GAME_POINTS = 400  # points in all; only the last hand is worth as much


@dataclass
class _Sheet:
    """Holds one game's rows."""

    first: FileGame
    last_line: int = 0
    hands: dict[str, dict[str, FileScore]] = field(default_factory=dict)  # by player, then hand

    def takes(self, row: FileGame, whole_table: bool) -> bool:
        held = [self.hands.get(name_key(score.name), {}) for score in row.scores]
        strangers = whole_table and len(held) > 2 and len(self.hands) > 2 and not any(held)
        return not strangers and all(row.hand not in hands for hands in held)

    def split_player(self) -> list[FileScore]:
        """Finds two names that share one player's hands between them, as after a typing slip."""
        most = max(map(len, self.hands.values()))
        short = [hands for hands in self.hands.values() if len(hands) < most]
        if len(short) == 2 and len(short[0]) + len(short[1]) == len(short[0] | short[1]) == most:
            return [next(iter(hands.values())) for hands in short]
        return []

    def game(self, running: bool) -> FileGame:
        scores = []
        for hands in self.hands.values():
            rows = list(hands.values())
            total = rows[-1].score if running else sum(row.score for row in rows)
            scores.append(replace(rows[0], score=total))
        return replace(self.first, scores=scores)


def meaning_of_rows(
    entries: Sequence[Entry], layout: Layout, choices: Choices, findings: Findings
) -> str:
    """Says whether rows are `games`, `hands` or `running` totals, and asks if that is in doubt."""
    has_hands = "hand" in layout.single
    doubt = (_doubt_of_hands if has_hands else _doubt_of_games)(entries, layout)
    if not doubt and not choices.rows:
        return "hands" if has_hands else "games"
    options = {
        "hands": _("One hand of a game: add the rows up"),
        "running": _("The running totals after a hand: take the last row"),
        "games": _("A whole game"),
    }
    asked = _("What does a row such as line %(line)d hold?") % {"line": doubt or entries[0].line}
    return findings.ask("rows", asked, options, choices.rows)


def mark_totals(entries: list[Entry], findings: Findings) -> None:
    """Marks a row as sums if it adds up the rows above it, though it does not say Total."""
    above: Counter[str] = Counter()
    rows, lines = 0, []
    for index, entry in enumerate(entries):
        figures = _figures(entry)
        enough = rows >= (MIN_HANDS if entry.date or entry.hand or any(entry.labels) else 2)
        if enough and not entry.is_sum and figures == above and any(figures.values()):
            entries[index] = entry._replace(is_sum=True)
            lines.append(entry.line)
        if entries[index].is_sum:
            above, rows = Counter(), 0
        else:
            above.update(figures)
            rows += 1
    findings.note_lines(_("a row of sums, which is left out."), lines)


def as_hands(entries: Sequence[Entry], layout: Layout) -> list[Entry]:
    """Numbers the hands of a sheet that has no column for them, from 1 after each row of sums."""
    if "round" in layout.single:  # then that is the sheet's word for a hand
        at = layout.labels.index(layout.single["round"])
        layout.single["hand"] = replace(layout.single.pop("round"), role="hand")
        return [
            e._replace(hand=e.labels[at], labels=e.labels[:at] + e.labels[at + 1 :])
            for e in entries
        ]
    numbered, count = [], 0
    for entry in entries:
        count = 0 if entry.is_sum else count + 1
        numbered.append(entry._replace(hand=str(count)))
    return numbered


def add_up(
    rows: Iterable[FileGame],
    sums: Sequence[Entry],
    layout: Layout,
    choices: Choices,
    findings: Findings,
) -> list[FileGame]:
    """Joins hands into games. A hand that comes round again starts the next game."""
    sheets: list[_Sheet] = []
    open_: dict[object, _Sheet] = {}
    for row in rows:
        sheet = open_.get(key := (row.label, row.played_on))
        if sheet is None or not sheet.takes(row, layout.shape != "rows"):
            if sheet and "game" in layout.single:
                problem = _("hand “%(hand)s” is in game “%(label)s” twice. Take one out.")
                names = {"hand": excerpt(row.hand), "label": excerpt(row.label)}
                findings.refuse(row.line, problem % names)
                continue
            sheets.append(sheet := _Sheet(row))
            open_[key] = sheet
        sheet.last_line = row.line
        for score in row.scores:
            sheet.hands.setdefault(name_key(score.name), {})[row.hand] = score
    for sheet in () if layout.players else sheets:
        if both := sheet.split_player():
            problem = _(
                "“%(one)s” has just the hands that “%(other)s” lacks. If they are one player, "
                "spell the name alike. If not, give each a score for every hand."
            )
            names = {"one": excerpt(both[0].name), "other": excerpt(both[1].name)}
            findings.refuse(both[0].line, problem % names)
    games = [sheet.game(choices.rows == "running") for sheet in sheets]
    ends = {sheet.last_line: index for index, sheet in enumerate(sheets)}
    return _against_totals(games, ends, sums, choices, findings) if layout.players else games


def _against_totals(
    games: list[FileGame],
    ends: dict[int, int],
    sums: Sequence[Entry],
    choices: Choices,
    findings: Findings,
) -> list[FileGame]:
    """Asks which to believe, where the row of totals under a game differs from its hands."""
    written, sign = {entry.line: entry for entry in sums}, -1 if choices.negative else 1
    since: Counter[str] = Counter()  # a row of sums may cover every game since the last one
    answer, last = "", 0
    for line in sorted({*ends, *written}):
        if line in ends:
            last = ends[line]
            since.update({score.name: score.score for score in games[last].scores})
        elif since:
            game, totals = games[last], {n: sign * v for n, v in _figures(written[line]).items()}
            wrong = [s for s in game.scores if totals.get(s.name, s.score) != s.score]
            if wrong and any(since[name] != total for name, total in totals.items()):
                answer = answer or _ask_which(line, wrong[0], totals, choices, findings)
                if answer == "written":
                    scores = [replace(s, score=totals.get(s.name, s.score)) for s in game.scores]
                    games[last] = replace(game, scores=scores)
            since.clear()
    return games


def _ask_which(
    line: int, added: FileScore, totals: dict[str, int], choices: Choices, findings: Findings
) -> str:
    asked = _(
        "Line %(line)d gives %(name)s a total of %(written)d, but the hands add up to %(added)d. "
        "Which counts, wherever they differ?"
    ) % {"line": line, "name": added.name, "written": totals[added.name], "added": added.score}
    options = {"added": _("The hands, added up"), "written": _("The total as written")}
    return findings.ask("totals", asked, options, choices.totals)


def _doubt_of_hands(entries: Sequence[Entry], layout: Layout) -> int:
    """Finds a line that suggests that hands are running totals, or whole games. 0 is none."""
    rows = [entry for entry in entries[:ROWS_JUDGED] if not entry.is_sum]
    first: dict[str, dict[str, int]] = {}  # the first game's figures, by player and hand
    for row in (row for row in rows if row.labels == rows[0].labels):
        for name, figure in _figures(row).items():
            first.setdefault(name, {}).setdefault(row.hand, abs(figure))
    columns = [list(hands.values()) for hands in first.values()]
    rising = all(column == sorted(column) for column in columns)
    if rising and max(map(len, columns), default=0) >= MIN_HANDS:
        return rows[0].line
    points = {sum(_figures(row).values()) for row in rows}
    alike = layout.shape != "rows" and len(rows) > 1 and len(points) == 1
    return rows[0].line if alike and points.pop() >= MIN_GAME_POINTS else 0


def _doubt_of_games(entries: Sequence[Entry], layout: Layout) -> int:
    """Finds one table's rows or rounds that add up too unevenly to be games. 0 is none."""
    by_round = "round" in layout.single
    if not by_round and (layout.shape == "rows" or "game" in layout.single):
        return 0
    kept = [n for n, heading in enumerate(layout.labels) if heading.role != "round"]
    tables: dict[object, dict[object, list[Entry]]] = {}
    sums = 0
    for entry in entries[:ROWS_JUDGED]:
        sums += entry.is_sum and layout.shape != "rows"
        if not entry.is_sum:
            table = tables.setdefault((sums, entry.date, *(entry.labels[n] for n in kept)), {})
            table.setdefault(entry.labels if by_round else entry.line, []).append(entry)
    totalled = {above.line for above, entry in pairwise(entries[:ROWS_JUDGED]) if entry.is_sum}
    for parts in (list(table.values()) for table in tables.values() if len(table) >= MIN_HANDS):
        figures = [{n: v for row in part for n, v in _figures(row).items()} for part in parts]
        points = [abs(sum(each.values())) for each in figures]
        if len(set[str]().union(*figures)) == max(map(len, figures)) and (
            0 < 3 * min(points) <= max(points)
            or (len(set(points)) > 1 and parts[-1][-1].line in totalled)
        ):
            return parts[0][0].line
    return 0


_number = lru_cache(maxsize=4096)(whole_number)


def _figures(entry: Entry) -> dict[str, int]:
    return {name: n for name, text in entry.seats if (n := _number(text, "")) is not None}
