"""Reads past results, in any of their layouts. Pure."""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import UTC, date, tzinfo
from functools import cache

from games.rating_systems.order import NO_ROUND
from salad_league.core.i18n import gettext as _
from salad_league.core.text import name_key
from tournaments.spreadsheets.reading import games, hands, layouts, values
from tournaments.spreadsheets.reading.bots import without_bot_games
from tournaments.spreadsheets.reading.by_date import refuse_if_by_date
from tournaments.spreadsheets.reading.findings import (
    Choices,
    Findings,
    Progress,
    excerpt,
    unwatched,
)
from tournaments.spreadsheets.reading.games import FileGame, FileScore
from tournaments.spreadsheets.reading.header import body, find_header, with_every_column
from tournaments.spreadsheets.reading.headings import RESULT_ROLES, words_of
from tournaments.spreadsheets.reading.layouts import Entry, Layout
from tournaments.spreadsheets.reading.player_columns import settle_players

MAX_LABEL_LENGTH = 100
_ERROR = re.compile(r"#[A-Z/0]+[!?]")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def examine_results(
    data: bytes,
    choices: Choices,
    findings: Findings,
    progress: Progress = unwatched,
    zone: tzinfo | None = None,
) -> list[FileGame]:
    """Gives the games in the order in which a club numbers them, with times in `zone`.

    It goes on past bad rows, to find them all. The games stand only if the findings are clear.
    """
    if not (sheet := _read_entries(data, choices, findings, progress)):
        return []
    layout, entries = sheet
    del sheet
    entries = _fill_down(entries, layout, choices, findings)
    meaning = hands.meaning_of_rows(entries, layout, choices, findings) if entries else "games"
    if meaning != "games" and "hand" not in layout.single:
        entries = hands.as_hands(entries, layout)
    if layout.shape == "rows" and not layout.labels:
        asked = _("No column tells one game from another. Say which does, or else confirm this:")
        options = {"by-date": _("The rows with one date and time are one game")}
        findings.ask("games", asked, options, choices.games)
        if not choices.games:
            return []
    reader = _Reader(layout, choices, findings, zone)
    rows = reader.read(deque(entry for entry in entries if not entry.is_sum))
    sums = [entry for entry in entries if entry.is_sum]
    del entries  # they are most of the memory
    if meaning != "games":
        findings.layout = _("%(layout)s, hand by hand") % {"layout": findings.layout}
        found = hands.add_up(rows, sums, layout, choices, findings)
    else:
        found = games.gather(rows, findings) if layout.shape == "rows" else list(rows)
    found = games.oldest_first(found)
    found = games.checked(
        found if layout.labels else games.numbered(found), reader.spoiled, findings
    )
    if not found and not findings.problems:
        findings.refuse(0, _("The file has a header and no results."))
    return without_bot_games(found, findings)


def _read_entries(
    data: bytes, choices: Choices, findings: Findings, progress: Progress
) -> tuple[Layout, list[Entry]] | None:
    """Gives nothing until it is certain what each column holds."""
    findings.roles = RESULT_ROLES
    header = find_header(data, layouts.merit, choices, findings)
    if refuse_if_by_date(header, findings):
        return None
    header = with_every_column(header, choices, findings)
    if not (layout := layouts.lay_out(header, findings)):
        return None
    entries = list(layouts.entries(layout, body(header, layout.used, findings, progress)))
    if layout.shape == "columns":
        entries = settle_players(header, layout, entries, findings)
        hands.mark_totals(entries, findings)
    elif layout.shape == "pairs":
        entries = layouts.without_sums(entries, findings)
    if findings.doubts:
        return None
    findings.layout = _(layouts.LAYOUTS[layout.shape])
    return layout, entries


def _fill_down(
    entries: list[Entry], layout: Layout, choices: Choices, findings: Findings
) -> list[Entry]:
    """Fills in a date or label that is written once for several rows, if that is what it means."""
    rows = [entry for entry in entries if entry.seats and not entry.is_sum]
    dated = "date" in layout.single
    used = [n for n in range(len(layout.labels)) if any(row.labels[n] for row in rows)]
    gaps = [
        row
        for row in rows[1:]
        if (dated and not row.date) or ("" in row.labels and not all(row.labels[n] for n in used))
    ]
    # A later hand of a game has that game's date and label, beyond doubt.
    if gap := next((row for row in gaps if not row.hand or row.hand == rows[0].hand), None):
        asked = _("Line %(line)d leaves the game or the date blank. What does a blank mean?")
        options = {"above": _("The same as above"), "missing": _("It is missing")}
        if findings.ask("blanks", asked % {"line": gap.line}, options, choices.blanks) != "above":
            gaps = []
    above = None
    for index, entry in enumerate(entries if gaps else ()):
        if above and not entry.is_sum:
            labels = tuple(a or b for a, b in zip(entry.labels, above.labels, strict=True))
            time = entry.time or ("" if entry.date else above.time)
            entries[index] = entry._replace(labels=labels, date=entry.date or above.date, time=time)
        above = above if entry.is_sum else entries[index]
    return [entry for entry in entries if entry.seats]


@dataclass
class _Reader:
    layout: Layout
    choices: Choices
    findings: Findings
    zone: tzinfo | None
    spoiled: set[str] = field(default_factory=set)

    def read(self, entries: deque[Entry]) -> Iterator[FileGame]:
        """Yields each row's share of a game, and lets go of each entry as it does."""
        days, scores = self._values(entries)
        written = dict.fromkeys((entry.date, entry.time) for entry in entries)
        said = " ".join(h.text for h in self.layout.used if h.role in ("date", "time"))
        named_zone = UTC if {"utc", "gmt"} & set(words_of(said)) else None
        starts = values.read_starts(
            written, days, named_zone, self.zone, self.choices, self.findings
        )
        absent, last, fault_of = [], None, cache(_fault_of_name)
        while entries:
            entry = entries.popleft()
            line, rows, bad_seat = entry.line, [], ""
            for name, text in entry.seats:
                if (score := scores.get(text, 0)) is not None:
                    rows.append(FileScore(line, name, score))
                    if not bad_seat:
                        bad_seat = fault_of(name) if text in scores else values.bad_score(text)
            if len(rows) < len(entry.seats) and self.layout.shape != "columns" and not entry.hand:
                absent.append(line)
            if not rows:
                continue
            if (facts := (entry.labels, entry.date, entry.hand)) != last:  # rows of a game agree
                last, label, round_ = facts, self._label(entry), self._round(entry)
                bad_game = self._fault(entry, label, days)
            if bad_game or bad_seat:
                self.findings.refuse(line, bad_game or bad_seat)
                self.spoiled.add(label)
            else:
                if self.layout.parts:
                    rows = [replace(rows[0], score=sum(row.score for row in rows))]
                day, time = starts[entry.date, entry.time]
                yield FileGame(label, day, rows, time, round_, entry.hand)
        note = _("a player with no score is taken to be absent, and is left out of that game.")
        self.findings.note_lines(note, absent)

    def _values(self, entries: deque[Entry]) -> tuple[dict[str, date], dict[str, int | None]]:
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
        """Makes a label from its own row alone, so that it stays the same as the sheet grows."""
        # A program that holds numbers as floats writes game 7 as 7.0.
        parts = [re.sub(r"^([0-9]+)\.0$", r"\1", p) if p[-2:] == ".0" else p for p in entry.labels]
        parts = [name_key(part) if part.isdecimal() else part for part in parts]  # as ASCII digits
        if len(parts) == 1:
            return parts[0]
        return ", ".join(
            f"{heading.role} {part}" if part.isdecimal() and heading.role != "event" else part
            for heading, part in zip(self.layout.labels, parts, strict=True)
            if part
        )

    def _round(self, entry: Entry) -> int | None:
        """Takes the 2 from “2” or “Round 2”. A final has no number, and so comes last."""
        if "round" not in self.layout.single:
            return None
        text = entry.labels["event" in self.layout.single]
        found = re.fullmatch(r"(?:r[a-z]*|tour)?\W*([0-9]{1,5})(?:\.0)?", text.lower())
        return int(found[1]) if found and int(found[1]) < NO_ROUND else None

    def _fault(self, entry: Entry, label: str, days: dict[str, date]) -> str:
        if entry.labels and not label:
            return _("the game is missing.")
        if "hand" in self.layout.single and not entry.hand:
            return _("the hand is missing. If this row holds the totals, write Total there.")
        if len(label) > MAX_LABEL_LENGTH or _CONTROL.search(label):
            return _("a game's label can have %(most)d printable characters.") % {
                "most": MAX_LABEL_LENGTH
            }
        return "" if entry.date in days else values.bad_date(entry.date)


def _fault_of_name(name: str) -> str:
    if not name:
        return _("the player is missing.")
    if _ERROR.fullmatch(name):
        return _("“%(text)s” is a formula's error, and no name.") % {"text": excerpt(name)}
    return _("the name holds a control character.") if _CONTROL.search(name) else ""
