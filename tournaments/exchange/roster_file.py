"""Reads a roster: a column of names, first and last names, or a plain list. Pure."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from salad_league.core.i18n import gettext as _
from salad_league.core.tables.numbers import whole_number
from salad_league.core.tables.opening import open_tables
from salad_league.core.tables.rows import Row
from salad_league.core.text import name_key, tidy
from tournaments.exchange.reading.findings import Choices, Findings, Progress, excerpt, unwatched
from tournaments.exchange.reading.games import same_name
from tournaments.exchange.reading.header import Header, body, find_header, one_each, show_columns
from tournaments.exchange.reading.headings import LABEL_ROLES, ROSTER_ROLES, Heading
from tournaments.exchange.reading.layouts import without_spare_names

_TITLE = re.compile(r"\b(roster|members?|players|list|liste|club|league|membres|\d{4})\b|:$")
_ROWS_SAMPLED = 60
_BULLET = re.compile(r"^(?:[0-9]{1,4}[.)]|[-*•]) +")


@dataclass(frozen=True, slots=True)
class FileMember:
    line: int
    name: str
    nickname: str = ""
    email: str = ""
    phone: str = ""

    def __str__(self) -> str:
        return f"{self.name} ({self.nickname})" if self.nickname else self.name


def examine_roster(
    data: bytes, choices: Choices, findings: Findings, progress: Progress = unwatched
) -> list[FileMember]:
    """Each name once. They stand only if the findings are clear."""
    header = find_header(open_tables(data), _merit, choices, findings)
    rows = (
        _under(header, findings, progress) if header.merit else _listed(header, choices, findings)
    )
    members: dict[str, FileMember] = {}
    repeated = []
    for member in rows:
        first = members.setdefault(same_name(str(member)), member)
        if (first.email.lower(), first.phone) != (member.email.lower(), member.phone):
            problem = _(
                "%(name)s is on line %(line)d too, with other details. If these are two people, "
                "tell them apart in a column named “known as”."
            )
            findings.refuse(
                member.line, problem % {"name": excerpt(first.name), "line": first.line}
            )
        elif first is not member:
            repeated.append(member.line)
    note = _("a name that is in the file already counts once. Give a namesake a “known as”.")
    findings.note_lines(note, repeated)
    if not members and not findings.problems:
        findings.refuse(0, _("The file has a header and no names."))
    return list(members.values())


def looks_like_roster(data: bytes, choices: Choices) -> bool:
    """Names, and nothing that could be a game or a score."""
    header = find_header(open_tables(data), _merit, choices, Findings())
    rows = list(islice(header.table.rows(), _ROWS_SAMPLED))
    if header.merit:
        if any(h.role in (*LABEL_ROLES, "score") and h.weight >= 0 for h in header.headings):
            return False
        unknown = [heading.index for heading in header.headings if not heading.role]
        below = (row.cells for row in rows if row.line > header.row.line)
        doubtful = [cells[index] for cells in below for index in unknown if index < len(cells)]
        return all(whole_number(cell, "") is None for cell in doubtful)
    lines = [[cell for cell in row.cells if cell] for row in rows]
    lines = [cells[1:] if cells[0].isdecimal() else cells for cells in lines]
    # A title may hold a year, so the first line is not judged by its digits.
    names = (_BULLET.sub("", " ".join(cells)) for cells in lines[1:] or lines)
    return all(len(cells) in (1, 2) for cells in lines) and not re.search(r"\d", "".join(names))


def _merit(headings: list[Heading], below: Sequence[Row]) -> int:
    """Of “Members” over “Name”, the lower is the header."""
    roles = {heading.role for heading in headings if not heading.seat}
    lone = len(headings) == 1 and roles & {"first", "last"}
    if not ("player" in roles or {"first", "last"} <= roles or lone):
        return 0
    return 1 if len(headings) == 1 and name_key(headings[0].text).endswith("s") else 2


def _under(header: Header, findings: Findings, progress: Progress) -> Iterator[FileMember]:
    wanted = [heading for heading in header.headings if heading.role in ROSTER_ROLES]
    # Of two phone numbers the first will do, and the columns as shown say so.
    wanted = [
        replace(h, weight=h.weight * 10**4 - h.index) if h.role in ("email", "phone") else h
        for h in wanted
    ]
    columns = without_spare_names(one_each(wanted, header, findings))
    show_columns(header, list(columns.values()), findings)
    findings.layout = _("a row for each player")
    for line, cells in body(header, findings, progress):
        held = {role: tidy(cells[heading.index]) for role, heading in columns.items()}
        if name := tidy(" ".join(held.pop(role, "") for role in ("player", "first", "last"))):
            yield FileMember(line, name, **held)
        elif any(held.values()):
            findings.refuse(line, _("the name is missing."))


def _listed(header: Header, choices: Choices, findings: Findings) -> Iterator[FileMember]:
    findings.layout = _("a plain list of names")
    rows = [Row(line, [tidy(c) for c in cells if c]) for line, cells in header.table.rows()]
    if len(rows) > 1 and _may_be_title(rows):
        asked = _("Is the first line, “%(text)s”, a title or a player?")
        asked %= {"text": excerpt(" ".join(rows[0].cells))}
        options = {"title": _("A title"), "name": _("A player")}
        if findings.ask("first_line", asked, options, choices.first_line) == "title":
            del rows[0]
    if all(len(row.cells) > 1 and row.cells[0].isdecimal() for row in rows):
        rows = [Row(line, cells[1:]) for line, cells in rows]
    if any(len(row.cells) > 2 or "@" in "".join(row.cells[1:]) for row in rows):
        show_columns(header, header.headings, findings)
        problem = _(
            "The file has several columns and no header line that says which is the name. Add "
            'one, or say which it is (on the command line: --column "HEADING=player").'
        )
        findings.refuse(0, problem)
        return
    order = ""
    if parted := next((row for row in rows if len(row.cells) == 2), None):
        one, other = map(excerpt, parted.cells)
        options = {
            "last-first": f"{other} {one}",
            "first-last": f"{one} {other}",
            "whole": f"{one}, {other}",
        }
        asked = _("Line %(line)d has a name in two parts. How should it read?")
        order = findings.ask("names", asked % {"line": parted.line}, options, choices.names)
    bulleted = all(_BULLET.match(row.cells[0]) for row in rows)
    for line, cells in rows:
        cells[0] = _BULLET.sub("", cells[0]) if bulleted else cells[0]
        parts = cells[::-1] if order == "last-first" else cells
        yield FileMember(line, (", " if order == "whole" else " ").join(parts))


def _may_be_title(rows: Sequence[Row]) -> bool:
    stands_apart = rows[1].line > rows[0].line + 1 and rows[-1].line - rows[1].line == len(rows) - 2
    first, second = (bool(_TITLE.search(name_key(" ".join(row.cells)))) for row in rows[:2])
    return (stands_apart and len(rows) > 2) or (first and not second)
