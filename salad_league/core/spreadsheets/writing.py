"""Writes tables as files that Excel opens rightly: numbers as numbers, and text as text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from rustpy_xlsxwriter import Format, write_worksheets

from salad_league.core.spreadsheets.formulas import guard

CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
PLACES = 2
DAY_FORMAT = "yyyy-mm-dd"
_AS_THEY_ARE = (int, date)
SHEET_ROWS = 1_048_575  # Excel's limit, under the header
_ROWS_MEASURED = 200
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

Value = str | int | float | Fraction | date | None


@dataclass(frozen=True)
class Sheet:
    title: str
    header: Sequence[str]
    rows: Iterable[Sequence[Value]]  # read once
    size: int = 0  # about how many rows, and no fewer, if they are too many to hold at once


def write(sheet: Sheet, format: str) -> bytes:
    return {"csv": write_csv, "xlsx": write_xlsx}[format](sheet)


def write_csv(sheet: Sheet) -> bytes:
    """Writes CSV with the byte-order mark by which Excel knows UTF-8."""
    data = io.BytesIO()
    file = io.TextIOWrapper(data, "utf-8-sig", newline="")
    csv.writer(file).writerows(
        [guard(value) if isinstance(value, str) else _rounded(value) for value in row]
        for row in chain([sheet.header], sheet.rows)
    )
    file.flush()
    return data.getvalue()


def write_xlsx(sheet: Sheet) -> bytes:
    """Writes a workbook. Rows that one sheet cannot hold go on to the next."""
    rows = iter(sheet.rows)
    first = list(islice(rows, _ROWS_MEASURED if sheet.size else None))
    columns = list(zip(sheet.header, *first[:_ROWS_MEASURED], strict=True))
    header = _distinct(sheet.header)
    records = (
        dict(zip(header, map(_cell, row), strict=True))
        for row in chain(first or [[None] * len(header)], rows)
    )
    title = re.sub(r"[\W_]+", " ", sheet.title)[:28].strip() or "Sheet"
    pages = range(0, max(sheet.size, len(first), 1), SHEET_ROWS)
    formats = zip(header, map(_format, columns), strict=True)
    with TemporaryDirectory() as folder:  # written to memory, it would be held three times over
        write_worksheets(
            [(f"{title}{n or ''}", islice(records, SHEET_ROWS)) for n, _row in enumerate(pages)],
            str(path := Path(folder, "book.xlsx")),
            freeze_panes={"general": {"row": 1}},
            datetime_format=DAY_FORMAT,
            header_format={"general": Format().set_bold().set_quote_prefix()},
            # In a column that is too narrow, a date shows as #####.
            column_widths={"general": [_width(column) for column in columns]},
            column_formats={"general": {heading: format for heading, format in formats if format}},
        )
        return path.read_bytes()


def _distinct(header: Sequence[str]) -> list[str]:
    """Tells equal headings apart by trailing spaces, since the writer takes rows by heading."""
    headings = [_NOT_IN_XML.sub("\ufffd", heading) for heading in header]
    return [heading + " " * headings[:at].count(heading) for at, heading in enumerate(headings)]


def _format(column: Sequence[Value]) -> Format | None:
    """Formats a column by its first rows. The quote keeps text as text when it is edited."""
    values, format = column[1:], Format()
    if any(isinstance(value, date) for value in values):
        return format.set_num_format(DAY_FORMAT)
    return format.set_quote_prefix() if any(isinstance(v, str) for v in values) else None


def _width(column: Sequence[Value]) -> int:
    return min(max(len(str(_rounded(value) or "")) for value in column), 50) + 3


def _cell(value: Value) -> Value:
    if isinstance(value, str):
        return (value if value.isprintable() else _NOT_IN_XML.sub("\ufffd", value)) or None
    return value if isinstance(value, _AS_THEY_ARE) else _rounded(value)


def _rounded(value: Value) -> Value:
    if isinstance(value, float | Fraction):
        rounded = round(float(value), PLACES)
        return int(rounded) if rounded.is_integer() else rounded
    return value
