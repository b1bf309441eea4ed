"""The `salad-league` command finds each of its commands, and ends without a traceback."""

import gc
import io
import os
import re
import runpy
import sys
from importlib.metadata import version
from pathlib import Path
from unittest.mock import Mock

import pytest
from django.core.management import get_commands

from salad_league import cli


@pytest.fixture
def run(monkeypatch, settings, capsys):
    """Runs the command in this process, and returns what it printed."""
    settings.LOGGING_CONFIG = None  # or Django would set up the log again
    monkeypatch.setattr(cli, "atexit", Mock())
    thresholds = gc.get_threshold()

    def command(*arguments):
        monkeypatch.setattr(sys, "argv", ["salad-league", *arguments])
        runpy.run_module("salad_league", run_name="__main__")
        return capsys.readouterr().out

    yield command
    gc.set_threshold(*thresholds)


@pytest.mark.parametrize("arguments", [[], ["-h"], ["--help"]])
def test_the_overview_lists_only_commands_that_exist(run, arguments):
    listed = re.findall(r"^  ([a-z-]+)  ", run(*arguments), re.M)
    assert "restore-backup" in listed
    assert {name.replace("-", "_") for name in listed} <= set(get_commands())


def test_it_tells_its_version(run):
    assert run("--version") == f"{version('salad-league')}\n"


def test_a_command_is_named_with_hyphens(run, capsys):
    with pytest.raises(SystemExit, match="0"):
        run("add-launcher", "--help")
    assert "Add Salad League to this computer's applications" in capsys.readouterr().out


def test_a_command_that_needs_no_data_folder_gets_its_arguments(run, tmp_path, capsys):
    with pytest.raises(SystemExit, match="1"):
        run("replay", str(tmp_path / "lost.jsonl"))
    assert "lost.jsonl" in capsys.readouterr().err


def test_a_letter_that_the_console_lacks_is_spelt_out(run, settings, tmp_path, monkeypatch):
    settings.DATA_DIR = tmp_path / "Zoë"
    console = io.TextIOWrapper(io.BytesIO(), encoding="ascii", write_through=True)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", console)
        run("backup", "--list")
    assert rb"Zo\xeb" in console.buffer.getvalue()


def test_ctrl_c_ends_it_with_the_usual_status(run, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", Mock(write=Mock(side_effect=KeyboardInterrupt)))
        with pytest.raises(SystemExit, match="130"):
            run("--help")


def test_once_its_reader_has_gone_it_prints_nothing_more(run, monkeypatch, tmp_path):
    with (
        (tmp_path / "pipe").open("w") as pipe,
        Path(os.devnull).open("w") as null,
        monkeypatch.context() as patch,
    ):
        broken = Mock(write=Mock(side_effect=BrokenPipeError), fileno=pipe.fileno)
        patch.setattr(sys, "stdout", broken)
        patch.setattr(os, "open", lambda path, _flags: {os.devnull: null.fileno()}[path])
        with pytest.raises(SystemExit, match="1"):
            run("--help")
        pipe.write("what Python flushes on its way out")
    assert (tmp_path / "pipe").read_text() == ""
