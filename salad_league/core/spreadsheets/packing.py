"""Refuses a workbook that unpacks to too much, before any of its XML is parsed."""

import re
import zipfile
from collections.abc import Iterator
from copy import copy
from itertools import accumulate

from salad_league.core.i18n import gettext as _
from salad_league.core.i18n import grouped
from salad_league.core.spreadsheets import rows as limits
from salad_league.core.spreadsheets.rows import MEGABYTE, TooLarge, too_many_rows

MAX_PARTS = 5000
# Real sheets pack to between a fifth and a thirtieth of their size.
TIGHTEST_PACKING = 100
ALWAYS_UNPACKED = 10 * MEGABYTE
MAX_TAGS_HELD = 1_000_000  # with no row or string among them
_ROW_OR_STRING = re.compile(rb"</(?:\w+:)?(?:row|si)>|<(?:\w+:)?row ")
_NO_SUCH_ROW = re.compile(rb'<row r="[1-9][0-9]{7}')


def unpacked_size(archive: zipfile.ZipFile, packed: int) -> int:
    """Measures what the archive unpacks to, and refuses it as soon as that is too much."""
    parts = archive.infolist()
    if len(parts) > MAX_PARTS:
        message = _("The workbook has more than %(most)s parts. Save the sheet as CSV.")
        raise TooLarge(message % {"most": grouped(MAX_PARTS)})
    _check_unpacked(size := sum(part.file_size for part in parts), packed)
    for size in accumulate(size for part in parts for size in _unpack(archive, part)):
        _check_unpacked(size, packed)
    return size


def unpacks_past(size: int) -> TooLarge:
    message = _("The workbook unpacks to more than %(most)d MB. Save the sheet as CSV.")
    return TooLarge(message % {"most": size // MEGABYTE})


def _check_unpacked(size: int, packed: int) -> None:
    if size > limits.MAX_UNPACKED_SIZE:
        raise unpacks_past(limits.MAX_UNPACKED_SIZE)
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
            if b"<!ENTITY" in piece and part.filename.endswith(".xml"):
                raise zipfile.BadZipFile
            held = 0 if _ROW_OR_STRING.search(piece) else held + piece.count(b"<")
            if held > MAX_TAGS_HELD:
                message = _(
                    "The workbook is too intricate to read: it has more than %(most)s styles, "
                    "shapes or other items. Save the sheet as CSV."
                )
                raise TooLarge(message % {"most": grouped(MAX_TAGS_HELD)})
            rows += piece.count(b"</row>")
            if rows > limits.MAX_ROWS or _NO_SUCH_ROW.search(piece):
                raise too_many_rows()
            yield len(piece)
