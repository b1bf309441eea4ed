"""Streams the cells out of an xlsx file. openpyxl reads the rest: the sheets' names and the styles.

openpyxl's own reader makes several objects for each cell, and is several times slower. calamine
holds a sheet as a full grid, so that two cells far apart in a file of 5 kB take gigabytes.
"""

import io
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import IO, Any, NamedTuple
from xml.etree.ElementTree import Element, TreeBuilder, XMLParser

from defusedxml.ElementTree import iterparse  # type: ignore[import-untyped]
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils import column_index_from_string
from openpyxl.utils.datetime import from_excel, from_ISO8601
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

PIECE = 16_384  # bytes of XML that are parsed at a time
_DATA, _ROW, _VALUE, _INLINE, _STRING, _TEXT, _RUN = (
    f"{{{SHEET_MAIN_NS}}}{tag}" for tag in ("sheetData", "row", "v", "is", "si", "t", "r")
)
_column_number = cache(column_index_from_string)


class Worksheet(NamedTuple):
    name: str
    part: str  # its path in the zip
    hidden: bool


class Workbook:
    def __init__(self, data: bytes) -> None:
        reader: Any = ExcelReader(io.BytesIO(data), read_only=True, keep_links=False)
        reader.read_manifest()
        reader.read_workbook()
        apply_stylesheet(reader.archive, reader.wb)
        self._archive, self._epoch = reader.archive, reader.wb.epoch
        self._dates, self._durations = reader.wb._date_formats, reader.wb._timedelta_formats
        self._number = lru_cache(4096)(self._read_number)  # dates and scores repeat
        self.sheets = [
            Worksheet(sheet.name, link.target, sheet.state != "visible")
            for sheet, link in reader.parser.find_sheets()
            if link.target in reader.valid_files and "chartsheet" not in link.Type
        ]
        shared = reader.package.find(SHARED_STRINGS)
        strings = self._stream(shared.PartName[1:], _STRING) if shared else ()
        self._strings = [_plain_text(string).replace("x005F_", "") for string in strings]

    def open(self, part: str) -> IO[bytes]:
        stream: IO[bytes] = self._archive.open(part)
        return stream

    def rows(self, sheet: Worksheet) -> Iterator[tuple[int, list[object]]]:
        """Yields the number and the values of each row that the file has, in rising order."""
        number = highest = 0
        for row in self._stream(sheet.part, _ROW, within=_DATA):
            number = int(float(row.get("r", number + 1)))
            if number > highest:
                yield (highest := number), self._values(row)

    def _values(self, row: Element) -> list[object]:
        values: list[object] = []
        column = 0
        for cell in row:
            place, kind = cell.get("r"), cell.get("t", "n")
            column = _column_number(place.rstrip("0123456789")) if place else column + 1
            value: object
            if kind == "inlineStr":
                value = None if (string := cell.find(_INLINE)) is None else _plain_text(string)
            elif not (text := cell.findtext(_VALUE)):
                value = None
            elif kind == "n":
                value = self._number(text, cell.get("s"))
            else:
                value = self._other(kind, text)
            if column == len(values) + 1:
                values.append(value)
            else:
                values += [None] * (column - len(values))
                values[column - 1] = value
        return values

    def _read_number(self, text: str, style: str | None) -> object:
        number = float(text) if "." in text or "e" in text.lower() else int(text)
        if (format_ := int(style or 0)) not in self._dates:
            return number
        try:
            return from_excel(number, self._epoch, timedelta=format_ in self._durations)
        except (OverflowError, ValueError):
            return "#VALUE!"

    def _other(self, kind: str, text: str) -> object:
        if kind == "s":
            return self._strings[int(text)]
        if kind == "b":
            return bool(int(text))
        return from_ISO8601(text) if kind == "d" else text

    def _stream(self, part: str, tag: str, within: str = "") -> Iterator[Element]:
        """Yields the root's children of one kind, or those of `within`, and lets go of each."""
        with self.open(part) as source:
            next(iterparse(source, ["start"]))  # refuses entities, which come before the root
        builder = TreeBuilder()
        document = builder.start("document", {})  # by which the tree is reached while it grows
        parser = XMLParser(target=builder)  # noqa: S314 (checked above)
        holder, more = None, True
        with self.open(part) as source:
            while more:
                parser.feed(piece := source.read(PIECE))
                if not (more := bool(piece)):
                    parser.close()  # refuses a part that is cut short
                if holder is None and len(document):
                    holder = document[0].find(within) if within else document[0]
                if holder is not None:
                    whole = holder[: -1 if more else None]
                    del holder[: len(whole)]
                    yield from (child for child in whole if child.tag == tag)


def _plain_text(string: Element) -> str:
    """Joins a string's runs of formatting, without the hints of how to say it."""
    text = string.findtext(_TEXT, "")
    if text and len(string) == 1:
        return text
    return text + "".join(run.findtext(_TEXT, "") for run in string.findall(_RUN))
