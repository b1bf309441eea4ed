"""Finds the header: under any title, on whichever sheet, with whichever delimiter."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice

from salad_league.core.errors import Invalid
from salad_league.core.i18n import gettext as _
from salad_league.core.spreadsheets import dates
from salad_league.core.spreadsheets.numbers import whole_number
from salad_league.core.spreadsheets.opening import open_tables
from salad_league.core.spreadsheets.rows import NO_VALUE, Row, Table, TooLarge
from salad_league.core.text import name_key
from tournaments.spreadsheets.reading.findings import Choices, Column, Findings, Progress, excerpt
from tournaments.spreadsheets.reading.headings import ROLES, Heading, read_headings

ROWS_SEARCHED = 30
ROWS_SAMPLED = 30
SAMPLES_SHOWN = 3
ROWS_BETWEEN_REPORTS = 5000
_PEOPLE = "(?:members|players|names|membres|joueurs)"
_SUM = re.compile(
    r"(?:(?:grand |game |sub-?|sous-)?(?:totals?|totaux)|sums?|somme|average|moyenne)"
    rf"(?: (?:of |des )?(?:{_PEOPLE}|points|scores?))?\W*[0-9]*\W*(?:{_PEOPLE})?"
    rf"|[0-9]+ {_PEOPLE}(?: in all| in total| total| au total)?"
    rf"|(?:count|number of {_PEOPLE}|{_PEOPLE})\W+[0-9]+"
)

# How well a row's headings serve as the header, given the rows under it. 0 is not at all.
Judge = Callable[[list[Heading], Sequence[Row]], int]


@dataclass(frozen=True)
class Header:
    table: Table
    row: Row  # at line 0, if the file has no header
    headings: list[Heading]
    below: Sequence[Row]  # the first few
    merit: int = 0


def find_header(data: bytes, judge: Judge, choices: Choices, findings: Findings) -> Header:
    """Finds the header or, where no row has merit, the first row that spans the table."""
    tables = open_tables(data, choices.encoding)
    told = {name_key(text): role for text, role in choices.columns.items()}
    shown = [table for table in tables if not table.hidden or table.sheet == choices.sheet]
    found = [best for table in shown if (best := _best_of(table, judge, told))]
    hidden = ", ".join(table.sheet for table in tables if table not in shown)
    if hidden:
        note = _("Hidden sheets are not read: %(names)s. To read one, unhide it.")
        findings.notes.append(note % {"names": hidden})
    if not found:
        for table in shown:
            list(islice(table.rows(), ROWS_SEARCHED))  # raises whatever was passed over
        raise Invalid("no_rows", " ".join([_("The file is empty."), *findings.notes]))
    header = _choose_sheet(found, choices, findings)
    findings.form, findings.encoding = header.table.form, header.table.encoding
    return header


def with_every_column(header: Header, choices: Choices, findings: Findings) -> Header:
    """Adds the columns that have no heading, and the roles that were given by letter."""
    if not header.merit and not _heads_the_rest(header):
        header = Header(header.table, Row(0, []), [], [header.row, *header.below])
    filled = {index for row in header.below for index, cell in enumerate(row.cells) if cell}
    by_index = {index: Heading(index, "") for index in filled}
    by_index |= {heading.index: heading for heading in header.headings}
    told = {name_key(text): role for text, role in choices.columns.items()}
    for heading in header.headings:
        told.pop(name_key(heading.text), None)
    for index, heading in by_index.items():
        for key in (f"column {heading.letter}", heading.letter):
            if role := told.pop(key.lower(), ""):
                by_index[index] = heading.told(role)
    findings.notes += [_("No column is headed “%(name)s”.") % {"name": excerpt(t)} for t in told]
    return replace(header, headings=[by_index[index] for index in sorted(by_index)])


def cells_under(heading: Heading, below: Sequence[Row]) -> list[str]:
    """Returns the column's cells that hold anything, outside rows of sums."""
    return [
        row.cells[heading.index]
        for row in below
        if any(row.cells[heading.index :][:1]) and not is_sum(next(filter(None, row.cells)))
    ]


def show_columns(header: Header, used: Sequence[Heading], findings: Findings) -> None:
    roles = {heading.index: heading.role for heading in used}
    texts = Counter(name_key(heading.text) for heading in header.headings)
    findings.columns = [
        Column(
            h.letter,
            h.text,
            roles.get(h.index) or "ignore",
            h.text if h.text and texts[name_key(h.text)] == 1 else f"column {h.letter}",
            list(dict.fromkeys(map(excerpt, cells_under(h, header.below))))[:SAMPLES_SHOWN],
        )
        for h in header.headings
    ]


def one_each(headings: Sequence[Heading]) -> dict[str, Heading]:
    """Picks the column for each role: the one with the best claim, and then the first."""
    chosen: dict[str, Heading] = {}
    for heading in sorted(headings, key=lambda heading: -heading.weight):
        chosen.setdefault(heading.role, heading)
    if "player" in chosen and "last" in chosen:
        # “Name, Surname”. Beside a first and a last name, “Member” holds something else.
        chosen.setdefault("first", replace(chosen.pop("player"), role="first"))
    elif "player" in chosen:
        chosen.pop("first", None)
    return chosen


def ask_about_rivals(header: Header, chosen: dict[str, Heading], findings: Findings) -> None:
    """Asks wherever another column has as good a claim to a role as the one that was picked."""
    for role, first in chosen.items():
        rivals = [h for h in header.headings if (h.role, h.weight) == (role, first.weight)]
        if len(rivals) > 1:
            doubt = _("Several columns could be “%(role)s”. Keep one, and leave out the others.")
            findings.ask_about_columns(doubt % {"role": _(ROLES[role])}, rivals)


def body(
    header: Header, used: Sequence[Heading], findings: Findings, progress: Progress
) -> Iterator[tuple[Row, bool]]:
    """Yields the rows under the header, made long enough, and whether each is a row of sums."""
    width, sums, unheaded = header.headings[-1].index + 1, [], []
    read = [heading.index for heading in used]
    known = {*read, *(h.index for h in header.headings if h.text or h.is_told)}
    gaps = sorted(set(range(width)) - known)
    naming = [h.index for h in used if h.role in ("player", "first", "last")]
    marking = [h.index for h in used if h.role in ("hand", "game", "round", "table", "date")]
    for count, row in enumerate(header.table.rows()):
        if count % ROWS_BETWEEN_REPORTS == 0:
            progress("reading", row.line, max(row.line, header.table.lines))
        if row.line < header.row.line:
            continue
        cells, is_header = row.cells, row.cells == header.row.cells  # as on each printed page
        cut = len(cells) > header.row.width and _is_cut(cells, header)
        cells = cells + [""] * (width - len(cells)) if len(cells) < width else cells
        if not is_header and _holds_sums(cells, naming, marking):
            sums.append(row.line)
            yield Row(row.line, cells), True
        elif NO_VALUE in cells and (at := [h for h in used if cells[h.index] == NO_VALUE]):
            problem = _(
                "the formula in column %(letter)s was saved without its value. Open the workbook "
                "in a spreadsheet program and save it again, or leave that column out."
            )
            findings.refuse(row.line, problem % {"letter": at[0].letter})
        elif cut:
            problem = _(
                "there are more cells than the header has, so a name or a number may be cut in "
                "two. Put it in quotation marks, or give the last column a heading."
            )
            findings.refuse(row.line, problem)
        elif not is_header:
            if len(cells) > width or (gaps and any(cells[index] for index in gaps)):
                unheaded.append(row.line)
                aside = next(c for n, c in enumerate(cells) if c and n not in known)
            yield row if cells is row.cells else Row(row.line, cells), False
    findings.note_lines(_("a row of sums, which is left out."), sums)
    if unheaded:
        note = _("a cell with no heading above it, such as “%(text)s”, is left out.")
        findings.note_lines(note % {"text": excerpt(aside)}, unheaded)


@lru_cache(maxsize=4096)  # it is asked of a few cells in every row, and they repeat
def is_sum(text: str) -> bool:
    return len(text) < 60 and bool(_SUM.fullmatch(text.lower()))


def is_number(text: str) -> bool:
    return whole_number(text, "") is not None


def is_date(text: str) -> bool:
    """Recognises a date, but not a bare number, which is likelier a score than a count of days."""
    return not is_number(text) and bool(dates.readings(text))


def is_value(text: str) -> bool:
    """Tells whether it is a number, date, phone number or address, which no heading is."""
    return "@" in text or is_date(text) or bool(re.fullmatch(r"[\W\d]*\d\W*", text[:60]))


def _heads_the_rest(header: Header) -> bool:
    """Tells whether a row of no merit is a header all the same, in words that are not known."""
    if any(heading.is_told for heading in header.headings):
        return True
    if any(is_value(heading.text) for heading in header.headings):
        return False
    return any(
        heading.role or any(map(is_value, cells_under(heading, header.below)))
        for heading in header.headings
    )


def _is_cut(cells: list[str], header: Header) -> bool:
    """Tells whether a stray delimiter, not a note, may have pushed the row past the header."""
    end = header.row.width
    if not 0 < end < len(cells) or header.table.delimiter not in (",", ";") or not cells[end]:
        return False
    return is_value(cells[end]) or bool(cells[end - 1] and not is_value(cells[end - 1]))


def _holds_sums(cells: list[str], naming: list[int], marking: list[int]) -> bool:
    """Spots a row of sums by its first cell, its label or its whole name. Sum is also a surname."""
    first = 0 if cells[0] else next(index for index, cell in enumerate(cells) if cell)
    for index in marking if first in marking else (first, *marking):
        if is_sum(cells[index]) and index not in naming:
            return True
    if len(naming) == 1:
        return is_sum(cells[naming[0]])
    return is_sum(" ".join([cells[index] for index in naming if cells[index]]))


def _choose_sheet(found: list[Header], choices: Choices, findings: Findings) -> Header:
    sheets = {header.table.sheet: header for header in found if header.table.sheet}
    if choices.sheet and choices.sheet not in sheets:
        message = _("The file has no sheet named “%(name)s” with anything on it.")
        raise Invalid("no_sheet", message % {"name": excerpt(choices.sheet)})
    if len(sheets) < 2:
        return max(found, key=_rank)
    usable = [name for name, header in sheets.items() if header.merit]
    # With one likely sheet the question starts out answered, so that another can still be chosen.
    given = choices.sheet or (usable[0] if len(usable) == 1 else "")
    text = _("The workbook has several sheets. Which is to be read?")
    return sheets[findings.ask("sheet", text, {n: n for n in (*usable, *sheets)}, given)]


def _best_of(table: Table, judge: Judge, told: dict[str, str]) -> Header | None:
    rows: list[Row] = []
    try:
        for row in islice(table.rows(), ROWS_SEARCHED + ROWS_SAMPLED):
            rows.append(row)
    except Invalid as refusal:  # perhaps only under this delimiter; if not, it is met again
        if isinstance(refusal, TooLarge) or table.sheet:
            raise
    candidates = []
    for index, row in enumerate(rows[:ROWS_SEARCHED]):
        headings, below = read_headings(row.cells, told), rows[index + 1 :][:ROWS_SAMPLED]
        candidates.append(Header(table, row, headings, below, judge(headings, below)))
    if not candidates or (best := max(candidates, key=_rank)).merit:
        return best if candidates else None
    widest = max(len(header.headings) for header in candidates)
    return next(header for header in candidates if 2 * len(header.headings) > widest)


def _rank(header: Header) -> tuple[int, int, int]:
    known = sum(bool(heading.role) for heading in header.headings)
    return header.merit, known, len(header.headings)
