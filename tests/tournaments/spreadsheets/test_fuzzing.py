"""Whatever a file holds, its reader gives a result or its own refusal."""

import io
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.errors import RuleError
from games.engine.record_files import read_lines, replay_line, write_line
from games.engine.rules import TABLE_SIZES
from salad_league.core.errors import Invalid
from tests.support import build
from tests.support.spreadsheets import LONG, cells, workbook
from tests.tournaments.spreadsheets.test_results_file import PAIRS, WIDE
from tournaments.spreadsheets.reading.findings import WORDS, Choices, Findings
from tournaments.spreadsheets.reading.headings import ROLES
from tournaments.spreadsheets.reading.results import examine_results
from tournaments.spreadsheets.reading.roster import examine_roster

BOOK = workbook(Results=[*cells(LONG), [3, 45365.5, True, "=1/0"]])
ODD = [
    *(
        "game",
        "date",
        "player",
        "score",
        "name",
        "first",
        "last",
        "email",
        "round",
        "P1",
        "#",
        "Nom",
    ),
    *(
        "",
        "-",
        "1.120",
        "1,000",
        "03/04/05",
        "31/02/2024",
        "45365",
        "9" * 30,
        "²",
        "٣",
        "1 mars 24",
    ),
    *('"', "%s", "\x1b", "\u2028", "\x1c", "Total", "1.", "Club 2024", "9E+99", "0000-00-00"),
]
CELLS = st.sampled_from(ODD) | st.text(max_size=6)
CHOICES = st.builds(
    Choices,
    negative=st.booleans(),
    date=st.sampled_from(["", "2024-03-14", "x"]),
    columns=st.dictionaries(st.sampled_from(ODD[:8]), st.sampled_from(list(ROLES)), max_size=2),
    **{name: st.sampled_from(["", *words]) for name, words in WORDS.items()},
)


def spliced(data, pieces):
    """The data with a few stretches replaced."""

    def apply(edits):
        changed = data
        for start, length, piece in edits:
            changed = changed[:start] + piece + changed[start + length :]
        return changed

    edit = st.tuples(st.integers(0, len(data)), st.integers(0, 8), pieces)
    return st.lists(edit, min_size=1, max_size=3).map(apply)


def read_both_ways(data, choices):
    with suppress(Invalid):
        games = examine_results(data, choices, findings := Findings())
        findings.require_clear()
        assert games
        assert all(len(set(game.names)) == len(game.scores) in TABLE_SIZES for game in games)
    with suppress(Invalid):
        members = examine_roster(data, choices, findings := Findings())
        findings.require_clear()
        assert members


@settings(max_examples=150)
@given(st.sampled_from([LONG, PAIRS, WIDE]), st.data(), CHOICES)
def test_any_cell_anywhere(text, data, choices):
    rows = cells(text)
    for row, column, cell in data.draw(
        st.lists(st.tuples(*[st.integers(0, 9)] * 2, CELLS), max_size=5)
    ):
        rows[row % len(rows)][column % len(rows[0])] = cell
    read_both_ways("\n".join(map("\t".join, rows)).encode(), choices)


@settings(max_examples=150)
@given(st.lists(st.lists(CELLS, max_size=5), max_size=5), st.sampled_from(",;\t"), CHOICES)
def test_any_table(rows, delimiter, choices):
    read_both_ways("\n".join(map(delimiter.join, rows)).encode(), choices)


@pytest.mark.parametrize("data", [LONG.encode(), LONG.encode("utf-16"), BOOK], ids=range(3))
@settings(max_examples=60)
@given(st.data())
def test_damaged_bytes(data, drawn):
    read_both_ways(drawn.draw(spliced(data, st.binary(max_size=8))), Choices())


@settings(max_examples=60)
@given(st.data())
def test_damage_inside_a_workbook(data):
    pieces = st.sampled_from([b"", b"<", b'"', b"99999", b"-1", b"nan", b"&x;", b"<c/>", b"ZZZ"])
    with (
        zipfile.ZipFile(io.BytesIO(BOOK)) as source,
        zipfile.ZipFile(out := io.BytesIO(), "w") as copy,
    ):
        hit = data.draw(st.sampled_from([name for name in source.namelist() if "xl/" in name]))
        for name in source.namelist():
            part = source.read(name)
            copy.writestr(name, data.draw(spliced(part, pieces)) if name == hit else part)
    read_both_ways(out.getvalue(), Choices())


@settings(max_examples=100)
@given(st.data(), st.sampled_from(["utf-8", "utf-16"]))
def test_damaged_game_records(data, encoding):
    pieces = st.binary(max_size=4) | st.sampled_from(
        [b'"2C"', b"null", b"[]", b"\n", b"-1", b"1e999"]
    )
    content = data.draw(spliced(write_line(build.played()).encode(encoding), pieces))
    with suppress(RuleError):
        for _number, line in read_lines(content):
            assert len(replay_line(line).totals) in TABLE_SIZES
