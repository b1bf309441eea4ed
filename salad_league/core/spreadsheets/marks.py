"""Finds what a sheet's values do not show: its extent, merged cells and formulas with no value."""

import re
from dataclasses import dataclass, field
from functools import reduce
from typing import IO

from salad_league.core.spreadsheets import rows as limits

# A cell that is not empty, as spreadsheets write one. The limit in `cells` catches any other form.
_FILLED = re.compile(rb'<c r="([A-Z]+)([0-9]+)"[^<>]*+(?<!/)')
_MERGED = re.compile(rb"""<(?:\w+:)?mergeCell ref=["']([A-Z]+)([0-9]+):([A-Z]+)([0-9]+)""")
_UNCALCULATED = re.compile(
    rb"<(?:\w+:)?c ([^<>]*)>\s*<(?:\w+:)?f\b[^<>]*>(?:[^<]*</(?:\w+:)?f>)?\s*"
    rb"(?:<(?:\w+:)?v ?/>|<(?:\w+:)?v></(?:\w+:)?v>)?\s*</(?:\w+:)?c>"
)
_OVERLAP = 20_000  # bytes: more than the longest formula


@dataclass
class Marks:
    """Holds a sheet's marks by row. Rows count from 1, and columns from 0."""

    height: int = 0  # up to the last cell that holds anything
    width: int = 0
    # The first and last column, and the last row.
    merged: dict[int, set[tuple[int, int, int]]] = field(default_factory=dict)
    uncalculated: dict[int, set[int]] = field(default_factory=dict)

    @property
    def last_line(self) -> int:
        """Gives the last row that shows anything, which may lie below the last value."""
        bottoms = (bottom for spans in self.merged.values() for _left, _right, bottom in spans)
        return max([self.height, *self.uncalculated, *bottoms])


def scan(sheet: IO[bytes]) -> Marks:
    marks, xml, area = Marks(), b"", 0
    while piece := sheet.read(limits.MEGABYTE):
        xml = xml[-_OVERLAP:] + piece
        for letters, line in dict(_FILLED.findall(xml, 0, xml.rfind(b">") + 1)).items():
            marks.height = max(marks.height, int(line))
            marks.width = max(marks.width, _column(letters) + 1)
        for first, top, last, bottom in _MERGED.findall(xml) if b"mergeCell" in xml else ():
            left, right, height = _column(first), _column(last), int(bottom) - int(top) + 1
            marks.merged.setdefault(int(top), set()).add((left, right, int(bottom)))
            if (area := area + abs((right - left + 1) * height)) > limits.MAX_CELLS:
                raise limits.too_many_cells()
        for attributes in _UNCALCULATED.findall(xml) if b"<f" in xml or b":f" in xml else ():
            cell = re.search(rb"\br=.([A-Z]+)([0-9]+)", attributes)
            if cell and not re.search(rb"\bt=.str", attributes):  # its value is empty text
                marks.uncalculated.setdefault(int(cell[2]), set()).add(_column(cell[1]))
    return marks


def _column(letters: bytes) -> int:
    if len(letters) > len("XFD"):
        raise ValueError(letters)
    return reduce(lambda number, letter: 26 * number + letter - ord("A") + 1, letters, 0) - 1
