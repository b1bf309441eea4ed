"""No total or count becomes a player, and no player is dropped or joined in silence."""

import pytest

from salad_league.core.errors import Invalid
from tests.support.spreadsheets import GAMES, LONG
from tests.tournaments.spreadsheets.test_results_file import PAIRS, findings_of, read


def wide(headings, *rows):
    lines = (f"2024-03-{day},{row}" for day, row in enumerate(rows, 14))
    return "\n".join([f"Date,{headings}", *lines])


@pytest.mark.parametrize("row", ["2,2024-04-03,Total,6", "2,2024-04-03,SUM:,6", "Sum,,,6"])
def test_a_row_of_sums_is_left_out_with_a_note(row):
    assert read(LONG + row) == GAMES
    assert findings_of(LONG + row).notes == ["Line 9: a row of sums, which is left out."]


def test_a_sum_in_a_players_place_is_left_out_with_a_note():
    text = PAIRS.replace("-20,,", "-20,Total,1100")
    assert read(text) == GAMES
    assert findings_of(text).notes == ["Line 2: a sum in a player's place is left out."]


def test_sum_can_be_a_surname():
    rows = (f"{name},1,2024-03-14,5" for name in ("Sum,Ann", "Cos,Bo", "Kale,Cy"))
    assert "Ann Sum" in read("\n".join(["Surname,First name,Game,Date,Score", *rows]))[0][2]


@pytest.mark.parametrize("heading", ["Game total", "Hands", "Total", "Day", "Par"])
def test_a_column_of_numbers_that_is_left_out_gets_a_note_and_can_be_kept(heading):
    text = wide(f"Ann,Bo,Cy,{heading},Notes", "10,20,30,6,fun")
    assert list(read(text)[0][2]) == ["Ann", "Bo", "Cy"]
    [note] = findings_of(text).notes
    assert f'--column "{heading}=scores"' in note
    assert read(text, columns={heading: "scores"})[0][2][heading] == 6
    assert findings_of(text, columns={heading: "ignore"}).notes == []


def test_a_column_that_mostly_equals_the_sum_of_the_others_is_asked_about():
    text = wide("Ann,Bo,Cy,All", "10,20,30,60", "1,2,4,7", "5,5,5,16")
    with pytest.raises(Invalid, match=r'(?s)sum of the others.*--column "All=ignore"'):
        read(text)
    assert [len(read(text, columns={"All": r})[0][2]) for r in ("ignore", "scores")] == [3, 4]


def test_a_player_who_once_takes_half_the_points_is_not_asked_about():
    assert len(read(wide("Ann,Bo,Cy,Di", "10,20,30,60", "10,20,30,"))) == 2


def test_two_columns_with_one_name_are_refused():
    text = wide("John,Ann,Bob,JOHN", "10,20,30,", ",20,30,99")
    with pytest.raises(Invalid, match="Line 1: the columns B and E are both headed “John”"):
        read(text)
    assert len(read(text.replace("JOHN", "John (junior)"))) == 2
