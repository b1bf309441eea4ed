"""A file past a limit is refused before it is stored or parsed, and the limit is named."""

import io
import tracemalloc
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError
from django.urls import reverse

from salad_league.core.spreadsheets import packing, rows
from salad_league.core.spreadsheets.rows import MEGABYTE
from tests.support.api import Api
from tests.support.spreadsheets import LONG, cells, workbook

ONE_LINE = b"a," * MEGABYTE


@pytest.mark.parametrize(
    ("data", "limit"),
    [
        (ONE_LINE, "Line 1 is longer than 1 MB"),
        (b"a\r\nb\r\n" + ONE_LINE + b"\r\nc", "Line 3 is longer than 1 MB"),
        (b"a\n" * (rows.MAX_ROWS + 1), "more than 1,048,576 rows"),
    ],
    ids=range(3),
)
def test_an_upload_past_a_limit_is_never_stored(club, desk, organiser, data, limit):
    form = {"kind": "results", "file": SimpleUploadedFile("big.csv", data)}
    assert limit in desk.post(reverse("spreadsheets", args=[club.slug]), form).text
    assert limit in str(Api(organiser).refused(413, "POST", "import-file/?kind=results", raw=data))
    assert not club.imports.exists()


def test_one_long_line_is_refused_without_being_read_whole(command):
    data = ONE_LINE * 5
    command(LONG, name="rate")  # so that what it imports is not counted
    tracemalloc.start()
    try:
        with pytest.raises(CommandError, match="longer than 1 MB"):
            command(data, name="rate")
        assert tracemalloc.get_traced_memory()[1] < len(data) / 2
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("data", "limit"),
    [
        (b'"a\n",' * (MEGABYTE // 2), "Line 1 is longer than 1 MB"),
        (b"a" + b"," * 20_000, "Line 1 has more than 5,000 columns"),
        (b"a" * 200_000, "more than 131,072 characters"),
    ],
    ids=range(3),
)
def test_the_limit_that_a_row_broke_is_named(command, data, limit):
    with pytest.raises(CommandError, match=limit):
        command(data)


def test_too_many_cells_are_counted_before_any_is_read(club, desk, monkeypatch):
    monkeypatch.setattr(rows, "MAX_CELLS", 10)
    form = {"kind": "results", "text": LONG}
    assert "more than 10 cells" in desk.post(reverse("spreadsheets", args=[club.slug]), form).text


def test_the_limit_that_a_workbook_broke_is_named(command, monkeypatch):
    data = io.BytesIO(workbook(Scores=cells(LONG)))
    with zipfile.ZipFile(data, "a", zipfile.ZIP_DEFLATED) as book:
        book.writestr("padding", b" " * 20 * MEGABYTE)
    with pytest.raises(CommandError, match="more than 100 times its own size"):
        command(data.getvalue())
    monkeypatch.setattr(packing, "MAX_PARTS", 3)
    with pytest.raises(CommandError, match="more than 3 parts"):
        command(data.getvalue())
