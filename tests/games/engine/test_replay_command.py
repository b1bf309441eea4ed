import io
import json
import os
import subprocess
import sys
from random import Random

import pytest
from django.core.management import CommandError, call_command

from games.engine.presets import make_rules
from games.engine.record_files import write_line
from games.engine.records import outcome, to_record
from games.engine.selfplay import random_game
from games.management.commands.replay import Command
from tests import ROOT

GAME = random_game(make_rules(), 4, Random(1))
LINE = write_line(GAME)


@pytest.fixture
def replay(tmp_path, capsys):
    def run(content, *options):
        (tmp_path / "games.jsonl").write_bytes(content)
        call_command(Command(), str(tmp_path / "games.jsonl"), *options)
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\n \n"])
def test_files_as_editors_save_them(replay, encoding, ending):
    printed = replay((LINE + ending + LINE).encode(encoding), "--json")
    assert [json.loads(line) for line in printed.splitlines()] == [outcome(GAME)] * 2


def test_one_record_laid_out_over_many_lines(replay):
    content = json.dumps(to_record(GAME), indent=2).encode()
    assert json.loads(replay(content, "--json")) == outcome(GAME)


def test_standard_input(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(LINE.encode())))
    call_command(Command(), "-", "--json")
    assert json.loads(capsys.readouterr().out) == outcome(GAME)


def test_people_get_a_score_sheet(replay):
    lines = replay(LINE.encode()).splitlines()
    assert lines[0] == "Line 1: Classic, standard deck, 4 players"
    assert lines[2].split() == ["Tricks", *map(str, GAME.hands[0].points)]
    assert lines[8].split() == ["Total", *map(str, GAME.totals)]


def test_people_are_told_where_an_error_is(replay, capsys):
    record = to_record(GAME)
    record["hands"][1]["plays"].append("2C")
    with pytest.raises(CommandError, match="1 of 1"):
        replay(b"\n\n" + json.dumps(record).encode())
    assert capsys.readouterr().out.startswith("Line 3, hand 2, play 53: Every card")


@pytest.mark.parametrize(
    ("content", "cause"), [(b"", "no game records"), (b" \n", "no game"), (b"caf\xe9\n", "UTF-8")]
)
def test_unusable_files(replay, content, cause):
    with pytest.raises(CommandError, match=cause):
        replay(content)


def test_a_missing_file(tmp_path):
    with pytest.raises(CommandError, match=r"none\.jsonl: No such file"):
        call_command(Command(), str(tmp_path / "none.jsonl"))


def test_without_settings_it_answers_every_record_and_exits_with_one():
    script = (
        "from games.management.commands.replay import Command;"
        "Command().run_from_argv(['salad-league', 'replay', '-', '--json'])"
    )
    done = subprocess.run(
        [sys.executable, "-c", script],
        input=f"nonsense\n{LINE}\n",
        env={key: value for key, value in os.environ.items() if key != "DJANGO_SETTINGS_MODULE"},
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    refused, scored = map(json.loads, done.stdout.splitlines())
    assert (refused["error"]["code"], scored, done.returncode) == ("bad_json", outcome(GAME), 1)
    assert "Traceback" not in done.stderr
