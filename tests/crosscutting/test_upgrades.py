"""A database of each release opens whole."""

import inspect

from celery import current_app
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.test import Client

from games.scoring.services.log import Edit
from games.scoring.services.scores import record_totals
from salad_league.clubs.mail.models import Mailbox
from salad_league.core.caching.memo import evict_all
from tests.games.ratings import club as ratings
from tests.games.ratings.test_order_played import a_day_entered_out_of_order, rated
from tests.support import build
from tests.support.mail_rows import coming
from tests.support.spreadsheets import LONG, imported, preview, previewed, worked
from tests.support.sweeps import sweep_once
from tests.tournaments.notifications.test_changes import as_guest
from tournaments.models import GuestContact, Upload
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
# An upgrade has the ratings replayed and waiting files read again, which rewrites these.
REWRITTEN = {
    "games.RatedGame": {"number"},
    "games.Ladder": {"stale_on", "stale_number", "version"},
    "tournaments.Import": {"status", "version"},
}


def stored(release):
    """Every row, in the columns that the release had."""
    state = MigrationExecutor(connection).loader.project_state(list(release.items()))
    found = {}
    for model in state.apps.get_models():
        if model._meta.app_label in release:
            columns = {field.attname for field in model._meta.fields}
            columns -= REWRITTEN.get(model._meta.label, set())
            found[model._meta.label] = list(model.objects.order_by("pk").values(*columns))
    return found


# Each case fills a club, yields while the database goes back and is upgraded, and then checks it.


def a_night_under_way_carries_on(club):
    night = build.tournament(club, 8)
    build.closed(night)
    sweep_once()
    yield
    url = f"{night.get_absolute_url()}standings/"
    ranked, page = standings_of(night), Client().get(url).text
    assert len(ranked) == 8
    record_totals(club.games.first(), build.totals(seed=9), Edit(None, "Misread"))
    assert standings_of(night) != ranked
    assert Client().get(url).text.partition("<tbody>")[2] != page.partition("<tbody>")[2]


def the_ratings_are_replayed_in_the_order_played(club):
    played = a_day_entered_out_of_order(club)
    yield
    assert rated(club) == played
    assert ratings.stored(club) == ratings.replayed(club)


def a_confirmed_address_stays_confirmed(club):
    night = coming(club)
    for name in ("Basil", "Hazel"):
        as_guest(night, name, email=f"{name}@example.org")
    GuestContact.objects.filter(email="Basil@example.org").update(confirmed=True)
    yield
    assert Mailbox.objects.get(confirmed=True).letters.get().to == "Basil@example.org"


def a_waiting_preview_is_made_again(club):
    done, job = imported(club, "Name\nOlive", "players"), previewed(club, LONG)
    Upload.objects.update(preview={"can_import": True})
    yield
    assert preview(worked(job))["first_games"][0]["label"] == "1"
    assert (done.version, "done") == (worked(done).version, done.status)


CASES = [
    a_night_under_way_carries_on,
    the_ratings_are_replayed_in_the_order_played,
    a_confirmed_address_stays_confirmed,
    a_waiting_preview_is_made_again,
]


def test_every_row_is_kept_and_every_club_carries_on(transactional_db, smtp):
    """Migrating is slow, so the cases share one upgrade.

    SQLite, which rebuilds its tables, starts from the first release and PostgreSQL from the last.
    """
    release = RELEASES[0 if connection.vendor == "sqlite" else -1]
    cases = [case(build.club(f"club-{number}")) for number, case in enumerate(CASES)]
    for case in cases:
        next(case)
    MigrationExecutor(connection).migrate(list(release.items()))
    try:
        before = stored(release)
    finally:
        call_command("migrate", verbosity=0)
    evict_all()
    assert stored(release) == before
    assert len(before["games.Result"]) == 6
    for case in cases:
        next(case, None)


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
