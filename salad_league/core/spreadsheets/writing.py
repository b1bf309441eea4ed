"""Writes tables as files that Excel opens rightly: numbers as numbers, and text as text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from itertools import chain, islice
from typing import Any

from salad_league.core.spreadsheets.formulas import guard

CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
PLACES = 2
SHEET_ROWS = 1_048_575  # Excel's limit, under the header
_ROWS_MEASURED = 200
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

Value = str | int | float | Fraction | date | None


@dataclass(frozen=True)
class Sheet:
    title: str
    header: Sequence[str]
    rows: Iterable[Sequence[Value]]  # read once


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
    from openpyxl import Workbook  # here, or every command would wait for it to load

    book, rows = Workbook(write_only=True), iter(sheet.rows)
    title = re.sub(r"[\W_]+", " ", sheet.title)[:28].strip() or None
    while (first := list(islice(rows, min(_ROWS_MEASURED, SHEET_ROWS)))) or not book.worksheets:
        page = book.create_sheet(title)
        _lay_out(page, sheet.header, first)
        for row in chain(first, islice(rows, SHEET_ROWS - len(first))):
            page.append([_cell(page, value) for value in row])
    book.save(data := io.BytesIO())
    return data.getvalue()


def _lay_out(page: Any, header: Sequence[str], sample: Sequence[Sequence[Value]]) -> None:
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    # In a column that is too narrow, a date shows as #####.
    for number, column in enumerate(zip(header, *sample, strict=True), 1):
        longest = max(len(str(_rounded(value) or "")) for value in column)
        page.column_dimensions[get_column_letter(number)].width = min(longest, 50) + 3
    page.freeze_panes = "A2"
    cells = [_text_cell(page, heading) for heading in header]
    for cell in cells:
        cell.font = Font(name="Calibri", size=11, bold=True)
    page.append(cells)


def _cell(page: Any, value: Value) -> object:
    if not isinstance(value, str):
        return _rounded(value)
    if value.startswith(("=", "+", "-", "@", "#")):
        return _text_cell(page, value)
    return _NOT_IN_XML.sub("\ufffd", value) or None


def _text_cell(page: Any, text: str) -> Any:
    from openpyxl.cell import WriteOnlyCell

    cell: Any = WriteOnlyCell(page, _NOT_IN_XML.sub("\ufffd", text))
    cell.data_type, cell.quotePrefix = "s", True  # the prefix keeps it text when it is edited
    return cell


def _rounded(value: Value) -> Value:
    if isinstance(value, float | Fraction):
        rounded = round(float(value), PLACES)
        return int(rounded) if rounded.is_integer() else rounded
    return value
