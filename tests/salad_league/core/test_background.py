"""Work that goes on beside the requests: the sweeps, the queue, and long jobs in steps."""

import threading
import time
from contextlib import suppress
from io import StringIO
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from django.core.management import call_command
from django.db import connection

from salad_league.accounts.models import User
from salad_league.clubs.jobs.models import Setback
from salad_league.core.db import steps
from salad_league.core.jobs import dispatch, workers
from tests.support import build

SWEEP = f"{__name__}.chore"
chore = None


@pytest.fixture
def pauses(monkeypatch, settings):
    """Notes each pause of the one sweep, whose threads run in turn and end at their third."""
    settings.SWEEPS, taken = {SWEEP: 60}, {}

    def sleep(seconds):
        own = taken.setdefault(threading.current_thread().name, [])
        own.append(seconds)
        if len(own) == 3:
            raise SystemExit

    class Thread(threading.Thread):
        def start(self):
            super().start()
            self.join()

        def run(self):
            with suppress(SystemExit):
                super().run()

    monkeypatch.setattr(workers, "time", SimpleNamespace(sleep=sleep))
    monkeypatch.setattr(workers, "threading", SimpleNamespace(Thread=Thread))
    monkeypatch.setattr(workers, "current_app", Mock())
    return taken


def test_a_worker_is_heard_from_and_runs_a_failed_sweep_again(
    transactional_db, pauses, monkeypatch, settings, caplog
):
    settings.REDIS_URL = "redis://never-reached/0"
    monkeypatch.setattr(SWEEP, Mock(side_effect=[OSError("No room"), None]))
    assert not workers.is_working()
    call_command("worker", stdout=(output := StringIO()))
    assert output.getvalue() == "Working. Stop with Ctrl+C.\n"
    assert f"{SWEEP} failed; it runs again in 60 seconds" in caplog.text
    assert pauses[SWEEP] == [0, 60, 60]
    assert (workers.is_working(), Setback.objects.exists()) == (True, False)


def test_a_sweep_in_which_one_row_fails_has_not_failed_as_a_whole(db, monkeypatch, caplog):
    def rename(user):
        User.objects.filter(pk=user.pk).update(name=user.name.split()[1])

    users = [build.user("Olive"), build.user("Basil Endive")]
    monkeypatch.setattr(SWEEP, lambda: workers.for_each(users, rename))
    assert not workers.run_sweep(SWEEP, 60, may_have_failed=True)
    assert "will be tried again" in caplog.text
    assert Setback.objects.get().error.startswith("IndexError")
    assert User.objects.get(pk=users[1].pk).name == "Endive"


def test_a_broker_that_is_down_fails_no_write(
    db, monkeypatch, caplog, django_capture_on_commit_callbacks
):
    broker = Mock(send_task=Mock(side_effect=ConnectionError("No broker")))
    monkeypatch.setattr(dispatch, "current_app", broker)
    with django_capture_on_commit_callbacks(execute=True):
        dispatch.enqueue(SWEEP)
    assert f"Could not queue {SWEEP}, so the sweep will do it: No broker" in caplog.text


def test_each_step_is_stored_by_itself_and_leaves_sqlite_to_others_for_a_while(
    transactional_db, settings, tmp_path, monkeypatch
):
    settings.DATA_DIR, slept = tmp_path, []
    now = time.time()
    clock = Mock(time=lambda: now, monotonic=Mock(side_effect=[0, 9, 9]), sleep=slept.append)
    monkeypatch.setattr(steps, "time", clock)
    with steps.step():
        build.user("Olive")
    slept.clear()
    with suppress(ValueError), steps.step():
        build.user("Basil")
        raise ValueError
    assert User.objects.get().name == "Olive"
    assert slept[:1] == pytest.approx([steps.MAX_GAP] * (connection.vendor == "sqlite"), abs=0.01)
