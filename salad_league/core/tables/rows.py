"""What every kind of file is read into, and how much of it."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from salad_league.core.errors import Invalid
from salad_league.core.i18n import gettext as _
from salad_league.core.i18n import grouped

MEGABYTE = 1024 * 1024
LARGEST_FILE = 100 * MEGABYTE
LARGEST_UNPACKED = 500 * MEGABYTE
MOST_ROWS = 1_048_576  # all that a sheet in Excel can hold
MOST_COLUMNS = 5_000
MOST_CELLS = 50_000_000
MOST_SHEETS = 200
LAST_LINE = 3 * MOST_ROWS  # blank ones too

_UNSEEN = " \t\r\n\xa0\u200b\u200e\u200f\u202f\u2060\u3000\ufeff"
_RULE = re.compile(r"[-=_*~]{3,}|```\w*")  # drawn across a list, or around pasted text


class TooLarge(Invalid):
    status = 413

    def __init__(self, message: str) -> None:
        super().__init__("too_large", message)


class Row(NamedTuple):
    line: int  # in the file, from 1
    cells: list[str]  # stripped, up to the last that holds anything


@dataclass(frozen=True)
class Table:
    """A workbook's sheet, or a text file as parted by one delimiter."""

    form: str  # for people
    rows: Callable[[], Iterator[Row]]  # from the top each time, without the blank ones
    lines: int = 0  # about how many, if that is known
    sheet: str = ""
    delimiter: str = ""


def bad_line(line: int, problem: str) -> Invalid:
    message = _("Line %(line)d: %(problem)s") % {"line": line, "problem": problem}
    return Invalid("bad_row", message, line=line)


def check_size(size: int) -> None:
    if size > LARGEST_FILE:
        message = _("The file is larger than %(most)d MB. Split it.")
        raise TooLarge(message % {"most": LARGEST_FILE // MEGABYTE})


def too_many_rows() -> TooLarge:
    message = _("The file has more than %(most)s rows. Split it.")
    return TooLarge(message % {"most": grouped(MOST_ROWS)})


def filled_rows(records: Iterable[tuple[int, list[str]]]) -> Iterator[Row]:
    rows = seen = 0
    for line, record in records:
        if (seen := seen + len(record)) > MOST_CELLS:
            message = _("The file has more than %(most)s cells. Split it.")
            raise TooLarge(message % {"most": grouped(MOST_CELLS)})
        cells = [cell.strip(_UNSEEN) for cell in record]
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > MOST_COLUMNS:
            message = _("Line %(line)d has more than %(most)s columns.")
            raise TooLarge(message % {"line": line, "most": grouped(MOST_COLUMNS)})
        rows += bool(cells)
        if rows > MOST_ROWS or line > LAST_LINE:
            raise too_many_rows()
        if cells and not (len(cells) == 1 and _RULE.fullmatch(cells[0])):
            yield Row(line, cells)
