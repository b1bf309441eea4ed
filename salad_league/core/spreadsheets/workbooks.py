"""Reads the sheets of an xlsx file as tables of text."""

import io
import posixpath
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain, repeat
from typing import NamedTuple

import orjson
from defusedxml.ElementTree import fromstring

from salad_league.core.errors import Invalid, Refusal
from salad_league.core.i18n import gettext as _
from salad_league.core.i18n import grouped
from salad_league.core.spreadsheets import cells
from salad_league.core.spreadsheets import rows as limits
from salad_league.core.spreadsheets.marks import Marks, scan
from salad_league.core.spreadsheets.numbers import whole_number
from salad_league.core.spreadsheets.packing import unpacked_size, unpacks_past
from salad_league.core.spreadsheets.rows import MEGABYTE, Row, Table, TooLarge, filled_rows

# Reading may take this much memory, and so many times the size of the unpacked file besides.
BASE_MEMORY = 256 * MEGABYTE
TIMES_UNPACKED = 4
CELL_SIZE = 32  # bytes of calamine's grid, for an empty cell too


class _Sheet(NamedTuple):
    name: str
    hidden: bool
    marks: Marks


def workbook_tables(data: bytes) -> list[Table]:
    with _damage_refused(), zipfile.ZipFile(io.BytesIO(data)) as archive:
        memory = BASE_MEMORY + TIMES_UNPACKED * unpacked_size(archive, len(data))
        sheets = list(_sheets(archive))
    fitting = [sheet.name for sheet in sheets if not _too_large(sheet, memory)]
    texts = dict(zip(fitting, _texts(data, fitting, memory), strict=True))

    def rows(sheet: _Sheet) -> Iterator[Row]:
        if refusal := _too_large(sheet, memory):  # only now, since it may be a sheet nobody wants
            raise refusal
        return _rows(texts[sheet.name], sheet.marks)

    form = _("the workbook's sheet “%(name)s”")
    return [
        Table(form % {"name": s.name}, partial(rows, s), s.marks.height, s.name, hidden=s.hidden)
        for s in sheets
    ]


@contextmanager
def _damage_refused() -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except Exception:  # zipfile and the XML parser answer damage with errors of every kind
        raise _damaged() from None


def _damaged() -> Invalid:
    message = _("This is not an xlsx workbook, or it is damaged. Save it again as xlsx or CSV.")
    return Invalid("bad_workbook", message)


def _sheets(archive: zipfile.ZipFile) -> Iterator[_Sheet]:
    """Lists the sheets that hold cells. calamine does not say in which part each one is."""
    [book] = _linked(archive, "", "officeDocument").values()
    listed = fromstring(archive.read(book)).findall("{*}sheets/{*}sheet")
    if len(listed) > limits.MAX_SHEETS:
        message = _("The workbook has more than %(most)d sheets.")
        raise TooLarge(message % {"most": limits.MAX_SHEETS})
    parts = _linked(archive, book, "worksheet")
    if len(set(parts.values())) < len(parts):  # it would be read many times, and measured once
        raise zipfile.BadZipFile
    for sheet in listed:
        link = next((value for key, value in sheet.items() if key.endswith("}id")), "")
        if part := parts.pop(link, ""):
            with archive.open(part) as xml:
                hidden = sheet.get("state", "visible") != "visible"
                yield _Sheet(sheet.attrib["name"], hidden, scan(xml))


def _linked(archive: zipfile.ZipFile, part: str, kind: str) -> dict[str, str]:
    """Finds the parts of one kind that a part refers to, by the id that it has for each."""
    folder, name = posixpath.split(part)
    return {
        link.attrib["Id"]: posixpath.join(folder, link.attrib["Target"]).lstrip("/")
        for link in fromstring(archive.read(posixpath.join(folder, "_rels", f"{name}.rels")))
        if link.attrib["Type"].endswith(f"/{kind}")
    }


def _too_large(sheet: _Sheet, memory: int) -> Refusal | None:
    """Refuses a sheet that plainly spans too much to fit in memory."""
    name, _hidden, marks = sheet
    if marks.last_line > limits.MAX_ROWS:
        return limits.too_many_rows()
    if marks.height * marks.width * CELL_SIZE <= memory:
        return None
    message = _(
        "The sheet “%(name)s” has a cell far from the rest: it spans %(rows)s rows and "
        "%(columns)s columns. Delete that cell, or save the sheet as CSV."
    )
    extent = {"rows": grouped(marks.height), "columns": grouped(marks.width)}
    return TooLarge(message % {"name": name, **extent})


def _texts(data: bytes, names: list[str], memory: int) -> list[bytes]:
    """Has `cells` write out these sheets."""
    request = orjson.dumps([memory, names]) + b"\n" + data
    program = [sys.executable, "-I" if sys.flags.isolated else "-P", cells.__file__]
    done = subprocess.run(program, input=request, capture_output=True, check=False)  # noqa: S603
    if done.returncode == 1:  # a fault of the program, and not of the file
        raise ChildProcessError(done.stderr.decode(errors="replace"))
    if done.returncode:
        raise _damaged() if done.returncode == cells.DAMAGED else unpacks_past(memory)
    return done.stdout.split(cells.END_OF_SHEET)[:-1]


def _rows(text: bytes, marks: Marks) -> Iterator[Row]:
    below = repeat(b"[]", marks.last_line - text.count(b"\n"))
    records = enumerate(map(orjson.loads, chain(io.BytesIO(text), below)), 1)
    return filled_rows(_marked(records, marks) if marks.merged or marks.uncalculated else records)


def _marked(
    records: Iterator[tuple[int, list[str]]], marks: Marks
) -> Iterator[tuple[int, list[str]]]:
    """Gives each merged cell the value that it shows. Text, such as a title, only runs down."""
    running: dict[int, tuple[str, int]] = {}  # by column: a merged value, and its last row

    def put(column: int, text: str) -> None:
        row.extend([""] * (column + 1 - len(row)))
        row[column] = text

    for line, row in records:
        for column in marks.uncalculated.get(line, ()):
            put(column, limits.NO_VALUE)
        for left, right, bottom in marks.merged.get(line, ()):
            text = "".join(row[left : left + 1])
            across = text == limits.NO_VALUE or whole_number(text, "") is not None
            running |= dict.fromkeys(range(left, (right if across else left) + 1), (text, bottom))
        for column, (text, bottom) in list(running.items()):
            put(column, text)
            if line >= bottom:
                del running[column]
        yield line, row
