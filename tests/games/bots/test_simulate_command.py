import json
import os
import subprocess
import sys
from math import sqrt
from statistics import fmean, stdev

import pytest
from django.core.management import CommandError, call_command

from games.management.commands import replay, simulate
from tests import ROOT

BOTS = ("--bots", "medium,random,random")


@pytest.fixture
def run(capsys):
    def run(module, *options):
        call_command(module.Command(), *map(str, options))
        return capsys.readouterr().out

    return run


def test_the_records_replay_to_the_printed_averages(run, tmp_path):
    out = tmp_path / "games.jsonl"
    printed = run(simulate, *BOTS, "--games", 4, "--rules", "short", "--records", out)
    totals = [json.loads(line)["totals"] for line in run(replay, out, "--json").splitlines()]
    for line, scores in zip(printed.splitlines()[3:], zip(*totals, strict=True), strict=True):
        assert line.split()[2:4] == [f"{fmean(scores):.1f}", f"{stdev(scores) / sqrt(4):.1f}"]
    assert [json.loads(line)["dealer"] for line in out.read_text().splitlines()] == [0, 1, 2, 0]


def test_the_seed_decides_the_games(run):
    first, again, other = (run(simulate, *BOTS, "--games", 1, "--seed", seed) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--bots", "medium,wizard,random"), "no bot called “wizard”"),
        (("--bots", "medium,random"), "from 3 to 12 bots"),
        (("--games", 0), "number of games"),
        (("--games", "many"), "invalid int"),
        (("--rules", "bridge"), "rules must be one of"),
        (("--deck", "tarot"), "deck must be one of"),
    ],
)
def test_bad_input_is_named_and_overwrites_nothing(run, tmp_path, options, cause):
    out = tmp_path / "games.jsonl"
    out.write_text("kept")
    with pytest.raises(CommandError, match=cause):
        run(simulate, *BOTS, "--games", 1, "--records", out, *options)
    assert out.read_text() == "kept"


def test_the_real_command_needs_no_data_and_shows_no_traceback(tmp_path):
    def command(*options):
        code = "from salad_league.cli import main; main()"
        return subprocess.run(
            [sys.executable, "-c", code, "simulate", *BOTS, "--games", "1", *options],
            cwd=ROOT,
            env=os.environ | {"SALAD_DATA_DIR": str(tmp_path / "data")},
            capture_output=True,
            text=True,
        )

    assert "Par is 400." in command().stdout
    refused = command("--records", str(tmp_path / "missing" / "games.jsonl"))
    assert (refused.returncode, refused.stdout) == (1, "")
    assert "Cannot write" in refused.stderr
    assert "Traceback" not in refused.stderr
    assert not (tmp_path / "data").exists()
