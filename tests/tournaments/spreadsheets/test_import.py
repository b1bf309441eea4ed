from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.common.queries import result_of
from games.ratings.queries import club_ratings
from games.scoring.services.log import Edit
from games.scoring.services.scores import record_totals
from salad_league.clubs.services.players import add_player, update_player
from tournaments.spreadsheets.reading.history import read_history

CLEAN = """game,date,player,score
b,2024-03-08,Zoë,-20
b,2024-03-08,Basil,0
b,2024-03-08,Hazel,20
a,2024-03-01,Hazel,100
a,2024-03-01,Basil,500
a,2024-03-01,Kale,600
"""


@pytest.fixture
def run(club, tmp_path):
    def import_text(text, *options):
        path, output = tmp_path / "results.csv", StringIO()
        path.write_text(text, encoding="utf-8")
        call_command("import_results", club.slug, path, *options, stdout=output, stderr=output)
        return output.getvalue()

    return import_text


def test_games_are_numbered_from_the_oldest_end_of_the_file_and_rated(club, run, capsys):
    assert "Added 2 games and 4 players" in run(CLEAN)
    assert "100%" in capsys.readouterr().err
    games = club.games.order_by("number")
    assert [(g.label, result_of(g).totals) for g in games] == [
        ("a", [100, 500, 600]), ("b", [-20, 0, 20]),
    ]  # fmt: skip
    rated = {str(rating.player): rating.games for rating in club_ratings(club)}
    assert rated == {"Zoë": 1, "Basil": 2, "Hazel": 2, "Kale": 1}


def test_importing_again_doubles_nothing_even_after_a_new_name(club, run):
    run(CLEAN)
    update_player(club.players.get(name="Kale"), name="Curly Kale", by=None)
    header, *rows = CLEAN.splitlines()
    for text in (CLEAN, CLEAN.replace("Kale", "curly kale"), "\n".join([header, *rows[::-1]])):
        assert "Added 0 games and 0 players. Already stored: 2." in run(text)
    assert (club.games.count(), club.players.count()) == (2, 4)


def test_a_correction_outlives_importing_again_and_is_reported(club, run):
    run(CLEAN)
    game = record_totals(club.games.get(label="b"), [20, 0, -20], Edit(None, "Signs"))
    assert "Line 2: game “b” is stored with other scores" in run(CLEAN)
    assert result_of(game).totals == [20, 0, -20]


def test_a_label_used_again_on_another_day_is_another_game(club, run):
    run(CLEAN)
    assert "Added 2 games and 0 players" in run(CLEAN.replace("2024", "2023"))


def test_a_name_that_differs_only_in_accents_is_the_same_player(club, run):
    zoe = add_player(club, "Zoe", by=None)
    assert "Added 2 games and 3 players" in run(CLEAN)
    assert zoe.seats.count() == 1


def test_a_dry_run_stores_nothing(club, run):
    assert "Would add 2 games and 4 players" in run(CLEAN, "--dry-run")
    assert not club.players.exists()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("score", "height", "(?s)do not show where the players.*“height”: -20, 0, 20"),
        ("Kale,600", "Kale,", "Line 5: game “a” needs 3 to 12 players, and has 2"),
        ("Kale,600", "Kale,1.000", "(?s)Line 7 has the score “1.000”.*--decimal comma"),
        ("Kale,600", "Kale,1,120", "Line 7: there are more cells"),
        ("Kale,600", "basil,600", "Line 7: basil is in game “a” twice"),
        ("Kale", "K" * 81, "Line 7: Name: .* at most 80"),
        ("a,2024-03-01,Kale,600\n", "", "Line 5: game “a” needs 3 to 12 players, and has 2"),
        ("2024-03-01", "03/01/2024", "(?s)Line 5 has the date “03/01/2024”.*--dates mdy"),
        ("2024-03-01", "2024-02-30", "Line 5: “2024-02-30” is not a date"),
        ("2024-03-01", "2999-03-01", "Line 5: 2999-03-01 has not come yet"),
        ("Kale", "Ka\0le", "not a text file"),
    ],
)
def test_a_bad_file_is_refused_whole_with_the_cause(club, run, old, new, cause):
    with pytest.raises(CommandError, match=cause):
        run(CLEAN.replace(old, new))
    assert not club.games.exists()
    assert not club.players.exists()


def test_namesakes_are_never_guessed(club, run):
    add_player(club, "Basil", nickname="senior", by=None)
    junior = add_player(club, "Basil", nickname="junior", by=None)
    with pytest.raises(CommandError, match="Line 3: the club has several players named Basil"):
        run(CLEAN)
    run(CLEAN.replace("Basil", "Basil (junior)"))
    assert junior.seats.count() == 2


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n").replace(",", ";").encode(),
        CLEAN.replace("\n", "\r").replace(",", "\t").encode(),
        CLEAN.replace(",", " , ").replace("game", "Game").encode(),
        CLEAN.replace("ë", "e\u0308").replace("600", "600.0").encode(),
        ("Our results\n\n" + CLEAN + ",,,\n").encode(),
    ],
)
def test_files_as_spreadsheets_save_them_read_alike(data):
    def content(games):
        return [(g.label, g.played_on, [(s.name, s.score) for s in g.scores]) for g in games]

    assert content(read_history(data).games) == content(read_history(CLEAN.encode()).games)
