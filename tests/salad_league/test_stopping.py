"""How the server ends: when `start` asks, when a page asks, and when its socket is lost."""

import asyncio
from multiprocessing import Pipe
from pathlib import Path
from unittest.mock import Mock

import pytest
from django.db import connection

from salad_league.core.backups import files
from salad_league.core.errors import Conflict
from salad_league.core.serving import control, ports
from salad_league.management.commands import serve
from tests.support import build

application = Mock()  # the real one stays closed once a server has stopped


@pytest.fixture
def start(monkeypatch, settings, tmp_path):
    """The end of the pipe that `salad-league start` holds, to a server that is about to run."""
    settings.DATA_DIR, settings.ALLOWED_HOSTS = tmp_path, []
    monkeypatch.setattr(serve, "APPLICATION", f"{__name__}.application")
    monkeypatch.setattr(control, "FAREWELL_SECONDS", 0)
    ours, theirs = Pipe()
    starter = control.Starter(theirs, opens_browser=False)
    monkeypatch.setattr(control, "current", control.Running(ports.LOOPBACK, 0, starter))
    with ours, theirs:
        yield ours


@pytest.fixture
def server(start):
    with ports.listen(ports.LOOPBACK, 0) as listener:
        yield serve.Server(listener, control.current)


def run(server):
    asyncio.run(asyncio.wait_for(server.serve([server.listener]), 30))


def test_stopping_leaves_a_backup_unless_there_is_nothing_to_keep(transactional_db, start, server):
    start.send("stop")
    run(server)
    assert files.stored() == []
    build.club("hall")
    with ports.listen(ports.LOOPBACK, 0) as listener:
        run(serve.Server(listener, control.current))
    expected = [files.Reason.STOP] if connection.vendor == "sqlite" else []
    assert [each.reason for each in files.stored()] == expected
    assert not start.poll()


def test_a_page_has_start_go_back_to_a_backup_and_the_next_must_wait(start, server):
    control.restart(Path("monday.sqlite3"))
    with pytest.raises(Conflict, match="stopping or starting"):
        control.stop()
    run(server)
    assert start.poll()
    assert start.recv() == control.Restart(Path("monday.sqlite3"), "en")
    assert files.stored() == []


def test_a_server_that_has_lost_its_socket_ends_to_be_started_again(server):
    assert not asyncio.run(server.on_tick(1))
    server.listener.close()
    assert asyncio.run(server.on_tick(2))
    assert control.current.restart == control.Restart()
