"""xlsx files. openpyxl reads them, through defusedxml, once they are known to be of a sane size."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from datetime import date, datetime
from functools import partial
from typing import Any

from salad_league.core.errors import Invalid, Refusal
from salad_league.core.i18n import gettext as _
from salad_league.core.tables import rows as limits
from salad_league.core.tables.rows import MEGABYTE, Row, Table, TooLarge, filled_rows, too_many_rows

MOST_PARTS = 5000
# Real sheets pack to between a fifth and a thirtieth of their size.
TIGHTEST_PACKING = 100
ALWAYS_UNPACKED = 10 * MEGABYTE
# openpyxl lets go of rows and strings one by one, and holds all other XML in memory.
MOST_TAGS_HELD = 1_000_000
_LETS_GO = re.compile(rb"</(?:\w+:)?(?:row|si)>|<(?:\w+:)?row ")


def workbook_tables(data: bytes) -> list[Table]:
    """Hidden sheets are left out."""
    from openpyxl import load_workbook  # here, or every command would wait for it to load

    with _damage_refused():
        _check_packing(data)
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        sheets: list[Any] = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        if len(sheets) > limits.MOST_SHEETS:
            message = _("The workbook has more than %(most)d sheets.")
            raise TooLarge(message % {"most": limits.MOST_SHEETS})
        form = _("the workbook's sheet “%(name)s”")
        return [
            Table(form % {"name": s.title}, partial(_rows, s), s.max_row or 0, s.title)
            for s in sheets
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
    most = min(limits.LARGEST_UNPACKED, max(ALWAYS_UNPACKED, TIGHTEST_PACKING * len(data)))
    message = _("The workbook unpacks to more than %(most)d MB. Save the sheet as CSV.")
    refusal = TooLarge(message % {"most": most // MEGABYTE})
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if len(parts) > MOST_PARTS or sum(part.file_size for part in parts) > most:
            raise refusal
        for part in parts:
            for size in _unpack(archive, part):
                if (most := most - size) < 0:
                    raise refusal


def _unpack(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> Iterator[int]:
    """The sizes of its pieces. The size that it declares may be a lie."""
    if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile
    unbounded, held, rows = copy(part), 0, 0
    unbounded.file_size = 2 * limits.LARGEST_UNPACKED
    with archive.open(unbounded) as stream:
        while piece := stream.read(MEGABYTE):
            held = 0 if _LETS_GO.search(piece) else held + piece.count(b"<")
            if held > MOST_TAGS_HELD:
                raise TooLarge(_("The workbook is too intricate to read. Save the sheet as CSV."))
            if (rows := rows + piece.count(b"</row>")) > limits.MOST_ROWS:
                raise too_many_rows()
            yield len(piece)


def _rows(sheet: Any) -> Iterator[Row]:
    with _damage_refused():
        sheet.reset_dimensions()  # some programs write them wrong, which would hide rows
        rows = sheet.iter_rows(values_only=True)
        numbered = zip(range(1, limits.MOST_ROWS + 1), rows, strict=False)
        yield from filled_rows((line, list(map(_text, row))) for line, row in numbered if row)
        if next(rows, None) is not None:
            raise too_many_rows()


def _text(value: object) -> str:
    """Written so that it can be read in only one way."""
    match value:
        case None:
            return ""
        case datetime():
            return value.date().isoformat()
        case date():
            return value.isoformat()
        case float() if round(value, 6).is_integer():  # a sum may be off in its last bits
            return str(round(value))
        case float():
            return f"{value:.6f}"  # never three places, which could be thousands
    return str(value)
