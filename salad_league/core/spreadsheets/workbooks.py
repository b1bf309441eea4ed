"""Reads xlsx files with openpyxl, through defusedxml, once their size is known to be sane.

calamine is faster, but holds a sheet as a full grid: two cells far apart in 5 kB take a gigabyte.
"""

import io
import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from datetime import date, datetime, time
from functools import cache, lru_cache, partial
from itertools import accumulate, islice
from typing import Any, NamedTuple

from salad_league.core.errors import Invalid, Refusal
from salad_league.core.i18n import gettext as _
from salad_league.core.i18n import grouped
from salad_league.core.spreadsheets import rows as limits
from salad_league.core.spreadsheets.numbers import whole_number
from salad_league.core.spreadsheets.rows import (
    MEGABYTE,
    Row,
    Table,
    TooLarge,
    filled_rows,
    too_many_rows,
)

MAX_PARTS = 5000
# Real sheets pack to between a fifth and a thirtieth of their size.
TIGHTEST_PACKING = 100
ALWAYS_UNPACKED = 10 * MEGABYTE
# openpyxl lets go of rows and strings one by one, and holds all other XML in memory.
MAX_TAGS_HELD = 1_000_000
_LETS_GO = re.compile(rb"</(?:\w+:)?(?:row|si)>|<(?:\w+:)?row ")
# In the mode that lets go of rows, openpyxl reports neither of these.
_MERGED = re.compile(rb"""<(?:\w+:)?mergeCell ref=["']([A-Z]+[0-9]+:[A-Z]+[0-9]+)""")
_UNCALCULATED = re.compile(
    rb"<(?:\w+:)?c ([^<>]*)>\s*<(?:\w+:)?f\b[^<>]*>(?:[^<]*</(?:\w+:)?f>)?\s*"
    rb"(?:<(?:\w+:)?v ?/>|<(?:\w+:)?v></(?:\w+:)?v>)?\s*</(?:\w+:)?c>"
)
_OVERLAP = 20_000  # bytes: more than the longest formula


class _Marks(NamedTuple):
    """Holds what a sheet's values do not show, by row. Columns count from 0."""

    merged: dict[int, set[tuple[int, int, int]]]  # the first and last column, and the last row
    uncalculated: dict[int, set[int]]


def workbook_tables(data: bytes) -> list[Table]:
    from openpyxl import load_workbook  # here, or every command would wait for it to load

    with _damage_refused():
        _check_packing(data)
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        sheets: list[Any] = book.worksheets
        if len(sheets) > limits.MAX_SHEETS:
            message = _("The workbook has more than %(most)d sheets.")
            raise TooLarge(message % {"most": limits.MAX_SHEETS})
        form = _("the workbook's sheet “%(name)s”")
        return [
            Table(
                form % {"name": sheet.title},
                partial(_rows, sheet, cache(partial(_scan, sheet))),
                sheet.max_row or 0,
                sheet.title,
                hidden=sheet.sheet_state != "visible",
            )
            for sheet in sheets
        ]


@contextmanager
def _damage_refused() -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except Exception:  # zipfile and openpyxl answer damage with errors of every kind
        message = _("This is not an xlsx workbook, or it is damaged. Save it again as xlsx or CSV.")
        raise Invalid("bad_workbook", message) from None


def _check_packing(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if len(parts) > MAX_PARTS:
            message = _("The workbook has more than %(most)s parts. Save the sheet as CSV.")
            raise TooLarge(message % {"most": grouped(MAX_PARTS)})
        _check_unpacked(sum(part.file_size for part in parts), len(data))
        for size in accumulate(size for part in parts for size in _unpack(archive, part)):
            _check_unpacked(size, len(data))


def _check_unpacked(size: int, packed: int) -> None:
    if size > limits.MAX_UNPACKED_SIZE:
        message = _("The workbook unpacks to more than %(most)d MB. Save the sheet as CSV.")
        raise TooLarge(message % {"most": limits.MAX_UNPACKED_SIZE // MEGABYTE})
    if size > max(ALWAYS_UNPACKED, TIGHTEST_PACKING * packed):
        message = _(
            "The workbook unpacks to more than %(most)d times its own size. Save the sheet as CSV."
        )
        raise TooLarge(message % {"most": TIGHTEST_PACKING})


def _unpack(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> Iterator[int]:
    """Unpacks a part and yields the size of each piece, since the declared size may be a lie."""
    if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile
    unbounded, held, rows = copy(part), 0, 0
    unbounded.file_size = 2 * limits.MAX_UNPACKED_SIZE
    with archive.open(unbounded) as stream:
        while piece := stream.read(MEGABYTE):
            held = 0 if _LETS_GO.search(piece) else held + piece.count(b"<")
            if held > MAX_TAGS_HELD:
                message = _(
                    "The workbook is too intricate to read: it has more than %(most)s styles, "
                    "shapes or other items. Save the sheet as CSV."
                )
                raise TooLarge(message % {"most": grouped(MAX_TAGS_HELD)})
            if (rows := rows + piece.count(b"</row>")) > limits.MAX_ROWS:
                raise too_many_rows()
            yield len(piece)


def _scan(sheet: Any) -> _Marks:
    """Finds the merged cells, and the formulas that were saved without a value."""
    from openpyxl.utils import coordinate_to_tuple, range_boundaries

    marks, xml, area = _Marks({}, {}), b"", 0
    with sheet._get_source() as source:
        while piece := source.read(MEGABYTE):
            xml = xml[-_OVERLAP:] + piece
            for cells in _MERGED.findall(xml) if b"mergeCell" in xml else ():
                left, top, right, bottom = (n or 1 for n in range_boundaries(cells.decode()))
                marks.merged.setdefault(top, set()).add((left - 1, right - 1, bottom))
                if (area := area + abs((right - left + 1) * (bottom - top + 1))) > limits.MAX_CELLS:
                    raise limits.too_many_cells()
            for attributes in _UNCALCULATED.findall(xml) if b"<f" in xml or b":f" in xml else ():
                cell = re.search(rb"\br=.([A-Z]+[0-9]+)", attributes)
                if cell and not re.search(rb"\bt=.str", attributes):  # its value is empty text
                    line, column = coordinate_to_tuple(cell[1].decode())
                    marks.uncalculated.setdefault(line, set()).add(column - 1)
    return marks


def _rows(sheet: Any, marks: Callable[[], _Marks]) -> Iterator[Row]:
    with _damage_refused():
        sheet.reset_dimensions()  # some programs write them wrong, which would hide rows
        rows = sheet.iter_rows(values_only=True)
        yield from filled_rows(_records(islice(rows, limits.MAX_ROWS), marks()))
        if next(rows, None) is not None:
            raise too_many_rows()


def _records(rows: Iterator[Any], marks: _Marks) -> Iterator[tuple[int, list[str]]]:
    """Gives each merged cell the value that it shows. Text, such as a title, only runs down."""
    running: dict[int, tuple[str, int]] = {}  # by column: a merged value, and its last row

    def put(column: int, text: str) -> None:
        cells.extend([""] * (column + 1 - len(cells)))
        cells[column] = text

    for line, row in enumerate(rows, 1):
        cells = [value if type(value) is str else _remembered_text(value) for value in row]
        for column in marks.uncalculated.get(line, ()):
            put(column, limits.NO_VALUE)
        for left, right, bottom in marks.merged.get(line, ()):
            text = "".join(cells[left : left + 1])
            across = text == limits.NO_VALUE or whole_number(text, "") is not None
            running |= dict.fromkeys(range(left, (right if across else left) + 1), (text, bottom))
        for column, (text, bottom) in list(running.items()):
            put(column, text)
            if line >= bottom:
                del running[column]
        if cells:
            yield line, cells


def _text(value: object) -> str:
    """Writes a cell's value as text that can be read in only one way."""
    match value:
        case None:
            return ""
        case datetime() if value.time() != time.min:
            return value.isoformat(" ")
        case datetime():
            return value.date().isoformat()
        case date():
            return value.isoformat()
        case float() if round(value, 6).is_integer():  # a sum may be off in its last bits
            return str(round(value))
        case float():
            return f"{value:.6f}"  # never three places, which could be thousands
    return str(value)


_remembered_text = lru_cache(4096, typed=True)(_text)
