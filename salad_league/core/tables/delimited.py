"""CSV, TSV and pasted cells."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from functools import partial
from itertools import islice

from salad_league.core.errors import Invalid
from salad_league.core.i18n import gettext as _
from salad_league.core.i18n import gettext_noop
from salad_league.core.tables import rows as limits
from salad_league.core.tables.formulas import unguard
from salad_league.core.tables.rows import Row, Table, bad_line, filled_rows, too_many_rows

# Tabs first: where they do as well as commas, a lone column keeps “Smith, John” whole.
DELIMITERS = {
    "\t": gettext_noop("text with tabs, in %(encoding)s"),
    ",": gettext_noop("text with commas, in %(encoding)s"),
    ";": gettext_noop("text with semicolons, in %(encoding)s"),
    "|": gettext_noop("text with bars, in %(encoding)s"),
}
_NAMES = {"utf-8-sig": "UTF-8", "cp1252": "Windows-1252"}
_UTF8_ACCENT = re.compile(rb"\xc3[\x80-\xbf]|\xe2\x80[\x90-\x9f]|\A\xef\xbb\xbf")
_FILLED_LINE = re.compile(r"[^\s,;|\"][^\r\n]*")


def text_tables(data: bytes) -> list[Table]:
    encoding, text = _decode(data)
    if not _FILLED_LINE.search(text.strip("\ufeff\x1a")):
        raise Invalid("no_rows", _("The file is empty."))
    lines = max(text.count("\n"), text.count("\r"))
    most = limits.MOST_ROWS
    if lines >= most and next(islice(_FILLED_LINE.finditer(text), most, None), None):
        raise too_many_rows()
    name = _NAMES.get(encoding, encoding[:6].upper())
    return [
        Table(_(form) % {"encoding": name}, partial(_rows, data, encoding, mark), lines, "", mark)
        for mark, form in DELIMITERS.items()
    ]


def _decode(data: bytes) -> tuple[str, str]:
    for encoding in _encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError as failure:
            if encoding == "utf-8-sig" and b"\0" not in data and _UTF8_ACCENT.search(data):
                line = len(failure.object[: failure.end].splitlines())
                problem = _("this is not UTF-8, and other lines are. Save the file again as UTF-8.")
                raise bad_line(line, problem) from None
            continue
        if "\0" not in text:
            return encoding, text
    raise Invalid("not_text", _("This is not a text file or a workbook. Save it as CSV or xlsx."))


def _encodings(data: bytes) -> list[str]:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return ["utf-32"]
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return ["utf-16"]
    # With no mark, UTF-16 shows by the zero in every other byte.
    start = data[:400]
    for encoding, half in (("utf-16-le", start[1::2]), ("utf-16-be", start[::2])):
        if half.count(0) > len(half) / 2:
            return [encoding]
    return ["utf-8-sig", "cp1252"]


def _rows(data: bytes, encoding: str, delimiter: str) -> Iterator[Row]:
    return filled_rows(_records(data, encoding, delimiter))


def _records(data: bytes, encoding: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    taken: list[str] = []  # the lines of the record that is being read

    def lines() -> Iterator[str]:
        for text in io.TextIOWrapper(io.BytesIO(data), encoding, newline=""):
            taken.append(text.strip("\ufeff\x1a"))
            yield taken[-1]

    read = partial(csv.reader, delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in read(lines()):
            if len(taken) > 1:  # a stray quotation mark would swallow rows without a word
                list(read(taken, strict=True))
            yield line, [unguard(cell) for cell in cells] if "'" in "".join(taken) else cells
            line += len(taken)
            taken.clear()
    except csv.Error:
        raise bad_line(line, _("a quotation mark is not closed, or a cell is huge.")) from None
