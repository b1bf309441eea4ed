"""Reads a table from a text file as spreadsheets save it."""

import codecs
import csv
import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from salad_league.core.errors import Invalid
from salad_league.core.i18n import gettext as _

DELIMITERS = ",;\t|"
LINES_ABOVE_HEADER = 20


@dataclass(frozen=True, slots=True)
class Row:
    line: int  # in the file, from 1
    cells: dict[str, str]


def bad_line(line: int, problem: str) -> Invalid:
    message = _("Line %(line)d: %(problem)s") % {"line": line, "problem": problem}
    return Invalid("bad_row", message, line=line)


def read_table(data: bytes, columns: Sequence[str]) -> Iterator[Row]:
    """The named columns of each row under the header, in whatever order and case they stand."""
    text = _decode(data)
    for delimiter in DELIMITERS:
        records = _records(text, delimiter)
        if header := _find_header(records, columns):
            return _rows(records, header, columns)
    message = _("The file has no header line with the columns %(columns)s.")
    raise Invalid("no_header", message % {"columns": ", ".join(columns)})


def _decode(data: bytes) -> str:
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ["utf-16"] if wide else ["utf-8-sig", "cp1252"]:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.removesuffix("\x1a")
    raise Invalid("not_text", _("This is not a text file. Save it as CSV, in UTF-8."))


def _records(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if any(stripped := [cell.strip() for cell in cells]):
                yield line, stripped
            line = reader.line_num + 1
    except csv.Error:
        raise bad_line(line, _("a quotation mark is not closed, or a cell is huge.")) from None


def _find_header(records: Iterator[tuple[int, list[str]]], columns: Sequence[str]) -> list[str]:
    for line, cells in records:
        names = [cell.casefold() for cell in cells]
        if set(columns) <= set(names):
            if twice := [column for column in columns if names.count(column) > 1]:
                raise bad_line(line, _("two columns are named “%(name)s”.") % {"name": twice[0]})
            return names
        if line > LINES_ABOVE_HEADER:
            break
    return []


def _rows(
    records: Iterator[tuple[int, list[str]]], header: list[str], columns: Sequence[str]
) -> Iterator[Row]:
    positions = {column: header.index(column) for column in columns}
    for line, cells in records:
        if any(cells[len(header) :]):
            raise bad_line(line, _("there are more cells than the header has."))
        cells += [""] * (len(header) - len(cells))
        yield Row(line, {column: cells[position] for column, position in positions.items()})
