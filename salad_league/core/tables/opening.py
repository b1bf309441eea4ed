"""Tells what kind of file this is by its content, since names mislead."""

from salad_league.core.errors import Invalid
from salad_league.core.i18n import gettext as _
from salad_league.core.tables.delimited import text_tables
from salad_league.core.tables.rows import Table, check_size
from salad_league.core.tables.workbooks import workbook_tables


def open_tables(data: bytes) -> list[Table]:
    """Each way to see the file as a table. The caller knows which header it is looking for."""
    check_size(len(data))
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return workbook_tables(data)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        message = _("This is an old Excel file, or has a password. Save it as xlsx, without one.")
        raise Invalid("bad_workbook", message)
    if data.startswith(b"%PDF"):
        raise Invalid("not_text", _("This is a PDF. Use the spreadsheet that it was made from."))
    return text_tables(data)
