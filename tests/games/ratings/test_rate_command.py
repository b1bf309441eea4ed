import csv
import json
import os
import subprocess
import sys
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.ratings.queries import club_ratings
from games.ratings.services import catch_up
from tests.games.rating_systems.test_systems import league

# The second game was played first.
RESULTS = """game,date,player,score
late,2024-03-08,olive,30
late,2024-03-08,Basil,20
late,2024-03-08,Hazel,10
early,2024-03-01,Olive,10
early,2024-03-01,Basil,20
early,2024-03-01,Hazel,90
"""


@pytest.fixture
def results(tmp_path):
    (path := tmp_path / "results.csv").write_text(RESULTS)
    return path


def rate(*arguments):
    call_command("rate", *map(str, arguments), stdout=(out := StringIO()))
    return out.getvalue()


def write(path, tables):
    rows = (f"{n},2024-03-01,P{p},{s}" for n, table in enumerate(tables) for p, s in table.items())
    path.write_text("\n".join(["game,date,player,score", *rows]))


def test_it_needs_no_database_or_data_folder(results, tmp_path):
    command = [sys.executable, "-c", "from salad_league.cli import main; main()", "rate", results]
    env = os.environ | {"SALAD_DATA_DIR": str(tmp_path / "data"), "DATABASE_URL": "nonsense"}
    done = subprocess.run(command, env=env, capture_output=True, text=True, check=True)
    assert "?      2  Olive" in done.stdout
    assert not (tmp_path / "data").exists()


def test_forecasts_are_given_before_each_game_in_the_order_played(results, tmp_path):
    rate(results, "--system", "elo", "--k", 32, "--forecasts", out := tmp_path / "out.csv")
    header, *rows = csv.reader(out.read_text("utf-8").splitlines())
    assert header == ["game", "player", "opponent", "chance"]
    assert [(row[0], row[3]) for row in rows[:3]] == [("early", "0.5")] * 3
    assert rows[4][:3] == ["late", "olive", "Hazel"]
    assert float(rows[4][3]) == pytest.approx(1 / (1 + 10 ** (-32 / 400)))


def test_it_agrees_with_a_club_that_imports_the_file(results, club):
    call_command("import_results", club.slug, results, verbosity=0, stdout=StringIO())
    catch_up(club)
    rated = json.loads(rate(results, "--json"))["ratings"]
    assert [row["rating"] for row in rated] == [row.rating for row in club_ratings(club)]


def test_fitting_sees_only_its_share(results):
    write(results, league(0, 200) + league(150, 600))
    assert json.loads(rate(results, "--fit", 0.25, "--json"))["scale"] == 0.5
    assert json.loads(rate(results, "--json", "--fit"))["scale"] > 1
    assert "over the last 600 of 800 games" in rate(results, "--fit", 0.25)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--fit", "30"], "up to 1"),
        (["--fit", "nan"], "up to 1"),
        (["--fit", "0.1"], "no game to fit on"),
        (["--k", "20"], "Only the elo system"),
        (["--system", "elo", "--k", "0"], "K must be"),
        (["--forecasts", "results.csv"], "overwrite"),
        (["--forecasts", "nowhere/out.csv"], "Cannot write"),
    ],
)
def test_bad_options_name_their_cause(results, monkeypatch, options, cause):
    monkeypatch.chdir(results.parent)
    with pytest.raises(CommandError, match=cause):
        rate(results, *options)
    assert results.read_text("utf-8") == RESULTS


def test_bad_files_name_their_cause(results):
    with pytest.raises(CommandError, match="Cannot read"):
        rate(results.with_name("missing.csv"))
    results.write_text(RESULTS.replace("08,Basil", "08,OLIVE"))
    with pytest.raises(CommandError, match=r"3.*OLIVE is in game “late” twice"):
        rate(results)
