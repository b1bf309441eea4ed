"""Defines the tables that every kind of file is read into, and the limits on their size."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from salad_league.core.errors import Invalid
from salad_league.core.i18n import gettext as _
from salad_league.core.i18n import grouped

MEGABYTE = 1024 * 1024
MAX_FILE_SIZE = 100 * MEGABYTE
MAX_UNPACKED_SIZE = 500 * MEGABYTE
MAX_ROWS = 1_048_576  # all that a sheet in Excel can hold
MAX_COLUMNS = 5_000
MAX_CELLS = 50_000_000
MAX_SHEETS = 200
LAST_LINE = 3 * MAX_ROWS  # blank ones too
LAST_COLUMN = 16_384  # blank ones too: all that a sheet in Excel can hold
MAX_LINE_LENGTH = MEGABYTE
NO_VALUE = "#FORMULA!"  # stands for a formula that was saved without its value

_UNSEEN = " \t\r\n\xa0\u200b\u200e\u200f\u202f\u2060\u3000\ufeff"
# A line drawn across a table, a fence around pasted text, or Excel's hint of the delimiter.
_RULE = re.compile(r"[-–—=_*~:+]+|```\w*|sep=.?")


class TooLarge(Invalid):
    status = 413

    def __init__(self, message: str) -> None:
        super().__init__("too_large", message)


class Row(NamedTuple):
    line: int  # in the file, from 1
    cells: list[str]  # stripped, up to the last that holds anything
    width: int = 0  # with the empty cells at its end


@dataclass(frozen=True)
class Table:
    """Holds a workbook's sheet, or a text file as split by one delimiter."""

    form: str  # for people
    rows: Callable[[], Iterator[Row]]  # from the top each time, without the blank ones
    lines: int = 0  # about how many, if that is known
    sheet: str = ""
    delimiter: str = ""
    encoding: str = ""
    hidden: bool = False


def bad_line(line: int, problem: str) -> Invalid:
    message = _("Line %(line)d: %(problem)s") % {"line": line, "problem": problem}
    return Invalid("bad_row", message, line=line)


def check_size(size: int) -> None:
    if size > MAX_FILE_SIZE:
        message = _("The file is larger than %(most)d MB. Split it.")
        raise TooLarge(message % {"most": MAX_FILE_SIZE // MEGABYTE})


def too_many_rows() -> TooLarge:
    message = _("The file has more than %(most)s rows. Split it.")
    return TooLarge(message % {"most": grouped(MAX_ROWS)})


def too_many_cells() -> TooLarge:
    message = _("The file has more than %(most)s cells. Split it.")
    return TooLarge(message % {"most": grouped(MAX_CELLS)})


def filled_rows(records: Iterable[tuple[int, list[str]]]) -> Iterator[Row]:
    rows = seen = 0
    for line, record in records:
        if (seen := seen + (width := len(record))) > MAX_CELLS:
            raise too_many_cells()
        if width > MAX_COLUMNS and (width > LAST_COLUMN or any(record[MAX_COLUMNS:])):
            message = _("Line %(line)d has more than %(most)s columns.")
            raise TooLarge(message % {"line": line, "most": grouped(MAX_COLUMNS)})
        cells = [cell.strip(_UNSEEN) for cell in record] if any(record) else []
        while cells and not cells[-1]:
            cells.pop()
        rows += bool(cells)
        if rows > MAX_ROWS or line > LAST_LINE:
            raise too_many_rows()
        if cells and not _RULE.fullmatch("".join(cells)):
            yield Row(line, cells, width)
