"""Table files: what is written comes back, and what is too large is refused unread."""

import io
import sys
import zipfile
from datetime import date, datetime, time, timedelta
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from salad_league.core.errors import Invalid
from salad_league.core.spreadsheets import rows, writing
from salad_league.core.spreadsheets.opening import open_tables
from salad_league.core.spreadsheets.rows import MEGABYTE, TooLarge
from salad_league.core.spreadsheets.writing import Sheet, write
from tests.support.spreadsheets import workbook

SHEET = "xl/worksheets/sheet1.xml"


def read(data):
    table = next(table for table in open_tables(data) if table.delimiter in ("", ","))
    return [row.cells for row in table.rows()]


def repacked(change, added=()):
    out = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook(A=[["a"], ["b"]]))) as source,
        zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as copy,
    ):
        for name in source.namelist():
            copy.writestr(name, change(source.read(name)) if name == SHEET else source.read(name))
        for name, content in added:
            copy.writestr(name, content)
    return out.getvalue()


def declaring(data, size):
    """With another unpacked size for the sheet, in the zip's directory."""
    at = data.rindex(SHEET.encode()) - 22
    return data[:at] + size.to_bytes(4, "little") + data[at + 4 :]


@pytest.mark.parametrize("format", ["csv", "xlsx"])
@settings(max_examples=15)
@given(st.lists(st.text("=+-@'\",;#a1é李", min_size=1, max_size=5), min_size=1, max_size=20))
def test_text_survives_going_out_and_back_in(format, texts):
    written = [[text, "x"] for text in texts]
    assert read(write(Sheet("T", ["=a", "b"], written), format)) == [["=a", "b"], *written]


def test_a_workbook_holds_text_numbers_and_dates_and_no_formula():
    row = ["=1+1", "#N/A", "007", -5, Fraction(1, 3), date(2024, 3, 1)]
    sheet = load_workbook(io.BytesIO(write(Sheet("a/b", "ABCDEF", [row]), "xlsx"))).active
    assert [cell.data_type for cell in sheet[2]] == ["s", "s", "s", "n", "n", "d"]
    assert [cell.value for cell in sheet[2]][:5] == [*row[:4], 0.33]
    assert sheet.column_dimensions["F"].width > len("2024-03-01")


def test_a_csv_guards_text_and_leaves_negative_numbers():
    data = write(Sheet("T", ["a", "b"], [["-5", -5], ["=1+1", None]]), "csv")
    assert data == "\ufeffa,b\r\n'-5,-5\r\n'=1+1,\r\n".encode()


def test_rows_past_a_sheets_end_go_on_to_another(monkeypatch):
    monkeypatch.setattr(writing, "SHEET_ROWS", 2)
    book = load_workbook(io.BytesIO(write(Sheet("T", ["n"], [[1], [2], [3]]), "xlsx")))
    assert [list(sheet.values) for sheet in book] == [[("n",), (1,), (2,)], [("n",), (3,)]]


def test_half_a_million_rows_are_within_the_limits():
    assert sum(1 for _row in open_tables(b"a\n" * 500_000)[0].rows()) == 500_000


def test_too_many_rows_are_refused_before_any_is_read():
    with pytest.raises(TooLarge, match="1,048,576 rows"):
        open_tables(b"a\n" * (rows.MAX_ROWS + 1))


@pytest.mark.parametrize(
    ("declared", "limit"),
    [(None, "100 times its own size"), (4000 * MEGABYTE, "500 MB"), (500, "100 times its own")],
)
def test_a_small_workbook_that_unpacks_to_too_much_is_refused(declared, limit):
    data = repacked(lambda xml: xml + b" " * 11 * MEGABYTE)
    with pytest.raises(TooLarge, match=f"unpacks to more than {limit}"):
        open_tables(declaring(data, declared) if declared else data)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b"<worksheet", b'<!DOCTYPE w [<!ENTITY a "aaaa">]><worksheet', "damaged"),
        (b"<sheetData>", b"<x/>" * 1_400_000 + b"<sheetData>", "too intricate"),
        (b'<row r="2"', b'<row r="99999999999"', "rows"),
    ],
    ids=range(3),
)
def test_workbooks_that_would_take_for_ever_are_refused(old, new, cause):
    with pytest.raises(Invalid, match=cause):
        read(repacked(lambda xml: xml.replace(old, new)))


@pytest.mark.parametrize("cell", [b"AD1000000", b"XFD1048576"])
def test_cells_that_lie_far_apart_are_refused(cell):
    with pytest.raises(TooLarge, match=r"has a cell far from the rest: it spans 1,0\d\d,\d+ rows"):
        read(repacked(lambda xml: xml.replace(b'r="A2"', b'r="%s"' % cell)))


def test_an_empty_cell_may_lie_far_from_the_rest():
    empty = b'<row r="1048576"><c r="XFD1048576" s="0"/></row></sheetData>'
    assert read(repacked(lambda xml: xml.replace(b"</sheetData>", empty))) == [["a"], ["b"]]


@pytest.mark.parametrize(
    "cells",
    [b"<c r='AD1000000'><v>1</v></c>", b'<c t="s"><v>0</v></c>' * 4000],
    ids=["a far cell that the scan misses", "one long text in many cells"],
)
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits a process's memory")
def test_memory_is_limited_whatever_takes_it(cells):
    strings = [("xl/sharedStrings.xml", b"<sst><si><t>%s</t></si></sst>" % (b"a" * 100_000))]
    data = repacked(lambda xml: xml.replace(b"</row>", cells + b"</row>", 1), strings)
    with pytest.raises(TooLarge, match="more than 256 MB"):
        read(data)


def test_each_kind_of_cell_is_read_as_text_in_its_own_place():
    day = datetime.fromisoformat("2024-03-01")
    values = {
        "2024-03-01": day,
        "2024-03-01 19:45:00": day.replace(hour=19, minute=45),
        "19:45:00": time(19, 45),
        "0:05:00": timedelta(minutes=5),
        "300": 299.9999999999,
        "1.125000": 1.125,
        "15145550123": 15145550123,
        "True": True,
        "#DIV/0!": "#DIV/0!",
    }
    [table] = open_tables(workbook(A=[[], [None, *values.values()], [], [None, None, "=1+1"]]))
    found = [(row.line, row.cells) for row in table.rows()]
    assert found == [(2, ["", *values]), (4, ["", "", rows.NO_VALUE])]


def test_wrong_dimensions_hide_no_row():
    assert read(repacked(lambda xml: xml.replace(b'"A1:A2"', b'"A1:A1"'))) == [["a"], ["b"]]


def test_a_workbook_keeps_equal_headings_mixed_columns_and_an_empty_table():
    def read(*rows):
        data = write(Sheet("T", ["a", "a", "=b"], rows), "xlsx")
        return list(load_workbook(io.BytesIO(data)).active.values)

    header, *rows = read([None, 1, "x"], ["=1+1", 2.5, 7], [date(2020, 4, 23), "007", None])
    assert [heading.strip() for heading in header] == ["a", "a", "=b"]
    assert rows[:2] == [(None, 1, "x"), ("=1+1", 2.5, 7)]
    assert (rows[2][0].date(), rows[2][1:]) == (date(2020, 4, 23), ("007", None))
    assert read()[0] == header
    assert read(*[[None, 1, 2]] * 300, [date(2020, 4, 23), 1, 2])[-1][0].date() == date(2020, 4, 23)
