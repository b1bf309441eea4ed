"""Imports, restores and the sweep that clears up after them. Each race also runs unguarded."""

from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import nullcontext
from copy import copy
from functools import partial
from threading import current_thread

import pytest
from django.db import IntegrityError, connection

from games.models import Game, Ladder
from games.scoring.services.log import Edit
from games.scoring.services.scores import record_totals
from salad_league.clubs.models import Club, Player
from salad_league.clubs.services.players import add_player
from salad_league.core.errors import Refusal
from tests.crosscutting.races.overlap import _outcome, _someone_waits, remove_locks
from tests.support import build
from tests.support.site import eventually
from tests.support.spreadsheets import LONG
from tests.tournaments.archive import files
from tournaments import tasks
from tournaments.archive.services import restoring
from tournaments.hidden_clubs import services as hidden
from tournaments.players.services.merging import merge_players
from tournaments.spreadsheets.reading.findings import Choices
from tournaments.spreadsheets.services import imports, storing, undoing

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]


def with_and_without(remove_guard):
    """Gives a club for a guarded run, and another for the control. They share a slow teardown."""
    yield build.club("guarded"), True
    remove_guard()
    yield build.club("control"), False


@pytest.fixture
def race(monkeypatch, settings, tmp_path):
    """Runs `work`, and lets `rival` in once `module.name` first returns. Gives both outcomes.

    Unlike `overlap`, it leaves the work its own transactions, so that others see each step.
    """
    settings.DATA_DIR = tmp_path

    def run(work, rival, module, name):
        usual = getattr(module, name)
        run.started = started = []

        def stop(*arguments, **options):
            answer = usual(*arguments, **options)
            monkeypatch.setattr(module, name, usual)
            started.append(pool.submit(_outcome, rival))
            eventually(lambda: started[0].done() or _someone_waits() or _a_claim_is_awaited())
            return answer

        monkeypatch.setattr(module, name, stop)
        with ThreadPoolExecutor(1) as pool:
            outcome = _own_outcome(work)
        return [outcome, started[0].result()]

    return run


def _own_outcome(work):
    try:
        work()
    except Refusal as refusal:
        return refusal.code
    except IntegrityError:
        return "crashed"


def _a_claim_is_awaited():
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT FROM pg_locks JOIN pg_database d ON database = d.oid "
            "WHERE locktype = 'advisory' AND NOT granted AND datname = current_database()"
        )
        return cursor.rowcount > 0


def remove_claims(monkeypatch):
    """Everyone then gets every claim, as after its holder's connection is lost."""
    for module in (hidden, storing, undoing):
        monkeypatch.setattr(module, "claim", lambda name, wait=False: nullcontext(True))


def import_games(club, **options):
    job = imports.new_import(club, "results", "", by=None)
    storing.import_file(job, LONG.encode(), Choices(), **options)
    return job


def test_the_sweep_leaves_work_that_is_under_way(race, monkeypatch):
    for club, guarded in with_and_without(partial(remove_claims, monkeypatch)):
        work = partial(import_games, club)
        outcomes = race(work, tasks.clear_hidden_clubs, Club.objects, "create")
        assert outcomes == [None if guarded else "interrupted", None]
        assert club.games.count() == (2 if guarded else 0)


def test_a_sweep_that_gets_a_lost_claim_deletes_nothing_being_shown(race, monkeypatch):
    remove_claims(monkeypatch)
    clear, own = hidden._clear, current_thread()
    # Only the sweep clears up, so that the work's own clearing does not race with it.
    monkeypatch.setattr(hidden, "_clear", lambda name: current_thread() is own or clear(name))
    for club, guarded in with_and_without(partial(remove_locks, monkeypatch, Club)):
        race(partial(import_games, club), tasks.clear_hidden_clubs, storing, "_show")
        assert (club.imports.get().games, club.games.count()) == (2, 2 if guarded else 0)


def test_two_imports_of_one_file_take_turns(race, monkeypatch):
    for club, guarded in with_and_without(partial(remove_claims, monkeypatch)):
        first, second = (partial(import_games, copy(club)) for _each in range(2))
        outcomes = race(first, second, Club.objects, "create")
        assert (outcomes, club.games.count()) == ([None if guarded else "interrupted", None], 2)


def test_a_merge_waits_for_a_step_of_an_import_and_stops_it(race, monkeypatch):
    monkeypatch.setattr(storing, "BATCH", 1)
    for club, guarded in with_and_without(partial(remove_locks, monkeypatch, Club)):
        basil, kept = (add_player(club, name, by=None) for name in ("Basil Endive", "Curly"))
        work = partial(import_games, copy(club), progress=lambda *_stage: wait(race.started))
        merge = partial(merge_players, kept, basil, by=None)
        outcomes = race(work, merge, storing, "_require_plan_holds")
        assert outcomes == ["club_changed" if guarded else "crashed", None]
        assert not Game.objects.exists()


def test_an_undo_never_deletes_a_player_who_was_just_merged_into(race, monkeypatch):
    for club, guarded in with_and_without(partial(remove_locks, monkeypatch, Club, Player)):
        job = imports.undo_import(import_games(copy(club)), by=None)
        added, own = club.players.first(), add_player(club, "Curly", by=None)
        merge = partial(merge_players, added, own, by=None)
        # The undo has then found its players unused, and is about to delete them.
        outcomes = race(partial(undoing.take_out, job), merge, Player.objects, "filter")
        assert outcomes == [None, "deleted" if guarded else None]
        assert club.players.count() == (1 if guarded else 0)


def test_two_restores_take_turns(race, monkeypatch):
    for club, guarded in with_and_without(partial(remove_claims, monkeypatch)):
        data = files.packed([("club", {"slug": "hall", "name": "Hall"})])
        first, second = (partial(files.restored, data, slug=club.slug + n) for n in "12")
        outcomes = race(first, second, Club.objects, "create")
        assert outcomes == [None if guarded else "interrupted", None]


def test_a_score_during_the_swap_is_refused_and_not_lost(race, monkeypatch):
    for club, guarded in with_and_without(partial(remove_locks, monkeypatch, Club, Game, Ladder)):
        score = partial(record_totals, build.game(club), build.totals(), Edit(None))
        replace = partial(files.restored, files.exported(club), replace=True)
        assert race(replace, score, restoring, "Replaced") == [None, "deleted" if guarded else None]
        assert Game.objects.get(club__slug=club.slug).status == "playing"
