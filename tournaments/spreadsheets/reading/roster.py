"""Reads a roster: a column of names, first and last names, or a plain list. Pure."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from salad_league.core.i18n import gettext as _
from salad_league.core.spreadsheets.rows import NO_VALUE, Row
from salad_league.core.text import name_key, tidy
from tournaments.spreadsheets.reading.findings import (
    Choices,
    Findings,
    Progress,
    excerpt,
    unwatched,
)
from tournaments.spreadsheets.reading.header import (
    Header,
    ask_about_rivals,
    body,
    cells_under,
    find_header,
    is_date,
    is_number,
    is_sum,
    is_value,
    one_each,
    show_columns,
    with_every_column,
)
from tournaments.spreadsheets.reading.headings import LABEL_ROLES, NAME_ROLES, ROSTER_ROLES, Heading

_TITLE = re.compile(r"\b(roster|members?|players|list|liste|club|league|membres|\d{4})\b|:$")
_REMARK = re.compile(r".*: .*|(\S+ ){7}.*")  # such as “Updated: March 2024”
_CONTACTS = {
    "email": re.compile(r"[^\s@<>()\[\],;:/]+@[^\s@<>()\[\],;:/]*[^\W_]"),
    "phone": re.compile(r"\+?\(?[0-9](?:[ ().-]{0,3}[0-9]){2,}(?: ?x ?[0-9]+)?"),
}
_NOTHING = re.compile(r"\W*|n/?a|s/?o|x|0|nil|none|unknown|tb[ad]|aucune?|(no|pas d[e'])[\w -]*")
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
    """Reads each name once. They stand only if the findings are clear."""
    findings.roles = ROSTER_ROLES
    header = find_header(data, _merit, choices, findings)
    if header.merit or choices.columns or not _is_list([header.row, *header.below]):
        rows = _under(with_every_column(header, choices, findings), choices, findings, progress)
    else:
        rows = _listed(header, choices, findings)
    members: dict[str, FileMember] = {}
    repeated = []
    for member in _without_remarks(list(rows), findings):
        first = members.setdefault(name_key(str(member)), member)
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
    if not members and findings.is_clear:
        findings.refuse(0, _("The file has a header and no names."))
    return list(members.values())


def looks_like_roster(data: bytes, choices: Choices) -> bool:
    """Tells whether a file holds names, and nothing that could be a game or a score."""
    header = find_header(data, _merit, choices, Findings())
    if header.merit:
        if any(h.role in (*LABEL_ROLES, "score") and h.weight >= 0 for h in header.headings):
            return False
        unknown = [heading for heading in header.headings if heading.role in ("", "part")]
        return not any(is_number(cell) for h in unknown for cell in cells_under(h, header.below))
    rows = header.below or [header.row]  # a title may hold a year
    names = (_BULLET.sub("", " ".join(_parts(row))) for row in rows)
    return _is_list([header.row, *rows]) and not re.search(r"\d", "".join(names))


def _merit(headings: list[Heading], below: Sequence[Row]) -> int:
    """Scores a row as the header. Of “Members” over “Name”, the lower wins."""
    roles = {heading.role for heading in headings if not heading.seat.isdecimal()}
    lone = len(headings) == 1 and roles & {"first", "last"}
    if not ("player" in roles or {"first", "last"} <= roles or lone):
        return 0
    return 1 if len(headings) == 1 and name_key(headings[0].text).endswith("s") else 2


def _parts(row: Row) -> list[str]:
    """Gives the cells of a line in a list, without its number."""
    cells = [tidy(cell).rstrip(",;") or cell for cell in row.cells if cell]
    return cells[1:] if len(cells) > 1 and cells[0].isdecimal() else cells


def _is_list(rows: Sequence[Row]) -> bool:
    """Tells whether each line is just a name, whole or in two parts."""
    lines = [parts for parts in map(_parts, rows) if not is_sum(parts[0])]
    return all(len(parts) == 1 or (len(parts) == 2 and not is_value(parts[1])) for parts in lines)


def _under(
    header: Header, choices: Choices, findings: Findings, progress: Progress
) -> Iterator[FileMember]:
    names = one_each([heading for heading in header.headings if heading.role in NAME_ROLES])
    contacts = [heading for heading in header.headings if heading.role in _CONTACTS]
    contacts.sort(key=lambda heading: -heading.weight)
    show_columns(header, used := [*names.values(), *contacts], findings)
    _ask_about_columns(header, names, contacts, findings)
    if findings.doubts:
        return
    findings.layout = _("a row for each player")
    rows = [row for row, holds_sums in body(header, used, findings, progress) if not holds_sums]
    if not header.row.line and rows and not any(map(is_value, rows[0].cells)):
        rows = _without_title(rows, choices, findings)
    doubtful: list[tuple[int, str]] = []
    for line, cells, _width in rows:
        held = {role: tidy(cells[heading.index]) for role, heading in names.items()}
        for heading in contacts:  # of two phone numbers, the first will do
            if not held.get(heading.role):
                held[heading.role] = _contact(heading.role, cells[heading.index], line, doubtful)
        if name := tidy(" ".join(held.pop(role, "") for role in ("player", "first", "last"))):
            yield FileMember(line, name, **held)
        elif any(held.values()):
            findings.refuse(line, _("the name is missing."))
    findings.note_each(doubtful)


def _ask_about_columns(
    header: Header, names: dict[str, Heading], contacts: list[Heading], findings: Findings
) -> None:
    unknown = [heading for heading in header.headings if not heading.role]
    if not names.keys() - {"nickname"}:
        findings.ask_about_columns(_("No heading shows which column holds the names."), unknown)
        return
    ask_about_rivals(header, names, findings)
    for role in sorted(_CONTACTS.keys() - {heading.role for heading in contacts}):
        for heading in unknown:
            cells = [cell for cell in cells_under(heading, header.below) if not is_date(cell)]
            found = (_CONTACTS[role].match(cell[:300]) for cell in cells)
            if 2 * sum(len(each[0]) > 6 for each in found if each) > len(cells):
                doubt = _("The column “%(name)s” may hold contact details.")
                findings.ask_about_columns(
                    doubt % {"name": heading.text or heading.letter}, [heading]
                )


def _contact(role: str, cell: str, line: int, doubtful: list[tuple[int, str]]) -> str:
    """Takes the first address or number from a cell, and notes one that holds anything else."""
    text = tidy(cell[:300])
    if role == "phone":
        text = re.sub(r",? ?(?:ext|poste)\.? ?(?=[0-9])", " x", name_key(text)).lstrip("'")
    if _NOTHING.fullmatch(name_key(text)):
        return ""
    first = found[0] if (found := _CONTACTS[role].search(text)) else ""
    if not first:
        doubtful.append((line, not_a_contact(role, cell)))
    elif first != text:
        note = _("of “%(text)s”, only “%(kept)s” is kept.")
        doubtful.append((line, note % {"text": excerpt(cell), "kept": excerpt(first)}))
    return first


def not_a_contact(role: str, text: str) -> str:
    if role == "email":
        return _("“%(text)s” is no email address, and is left out.") % {"text": excerpt(text)}
    return _("“%(text)s” is no phone number, and is left out.") % {"text": excerpt(text)}


def _without_remarks(members: list[FileMember], findings: Findings) -> list[FileMember]:
    """Leaves out a count of the members, and remarks at the foot of the list."""
    lines = [member.line for member in members if is_sum(member.name)]
    members = [member for member in members if not is_sum(member.name)]
    while len(members) > 1 and _REMARK.fullmatch(str(members[-1])[:300]):
        if members[-1].email or members[-1].phone:
            break
        lines.append(members.pop().line)
    findings.note_lines(_("a remark or a count, which is left out."), lines)
    return members


def _without_title(rows: list[Row], choices: Choices, findings: Findings) -> list[Row]:
    asked = _("Is the first line, “%(text)s”, a title or a player?")
    asked %= {"text": excerpt(" ".join(rows[0].cells))}
    options = {"title": _("A title"), "name": _("A player")}
    is_title = findings.ask("first_line", asked, options, choices.first_line) == "title"
    return rows[1:] if is_title else rows


def _listed(header: Header, choices: Choices, findings: Findings) -> Iterator[FileMember]:
    findings.layout = _("a plain list of names")
    rows = [Row(row.line, _parts(row)) for row in header.table.rows()]
    above = list(takewhile(lambda row: _REMARK.fullmatch(row.cells[0][:300]), rows))
    findings.note_lines(_("a remark or a count, which is left out."), [row.line for row in above])
    del rows[: len(above)]
    if len(rows) > 1 and _may_be_title(rows):
        rows = _without_title(rows, choices, findings)
    rows = [Row(row.line, row.cells[:1]) if is_sum(row.cells[0]) else row for row in rows]
    for row in rows:
        if NO_VALUE in row.cells or not _is_list([row]):
            problem = _("this is not just a name. Add a header line that says what each column is.")
            findings.refuse(row.line, problem)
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
    bulleted = 2 * sum(bool(_BULLET.match(row.cells[0])) for row in rows) > len(rows)
    for line, cells, _width in rows:
        cells[0] = _BULLET.sub("", cells[0]) if bulleted else cells[0]
        parts = cells[::-1] if order == "last-first" else cells
        yield FileMember(line, (", " if order == "whole" else " ").join(parts))


def _may_be_title(rows: Sequence[Row]) -> bool:
    stands_apart = rows[1].line > rows[0].line + 1 and rows[-1].line - rows[1].line == len(rows) - 2
    first, second = (bool(_TITLE.search(name_key(" ".join(row.cells)))) for row in rows[:2])
    return (stands_apart and len(rows) > 2) or (first and not second)
