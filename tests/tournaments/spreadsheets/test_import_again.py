"""A sheet that has grown or been relabelled doubles nothing and loses nothing."""

import pytest

from games.scoring.services.log import Edit
from games.scoring.services.scores import record_totals
from salad_league.core.errors import Invalid
from tests.support.spreadsheets import LONG, imported, preview, previewed
from tournaments.spreadsheets.queries.stored_games import stored_games
from tournaments.spreadsheets.reading.findings import Choices
from tournaments.spreadsheets.services.imports import new_import
from tournaments.spreadsheets.services.storing import import_file


def bring(club, text, **choices):
    job = new_import(club, "results", "", by=None)
    return len(import_file(job, text.encode(), Choices(**choices)).games)


def held(club):
    return {game.label: game.totals[0] for game in stored_games(club.games.all())}


def sheet(*scores, numbered=False):
    """Games of one table on one day, each known by Ann's score."""
    rows = [f"{n},2024-03-14,{score},20,30" for n, score in enumerate(scores, 1)]
    lines = ["No,Date,Ann,Bo,Cy", *rows]
    return "\n".join(line if numbered else line.partition(",")[2] for line in lines)


def test_a_second_table_does_not_double_the_first(club):
    text = "Date,Table,Game,Ann,Bo,Cy,Di\n2024-03-14,1,1,1,2,3,"
    assert [bring(club, t) for t in (text, text + "\n2024-03-14,2,1,,4,5,6")] == [1, 1]


@pytest.mark.parametrize(("answer", "added"), [("same", 0), ("new", 1)])
def test_a_stored_game_under_another_label_is_asked_about(club, answer, added):
    imported(club, LONG)
    text = LONG.replace("\n2,", "\nSpring,")
    [question] = preview(previewed(club, text))["questions"]
    assert (question["choice"], question["answer"]) == ("relabelled", "")
    assert "Line 5: game “Spring”" in question["text"]
    assert bring(club, text, relabelled=answer) == added


def test_a_row_that_renumbers_the_others_is_added_and_they_are_not(club):
    bring(club, sheet(1, 2, numbered=True))
    grown = sheet(9, 1, 2, numbered=True)
    with pytest.raises(Invalid, match="--relabelled same"):
        bring(club, grown)
    assert [bring(club, grown, relabelled="same") for _ in range(2)] == [1, 0]
    assert held(club) == {"1": 1, "2": 2, "1 (2)": 9}


def test_with_no_labels_a_forgotten_game_can_go_above_the_others(club):
    bring(club, sheet(1, 2))
    record_totals(club.games.get(label="2"), [3, 20, 30], Edit(None, "A slip"))
    assert [bring(club, sheet(9, 1, 2)) for _ in range(2)] == [1, 0]
    assert held(club) == {"1": 1, "2": 3, "3": 9}


def test_with_no_labels_a_changed_score_is_no_new_game(club):
    bring(club, sheet(1, 2))
    assert bring(club, sheet(1, 5)) == 0


@pytest.mark.parametrize("numbered", [True, False])
def test_games_with_equal_scores_in_one_file_all_count(club, numbered):
    sheets = [sheet(*[1] * games, numbered=numbered) for games in (2, 2, 3)]
    assert [bring(club, text) for text in sheets] == [2, 0, 1]
