"""Tells what kind of file this is by its content, since names mislead."""

import re
from collections.abc import Callable
from io import BytesIO

from salad_league.core.errors import Invalid
from salad_league.core.i18n import gettext as _
from salad_league.core.spreadsheets.delimited import check_lines, text_tables
from salad_league.core.spreadsheets.rows import MAX_LINE_LENGTH, MEGABYTE, Table, check_size
from salad_league.core.spreadsheets.workbooks import workbook_tables

_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|.{4}ftypheic", re.DOTALL)
_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_PDF = re.compile(rb"(?:\xef\xbb\xbf)?\s{0,1024}%PDF")


def check_limits(data: bytes) -> None:
    """Refuses what is plainly too large, cheaply enough to do before a file is stored."""
    check_size(len(data))
    if not data.startswith(_ZIP):
        check_lines(data)


def read_within_limits(read: Callable[[int], bytes]) -> bytes:
    """Reads a stream piece by piece, and stops once its start or its size shows it too large."""
    check_limits(piece := read(2 * MAX_LINE_LENGTH))
    data = BytesIO()
    while piece:
        data.write(piece)
        check_size(data.tell())
        piece = read(MEGABYTE)
    return data.getvalue()


def open_tables(data: bytes, encoding: str = "") -> list[Table]:
    """Lists each way to read the file as a table. The caller knows which header it looks for."""
    check_limits(data)
    if data.startswith(_ZIP):
        return workbook_tables(data)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        message = _("This is an old Excel file, or has a password. Save it as xlsx, without one.")
        raise Invalid("bad_workbook", message)
    if _PDF.match(data):
        raise Invalid("not_text", _("This is a PDF. Use the spreadsheet that it was made from."))
    if _PICTURE.match(data):
        raise Invalid("not_text", _("This is a picture. Use a spreadsheet, saved as CSV or xlsx."))
    if data.startswith(b"\x1f\x8b"):
        message = _(
            "This is a gzip file. If it is a club's archive, “salad-league restore” reads it. "
            "If it holds a spreadsheet, unpack it first."
        )
        raise Invalid("not_text", message)
    return text_tables(data, encoding)
