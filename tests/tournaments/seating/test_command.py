import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command


def test_it_prints_json_without_a_data_folder(tmp_path: Path) -> None:
    command = [sys.executable, "-c", "from salad_league.cli import main; main()", "seat"]
    environment = {**os.environ, "SALAD_DATA_DIR": str(tmp_path / "data")}

    printed = subprocess.check_output(
        [*command, "--players", "28", "--rounds", "9", "--json"], env=environment
    )

    answer = json.loads(printed)
    rounds = answer.pop("rounds")
    assert [sorted(p for table in tables for p in table) for tables in rounds] == [
        list(range(1, 29))
    ] * 9
    assert answer == {"repeats": 0, "lower_bound": 0}
    assert not list(tmp_path.iterdir())


def test_byes_and_forced_repeats_are_shown(capsys: pytest.CaptureFixture[str]) -> None:
    call_command("seat", "--players=5", "--rounds=2", "--sizes=4")
    text = capsys.readouterr().out
    call_command("seat", "--players=5", "--rounds=2", "--sizes=4", "--json")

    assert (text.count("Table 1"), text.count("Byes")) == (2, 2)
    assert text.endswith("Repeats: 3. No schedule has fewer.\n")
    assert [len(byes) for byes in json.loads(capsys.readouterr().out)["byes"]] == [1, 1]


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("--players=-1", "from 3 to 2000"),
        (f"--players={10**30}", "from 3 to 2000"),
        ("--players=many", "--players"),
        ("--rounds=51", "1 to 50"),
        ("--sizes=4,9", "from 3 to 8"),
        ("--sizes=4,4", "only once"),
        ("--sizes=", "such as 4,5,3"),
        ("--sizes=8", "needs 8 players"),
    ],
)
def test_bad_input_is_told_its_cause(option: str, cause: str) -> None:
    with pytest.raises(CommandError, match=cause):
        call_command("seat", "--players=6", "--rounds=2", option)
