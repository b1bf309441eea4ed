"""Finds the header: under any title, on whichever sheet, with whichever delimiter."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from salad_league.core.errors import Invalid
from salad_league.core.i18n import gettext as _
from salad_league.core.tables import dates
from salad_league.core.tables.rows import Row, Table, TooLarge
from salad_league.core.text import name_key
from tournaments.exchange.reading.findings import Choices, Column, Findings, Progress, excerpt
from tournaments.exchange.reading.headings import ROLES, Heading, read_headings

ROWS_SEARCHED = 30
ROWS_BETWEEN_REPORTS = 5000
_SUMS = {
    *("total", "totals", "grand total", "game total", "subtotal", "sum", "sums", "average"),
    *("totaux", "sous-total", "somme", "moyenne"),
}

# How well a row's headings serve as the header, given the rows under it. 0 is not at all.
Judge = Callable[[list[Heading], Sequence[Row]], int]


@dataclass(frozen=True)
class Header:
    table: Table
    row: Row
    headings: list[Heading]
    merit: int


def find_header(
    tables: Sequence[Table], judge: Judge, choices: Choices, findings: Findings
) -> Header:
    """With no merit, it is only the row that looks most like one."""
    found = [best for table in tables if (best := _best_of(table, judge, choices))]
    if not found:
        for table in tables:
            list(islice(table.rows(), ROWS_SEARCHED))  # raises whatever was passed over
        raise Invalid("no_rows", _("The file is empty."))
    sheets = {header.table.sheet: header for header in found if header.table.sheet}
    if choices.sheet and choices.sheet not in sheets:
        message = _("The file has no sheet named “%(name)s” with anything on it.")
        raise Invalid("no_sheet", message % {"name": excerpt(choices.sheet)})
    usable = [name for name, header in sheets.items() if header.merit or name == choices.sheet]
    if len(offered := usable or list(sheets)) > 1 or choices.sheet:
        text = _("The workbook has several sheets that could be meant. Which is to be read?")
        header = sheets[findings.ask("sheet", text, {n: n for n in offered}, choices.sheet)]
    else:
        header = max(found, key=_rank)
    findings.form = header.table.form
    return header


def one_each(headings: list[Heading], header: Header, findings: Findings) -> dict[str, Heading]:
    """The column for each role. Two with an equal claim are refused."""
    chosen: dict[str, Heading] = {}
    for heading in sorted(headings, key=lambda heading: -heading.weight):
        first = chosen.setdefault(heading.role, heading)
        if first is not heading and first.weight == heading.weight:
            problem = _(
                "the columns “%(one)s” and “%(other)s” could both be “%(role)s”. Rename one, or "
                'leave it out (on the command line: --column "%(other)s=ignore").'
            )
            names = {"one": excerpt(first.text), "other": excerpt(heading.text)}
            findings.refuse(header.row.line, problem % {**names, "role": _(ROLES[heading.role])})
    return chosen


def with_french_surname(headings: list[Heading]) -> list[Heading]:
    """“Nom” is the whole name, but beside “Prénom” it is the last."""
    roles = {heading.role for heading in headings}
    if "first" not in roles or "last" in roles:
        return headings
    return [replace(h, role="last") if name_key(h.text) == "nom" else h for h in headings]


def show_columns(header: Header, used: Sequence[Heading], findings: Findings) -> None:
    roles = {heading.index: heading.role for heading in used}
    findings.columns = [
        Column(heading.letter, heading.text, roles.get(heading.index) or "ignore")
        for heading in header.headings
    ]


def body(header: Header, findings: Findings, progress: Progress) -> Iterator[Row]:
    """The rows under the header, each at least as long as it."""
    width, sums, unheaded = len(header.row.cells), [], []
    gaps = sorted(set(range(width)) - {heading.index for heading in header.headings})
    naming = [h.index for h in header.headings if h.role in ("player", "first", "last")]
    for count, row in enumerate(header.table.rows()):
        if count % ROWS_BETWEEN_REPORTS == 0:
            progress("reading", row.line, max(row.line, header.table.lines))
        if row.line <= header.row.line or row.cells == header.row.cells:  # as on each printed page
            continue
        if _holds_sums(row.cells, naming):
            sums.append(row.line)
            continue
        if len(row.cells) > width and header.table.delimiter in (",", ";"):
            problem = _(
                "there are more cells than the header has. Is a name or a number cut in two?"
            )
            findings.refuse(row.line, problem)
        elif len(row.cells) > width or any(row.cells[n] for n in gaps if n < len(row.cells)):
            unheaded.append(row.line)
        row.cells.extend([""] * (width - len(row.cells)))
        yield row
    findings.note_lines(_("a row of sums, which is left out."), sums)
    findings.note_lines(_("a cell with no heading above it is left out."), unheaded)


def is_sum(text: str) -> bool:
    return text.rstrip(":").strip().lower() in _SUMS


def _holds_sums(cells: list[str], naming: list[int]) -> bool:
    """By its first cell or its whole name. Sum is also a surname."""
    first = next(index for index, cell in enumerate(cells) if cell)
    name = " ".join([cells[index] for index in naming if index < len(cells) and cells[index]])
    return is_sum(name) or (first not in naming and is_sum(cells[first]))


def _best_of(table: Table, judge: Judge, choices: Choices) -> Header | None:
    rows: list[Row] = []
    try:
        for row in islice(table.rows(), ROWS_SEARCHED):
            rows.append(row)
    except Invalid as refusal:  # perhaps only under this delimiter; if not, it is met again
        if isinstance(refusal, TooLarge) or table.sheet:
            raise
    candidates = []
    for index, row in enumerate(rows):
        headings = with_french_surname(read_headings(row.cells, choices.columns))
        headings = _with_corner(headings, rows[index + 1 :])
        candidates.append(Header(table, row, headings, judge(headings, rows[index + 1 :])))
    return max(candidates, key=_rank, default=None)


def _with_corner(headings: list[Heading], below: Sequence[Row]) -> list[Heading]:
    """With names across the top and dates down the side, the corner is often left empty."""
    if not headings or headings[0].index == 0 or any(h.role for h in headings):
        return headings
    side = [cell for row in below[:3] if (cell := row.cells[headings[0].index - 1 :][:1])]
    if side and all(dates.readings(text) and not text.isdecimal() for [text] in side):
        return [Heading(headings[0].index - 1, _("(no heading)"), "date"), *headings]
    return headings


def _rank(header: Header) -> tuple[int, int, int]:
    known = sum(bool(heading.role) for heading in header.headings)
    return header.merit, known, len(header.headings)
