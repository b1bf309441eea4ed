"""Reads past results, in any of their layouts. Pure."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date

from salad_league.core.i18n import gettext as _
from salad_league.core.tables.opening import open_tables
from tournaments.exchange.reading import games, layouts, values
from tournaments.exchange.reading.bots import without_bot_games
from tournaments.exchange.reading.by_date import refuse_if_by_date
from tournaments.exchange.reading.findings import Choices, Findings, Progress, unwatched
from tournaments.exchange.reading.games import FileGame, FileScore
from tournaments.exchange.reading.header import body, find_header, show_columns
from tournaments.exchange.reading.layouts import Entry, Layout
from tournaments.exchange.reading.player_columns import player_entries

LONGEST_LABEL = 100
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def examine_results(
    data: bytes, choices: Choices, findings: Findings, progress: Progress = unwatched
) -> list[FileGame]:
    """Goes on past bad rows, to find them all. The games stand only if the findings are clear."""
    header = find_header(open_tables(data), layouts.merit, choices, findings)
    if refuse_if_by_date(header, findings):
        return []
    if not header.merit:
        show_columns(header, header.headings, findings)
        problem = _(
            "The file has no header line with columns such as game, date, player and score. Add "
            'one, or say what each column holds (on the command line: --column "HEADING=score").'
        )
        findings.refuse(0, problem)
        return []
    layout = layouts.lay_out(header, findings)
    findings.layout = _(layouts.LAYOUTS[layout.shape])
    show_columns(header, layout.used, findings)
    if findings.problems:
        return []
    lines = body(header, findings, progress)
    if layout.shape == "columns":
        entries = player_entries(header, layout, lines, findings)
        show_columns(header, layout.used, findings)
    else:
        entries = list(layouts.entries(layout, lines))
    if layout.shape == "pairs":
        entries = layouts.without_sums(entries, findings)
    reader = _Reader(layout, choices, findings)
    rows = reader.read(_fill_down(entries, layout, choices, findings))
    if layout.shape == "rows":
        found = games.gather(rows, findings)
    else:
        found = list(rows) if layout.labels else games.numbered(rows)
    found = games.checked(found, reader.spoiled, findings)
    if not found and not findings.problems:
        findings.refuse(0, _("The file has a header and no results."))
    return without_bot_games(found, findings)


def _fill_down(
    entries: list[Entry], layout: Layout, choices: Choices, findings: Findings
) -> list[Entry]:
    """People write a date once for the night, or merge its cells. They also forget one."""
    dated = "date" in layout.single
    used = [n for n in range(len(layout.labels)) if any(entry.labels[n] for entry in entries)]
    gaps = (e for e in entries[1:] if (dated and not e.date) or not all(e.labels[n] for n in used))
    if (gap := next((entry for entry in gaps if entry.seats), None)) is None:
        return entries
    asked = _("Line %(line)d leaves the game or the date blank. What does a blank mean?")
    options = {"above": _("The same as above"), "missing": _("It is missing")}
    if findings.ask("blanks", asked % {"line": gap.line}, options, choices.blanks) == "above":
        for index in range(1, len(entries)):
            above, entry = entries[index - 1], entries[index]
            labels = tuple(a or b for a, b in zip(entry.labels, above.labels, strict=True))
            entries[index] = entry._replace(labels=labels, date=entry.date or above.date)
    return entries


@dataclass
class _Reader:
    layout: Layout
    choices: Choices
    findings: Findings
    spoiled: set[str] = field(default_factory=set)

    def read(self, entries: list[Entry]) -> Iterator[FileGame]:
        """Each row's share of a game."""
        entries = [entry for entry in entries if entry.seats]
        days, scores = self._values(entries)
        absent = []
        for entry in entries:
            seats = [seat for seat in entry.seats if scores.get(seat[1], 0) is not None]
            if len(seats) < len(entry.seats) and self.layout.shape != "columns":
                absent.append(entry.line)
            if not seats:
                continue
            label = self._label(entry)
            if problem := self._fault(entry, label, seats, days, scores):
                self.findings.refuse(entry.line, problem)
                self.spoiled.add(label)
            else:
                rows = [FileScore(entry.line, name, scores[text] or 0) for name, text in seats]
                yield FileGame(label, days[entry.date], rows)
        note = _("a player with no score is taken to be absent, and is left out of that game.")
        self.findings.note_lines(note, absent)

    def _values(self, entries: list[Entry]) -> tuple[dict[str, date], dict[str, int | None]]:
        dates: dict[str, int] = {}
        scores: dict[str, int] = {}
        for entry in entries:
            dates.setdefault(entry.date, entry.line)
            for _name, score in entry.seats:
                scores.setdefault(score, entry.line)
        if "date" in self.layout.single:
            days = values.read_dates(dates, self.choices, self.findings)
        else:
            days = {"": values.ask_for_date(self.choices, self.findings)}
        return days, values.read_scores(scores, self.choices, self.findings)

    def _label(self, entry: Entry) -> str:
        """From its own row alone, so that it stays the same as the sheet grows."""
        # A program that holds numbers as floats writes game 7 as 7.0.
        parts = [re.sub(r"^([0-9]+)\.0$", r"\1", p) if p[-2:] == ".0" else p for p in entry.labels]
        if len(parts) == 1:
            return parts[0]
        return ", ".join(
            f"{heading.role} {part}" if part.isdecimal() and heading.role != "event" else part
            for heading, part in zip(self.layout.labels, parts, strict=True)
            if part
        )

    def _fault(
        self,
        entry: Entry,
        label: str,
        seats: list[tuple[str, str]],
        days: dict[str, date],
        scores: dict[str, int | None],
    ) -> str:
        if entry.labels and not label:
            return _("the game is missing.")
        if len(label) > LONGEST_LABEL or _CONTROL.search(label):
            return _("a game's label can have %(most)d printable characters.") % {
                "most": LONGEST_LABEL
            }
        if entry.date not in days:
            return values.bad_date(entry.date)
        for name, score in seats:
            if score not in scores:
                return values.bad_score(score)
            if not name:
                return _("the player is missing.")
            if _CONTROL.search(name):
                return _("the name holds a control character.")
        return ""
