"""Reads CSV, TSV and pasted cells."""

import codecs
import csv
import re
from collections.abc import Iterator
from functools import partial
from itertools import islice

import chardet

from salad_league.core.errors import Invalid
from salad_league.core.i18n import gettext as _
from salad_league.core.i18n import gettext_noop, grouped
from salad_league.core.spreadsheets import rows as limits
from salad_league.core.spreadsheets.formulas import unguard
from salad_league.core.spreadsheets.rows import Row, Table, TooLarge, bad_line, filled_rows

# Tabs first: where they do as well as commas, a lone column keeps “Smith, John” whole.
DELIMITERS = {
    "\t": gettext_noop("text with tabs, in %(encoding)s"),
    ",": gettext_noop("text with commas, in %(encoding)s"),
    ";": gettext_noop("text with semicolons, in %(encoding)s"),
    "|": gettext_noop("text with bars, in %(encoding)s"),
}
# What a preview offers, by Python's name.
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Windows-1252",
    "mac-roman": "Mac Roman",
    "cp850": "DOS 850",
    "cp1250": "Windows-1250",
    "cp1251": "Windows-1251",
    "cp1254": "Windows-1254",
}
# Left free to choose among all encodings, chardet misreads many short lists of names.
_DETECTED = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
# Python also has codecs that are no character sets, such as punycode.
_CHARSET = re.compile(r"utf-(8|16|32)|ascii|cp\d|iso8859|mac-|koi8|shift_jis|euc_|gb|big5|tis")
_LINE = re.compile(r"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n")
_FILLED_LINE = re.compile(rb"[^\s\0,;|\"][^\r\n]*")


class WrongEncoding(Invalid):
    def __init__(self, message: str) -> None:
        super().__init__("bad_encoding", message, field="encoding")


def codec_named(name: str) -> str:
    """Gives Python's own name for an encoding, or refuses one that it does not know."""
    try:
        if _CHARSET.match(codec := codecs.lookup(name).name):
            return codec
    except (LookupError, ValueError):
        pass
    message = _("No encoding is named “%(name)s”. Some that are: %(known)s.")
    raise WrongEncoding(message % {"name": name[:40], "known": ", ".join(ENCODINGS)})


def check_lines(data: bytes) -> None:
    """Refuses too long a line, or too many lines or cells, without decoding or copying any."""
    start = 0
    while (end := start + limits.MAX_LINE_LENGTH + 1) <= len(data):
        if (last := max(data.rfind(b"\n", start, end), data.rfind(b"\r", start, end))) < 0:
            raise _too_long(1 + max(data.count(b"\n", 0, start), data.count(b"\r", 0, start)))
        start = last + 1
    lines, most = max(data.count(b"\n"), data.count(b"\r")), limits.MAX_ROWS
    if lines > limits.LAST_LINE or (
        lines >= most and next(islice(_FILLED_LINE.finditer(data), most, None), None)
    ):
        raise limits.too_many_rows()
    if max(data.count(mark.encode()) for mark in DELIMITERS) > limits.MAX_CELLS:
        raise limits.too_many_cells()


def text_tables(data: bytes, encoding: str = "") -> list[Table]:
    codec, text = _decode(data.removesuffix(b"\x1a"), encoding)  # DOS ends a file with that byte
    if not re.search(r'[^\s,;|"\ufeff]', text):
        raise Invalid("no_rows", _("The file is empty."))
    lines = max(text.count("\n"), text.count("\r"))
    codec = _family(codec)
    named = {"encoding": _shown(codec)}
    return [
        Table(_(form) % named, partial(_rows, text, mark), lines, delimiter=mark, encoding=codec)
        for mark, form in DELIMITERS.items()
    ]


def _decode(data: bytes, encoding: str) -> tuple[str, str]:
    found = encoding or chardet.detect(
        data, include_encodings=_DETECTED, max_bytes=max(len(data), 1), compat_names=False
    ).get("encoding")
    codec = codec_named(found) if found else ""
    try:
        if codec and "\0" not in (text := data.decode(codec)):
            return codec, text
    except UnicodeDecodeError as failure:
        message = _(
            "Line %(line)d is not written in %(encoding)s. Save the file again as UTF-8, or choose "
            "its encoding (on the command line: --encoding mac-roman)."
        )
        line = len(failure.object[: failure.end].splitlines())
        raise WrongEncoding(message % {"line": line, "encoding": _shown(codec)}) from None
    raise Invalid("not_text", _("This is not a text file or a workbook. Save it as CSV or xlsx."))


def _family(codec: str) -> str:
    return "utf-8" if codec == "ascii" else re.sub("-(sig|le|be)$", "", codec)


def _shown(codec: str) -> str:
    return ENCODINGS.get(_family(codec), codec.upper())


def _too_long(line: int) -> TooLarge:
    message = _("Line %(line)d is longer than %(most)d MB. Give each row a line of its own.")
    return TooLarge(message % {"line": line, "most": limits.MAX_LINE_LENGTH // limits.MEGABYTE})


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    return filled_rows(_records(text, delimiter))


def _records(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    taken: list[str] = []  # the lines of the record that is being read

    def lines() -> Iterator[str]:
        start = 0
        for found in _LINE.finditer(text):
            start = start if taken else found.start()
            if found.start() - start > limits.MAX_LINE_LENGTH:
                raise _too_long(line)
            taken.append(found[0].strip("\ufeff\x1a"))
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
        problem = _("a quotation mark is not closed, or a cell has more than %(most)s characters.")
        raise bad_line(line, problem % {"most": grouped(csv.field_size_limit())}) from None
