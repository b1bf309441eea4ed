"""Writes out a workbook's cells as text. It is a program that `workbooks` runs for each file.

calamine holds a sheet as a full grid, with a copy of the text in each cell, and aborts its process
if memory runs out. So it gets a process of its own, whose memory Linux limits.

The workbook comes on standard input, after a line of JSON with that limit and the sheets' names.
Each row goes out as a line of JSON, and each sheet ends with a form feed.
"""

import io
import os
import sys
from collections.abc import Iterator
from datetime import date, datetime, time
from functools import lru_cache

import orjson
from python_calamine import CalamineSheet, CalamineWorkbook, CellError

END_OF_SHEET = b"\f"
DAMAGED = 65  # an exit status


def main() -> None:
    memory, names = orjson.loads(sys.stdin.buffer.readline())
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
    written = io.BytesIO()  # held here first, so that the limit covers it too
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
        for name in names:
            written.writelines(_lines(book.get_sheet_by_name(name, load_merged_cells=False)))
            written.write(END_OF_SHEET)
    except MemoryError:
        os.abort()  # as calamine does
    except BaseException:  # a panic in Rust is no `Exception`
        sys.exit(DAMAGED)
    sys.stdout.buffer.write(written.getbuffer())


def _lines(sheet: CalamineSheet) -> Iterator[bytes]:
    if sheet.start is None:
        return
    margin = [""] * sheet.start[1]  # calamine leaves out the empty columns on the left
    for row in sheet.iter_rows(preserve_errors=True):
        cells = [
            cell if type(cell) is str else cell.value if type(cell) is CellError else _text(cell)
            for cell in row
        ]
        yield orjson.dumps(margin + cells if any(cells) else [], option=orjson.OPT_APPEND_NEWLINE)


@lru_cache(4096, typed=True)
def _text(value: object) -> str:
    """Writes a cell's value as text that can be read in only one way."""
    match value:
        case datetime() if value.time() != time.min:
            return value.isoformat(" ")
        case datetime():
            return value.date().isoformat()
        case date():
            return value.isoformat()
        case float() if round(value, 6).is_integer():  # a sum may be off in its last bits
            return str(round(value))
        case float():
            return f"{value:.6f}"  # never three places, which could be thousands
    return str(value)


if __name__ == "__main__":
    main()
