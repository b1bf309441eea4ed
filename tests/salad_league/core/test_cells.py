"""What the program that reads a workbook writes out. Its limits need a process of their own."""

import io
import json
import sys
from datetime import date, datetime
from types import SimpleNamespace

import pytest

from salad_league.core.spreadsheets import cells
from tests.support.spreadsheets import workbook


@pytest.fixture
def written(monkeypatch):
    """Runs it as on a system that limits no memory, and returns each sheet's rows."""

    def run(data, *names):
        request = json.dumps([0, names]).encode() + b"\n" + data
        stdin, stdout = (SimpleNamespace(buffer=io.BytesIO(held)) for held in (request, b""))
        system = SimpleNamespace(platform="darwin", stdin=stdin, stdout=stdout, exit=sys.exit)
        monkeypatch.setattr(cells, "sys", system)
        cells.main()
        sheets = stdout.buffer.getvalue().split(cells.END_OF_SHEET)[:-1]
        return [[json.loads(line) for line in sheet.splitlines()] for sheet in sheets]

    return run


def test_the_sheets_that_were_asked_for_come_in_that_order(written):
    data = workbook(A=[["a"]], B=[["b"]], Blank=[], C=[["c"]])
    assert written(data, "C", "Blank", "A") == [[["c"]], [], [["a"]]]


def test_empty_rows_and_columns_keep_each_cell_in_its_place(written):
    data = workbook(A=[[], [None, "Basil"], [], [None, None, "Hazel"]])
    assert written(data, "A") == [[[], ["", "Basil", ""], [], ["", "", "Hazel"]]]


def test_numbers_and_dates_are_written_so_that_they_read_in_one_way(written):
    values = {
        "2024-03-01": date(2024, 3, 1),
        "2024-03-01 19:45:00": datetime.fromisoformat("2024-03-01 19:45"),
        "1": 1,
        "True": True,
        "-20": -20.0000000001,
        "1.120000": 1.12,
        "#REF!": "#REF!",
    }
    assert written(workbook(A=[[*values.values()]]), "A") == [[[*values]]]


def test_a_damaged_workbook_ends_it_with_a_status_of_its_own(written):
    with pytest.raises(SystemExit) as ended:
        written(workbook(A=[["a"]])[:500], "A")
    assert ended.value.code == cells.DAMAGED
