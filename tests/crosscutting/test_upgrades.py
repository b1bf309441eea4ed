"""A database of each release opens whole."""

import inspect

import pytest
from celery import current_app
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from games.scoring.services.log import Edit
from games.scoring.services.scores import record_totals
from salad_league.core.caching.memo import evict_all
from salad_league.core.jobs.workers import sweep_once
from tests.support import build
from tournaments.rounds.services.drafts import request_round
from tournaments.standings.queries import standings_of

FIRST = dict.fromkeys(("accounts", "clubs", "games", "tournaments"), "0001_initial")
RELEASES = [FIRST, FIRST | dict.fromkeys(("clubs", "games"), "0002_versions_for_caches")]
TASKS_OF_0_1 = """games.tasks.clear_away_online_games games.tasks.forget_old_pads
games.tasks.move_bots games.tasks.update_stale_ratings games.tasks.work_out_rating_previews
games.tasks.write_reviews salad_league.accounts.tasks.forget_expired
salad_league.clubs.tasks.forget_old_letters salad_league.clubs.tasks.send_letters
salad_league.tasks.back_up_daily tournaments.tasks.forget_guests_contacts
tournaments.tasks.forget_old_uploads tournaments.tasks.seat_waiting_rounds
tournaments.tasks.send_reminders tournaments.tasks.work_on_imports"""
# An upgrade has the ratings replayed, which rewrites these.
REPLAYED = {"games.RatedGame": {"number"}, "games.Ladder": {"stale_on", "stale_number", "version"}}


def stored(release):
    """Every row, in the columns that the release had."""
    state = MigrationExecutor(connection).loader.project_state(list(release.items()))
    found = {}
    for model in state.apps.get_models():
        if model._meta.app_label in release:
            columns = {field.attname for field in model._meta.fields}
            columns -= REPLAYED.get(model._meta.label, set())
            found[model._meta.label] = list(model.objects.order_by("pk").values(*columns))
    return found


@pytest.mark.parametrize(
    "release", [*(pytest.param(old, marks=pytest.mark.slow) for old in RELEASES[:-1]), RELEASES[-1]]
)
def test_a_night_under_way_carries_on_after_the_upgrade(transactional_db, release, client):
    night = build.tournament(club := build.club("hall"), 8)
    build.closed(night)
    sweep_once()
    MigrationExecutor(connection).migrate(list(release.items()))
    try:
        before = stored(release)
    finally:
        call_command("migrate", verbosity=0)
    evict_all()
    assert stored(release) == before
    assert len(before["games.Result"]) == 2

    url = f"{night.get_absolute_url()}standings/"
    ranked, page = standings_of(night), client.get(url).text
    assert len(ranked) == 8
    record_totals(club.games.first(), build.totals(seed=9), Edit(None, "Misread"))
    assert standings_of(night) != ranked
    assert client.get(url).text.partition("<tbody>")[2] != page.partition("<tbody>")[2]


def test_work_that_an_earlier_release_queued_still_runs(db):
    """A queued message holds a task's name and its arguments."""
    current_app.loader.import_default_modules()
    night = build.tournament(build.club("hall"), 8)
    waiting = request_round(night, by=None)
    current_app.tasks["tournaments.tasks.seat_round"](waiting.pk)
    assert night.rounds.get().status == "draft"
    current_app.tasks["games.tasks.update_ratings"](night.club_id)
    for name in TASKS_OF_0_1.split():
        assert not inspect.signature(current_app.tasks[name].run).parameters, name
