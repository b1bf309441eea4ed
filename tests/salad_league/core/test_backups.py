import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from unittest.mock import Mock

import pytest
from django.core.management import call_command

from salad_league.core.backups import copies, process_locks, restore
from salad_league.core.backups.copies import Backup, Reason
from salad_league.core.errors import Refusal
from tests.support.site import Site, eventually


def slugs(path):
    with closing(sqlite3.connect(path)) as database:
        return [slug for (slug,) in database.execute("SELECT slug FROM clubs_club ORDER BY 1")]


def write(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(statement)


@pytest.fixture
def live(settings, tmp_path, monkeypatch):
    """A small stand-in for the embedded database, whichever one the tests run on."""
    settings.DATA_DIR, path = tmp_path, tmp_path / "salad-league.sqlite3"
    monkeypatch.setattr(copies, "database_file", lambda: path)
    for module in (copies, restore):
        monkeypatch.setattr(module, "connection", Mock(vendor="sqlite"))
    with closing(sqlite3.connect(path)) as database:
        database.executescript(
            "PRAGMA journal_mode=WAL; CREATE TABLE django_migrations (app, name);"
            "CREATE TABLE clubs_club (slug); INSERT INTO clubs_club VALUES ('first');"
        )
    return path


def test_a_copy_has_what_is_committed_and_still_in_the_log(live):
    with closing(sqlite3.connect(live, isolation_level=None)) as writer:
        writer.execute("INSERT INTO clubs_club VALUES ('logged')")
        writer.execute("BEGIN IMMEDIATE")
        writer.execute("INSERT INTO clubs_club VALUES ('uncommitted')")
        copy = copies.back_up(Reason.MANUAL)
    assert list(copy.parent.iterdir()) == [copy]
    assert slugs(copy) == ["first", "logged"]


def test_there_is_one_copy_a_day_and_old_ones_are_thinned(live, monkeypatch):
    manual, own = copies.back_up(Reason.MANUAL), copies.folder() / "mine.sqlite3"
    own.touch()
    start = datetime(2031, 3, 3, 9, tzinfo=UTC)  # a Monday
    for half_days in range(28):
        now = start + timedelta(hours=12 * half_days)
        monkeypatch.setattr(copies.timezone, "now", lambda now=now: now)
        copies.back_up_daily()
    days = [each.made_at.day for each in copies.stored() if each.reason == Reason.DAILY]
    assert days == [16, 15, 14, 13, 12, 11, 10, 9]
    assert manual.exists()
    assert own.exists()


def test_thinning_day_by_day_leaves_a_year_of_months():
    kept = []
    for day in range(730):
        when = datetime(2030, 1, 1, tzinfo=UTC) + timedelta(day)
        kept.append(Backup(when, Reason.DAILY, Path(str(day))))
        kept = [each for each in kept if each not in copies.surplus(kept)]
    assert sorted({each.made_at.month for each in kept}) == list(range(1, 13))
    assert {each.made_at.year for each in kept} == {2031}
    assert len(kept) <= 7 + 8 + 12


def test_a_damaged_database_never_pushes_out_a_sound_copy(live):
    sound = copies.back_up(Reason.DAILY)
    live.write_bytes(live.read_bytes()[:4096] + b"\xff" * 8192)
    with pytest.raises(Refusal, match="could not be backed up"):
        copies.back_up(Reason.DAILY)
    assert list(copies.folder().iterdir()) == [sound]


@pytest.mark.parametrize("damage", [b"Not a database at all." * 100, None])
def test_going_back_keeps_what_it_replaces(live, damage):
    backup = copies.back_up(Reason.DAILY)
    write(live, "INSERT INTO clubs_club VALUES ('later')")
    if damage:
        live.write_bytes(damage)
    kept = restore.restore_backup(backup)
    assert slugs(live) == slugs(backup) == ["first"]
    assert kept.read_bytes() == damage if damage else slugs(kept) == ["first", "later"]


def test_going_back_is_refused_with_the_cause(live, tmp_path):
    sound, newer = copies.back_up(Reason.MANUAL), copies.back_up(Reason.MANUAL)
    write(newer, "INSERT INTO django_migrations VALUES ('games', '0999_later')")
    write(tmp_path / "other", "CREATE TABLE recipes (name)")
    (tmp_path / "cut").write_bytes(sound.read_bytes()[:5000])
    write(live, "INSERT INTO clubs_club VALUES ('later')")
    for path, cause in {
        tmp_path / "missing": "no file",
        tmp_path / "other": "not a sound backup",
        tmp_path / "cut": "not a sound backup",
        newer: "newer Salad League",
    }.items():
        with pytest.raises(Refusal, match=cause):
            restore.restore_backup(path)
    with (
        process_locks.in_use(),
        process_locks.in_use(),
        pytest.raises(Refusal, match="Stop it first"),
    ):
        restore.restore_backup(sound)
    assert slugs(live) == ["first", "later"]


@pytest.mark.slow
def test_the_real_commands_through_an_upgrade_and_a_crash(tmp_path):
    folder = tmp_path / "data"
    database = folder / "salad-league.sqlite3"
    with Site(tmp_path) as site:
        site.club_api("first")
        assert not (folder / "backups").exists()
        # As if the last version had lacked this table.
        write(database, "DROP TABLE django_session")
        write(database, "DELETE FROM django_migrations WHERE app = 'sessions'")
        server = site.launch("serve", "--port", "0")
        eventually(lambda: server.poll() or list(folder.glob("backups/*-daily.sqlite3")), 120)
        [before] = folder.glob("backups/*-before-migration.sqlite3")
        [daily] = folder.glob("backups/*-daily.sqlite3")
        with closing(sqlite3.connect(before)) as copy, pytest.raises(sqlite3.OperationalError):
            copy.execute("SELECT * FROM django_session")
        site.club_api("later")

        refused = site.run("restore-backup", daily.name)
        assert (refused.returncode, "Stop it first" in refused.stderr) == (1, True)
        site.kill()
        done = site.run("restore-backup", daily.name)
        assert done.returncode == 0, done.stderr
        assert slugs(database) == ["first"]
        assert slugs(done.stdout.splitlines()[-1].partition(" kept in ")[2]) == ["first", "later"]


def test_the_list_says_when_and_why_and_how_to_go_back(live, capsys):
    call_command("backup", "--list")
    assert "no backups" in capsys.readouterr().out
    made = copies.back_up(Reason.MIGRATION)
    call_command("backup", "--list")
    *_heading, row, _blank, advice = capsys.readouterr().out.splitlines()
    assert row.startswith(f"{copies.stored()[0].made_at:%Y-%m-%d %H:%M}  before an upgrade")
    assert (row.split()[-1], "restore-backup NAME" in advice) == (made.name, True)
