import errno
import os
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from unittest.mock import Mock

import pytest
from django.core.management import CommandError, call_command

from salad_league.clubs import tasks
from salad_league.core.backups import copies, files, process_locks, restore, second_folder, sqlite
from salad_league.core.backups.files import Backup, Reason
from salad_league.core.errors import Refusal
from tests.support import build
from tests.support.site import Site, eventually
from tournaments.lifecycle.services import finish_tournament


def slugs(path):
    with closing(sqlite3.connect(path)) as database:
        return [slug for (slug,) in database.execute("SELECT slug FROM clubs_club ORDER BY 1")]


def write(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(statement)


@pytest.fixture
def live(settings, tmp_path, monkeypatch):
    """A small stand-in for the embedded database, whichever one the tests run on."""
    settings.DATA_DIR, path = tmp_path / "data", tmp_path / "data" / "salad-league.sqlite3"
    settings.DATA_DIR.mkdir()
    monkeypatch.setattr(copies, "engine", lambda: sqlite)
    monkeypatch.setattr(sqlite, "connection", Mock(settings_dict={"NAME": path}))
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
    manual, own = copies.back_up(Reason.MANUAL), files.folder() / "mine.sqlite3"
    own.touch()
    start = datetime(2031, 3, 3, 9, tzinfo=UTC)  # a Monday
    for half_days in range(28):
        now = start + timedelta(hours=12 * half_days)
        monkeypatch.setattr(copies.timezone, "now", lambda now=now: now)
        copies.back_up_daily()
    days = [each.made_at.day for each in files.stored() if each.reason == Reason.DAILY]
    assert days == [16, 15, 14, 13, 12, 11, 10, 9]
    assert manual.exists()
    assert own.exists()


def test_thinning_day_by_day_leaves_a_year_of_months():
    kept = []
    for day in range(730):
        when = datetime(2030, 1, 1, tzinfo=UTC) + timedelta(day)
        kept.append(Backup(when, Reason.DAILY, Path(str(day))))
        kept = [each for each in kept if each not in files.surplus(kept)]
    assert sorted({each.made_at.month for each in kept}) == list(range(1, 13))
    assert {each.made_at.year for each in kept} == {2031}
    assert len(kept) <= 7 + 8 + 12


def test_a_damaged_database_never_pushes_out_a_sound_copy(live):
    sound = copies.back_up(Reason.DAILY)
    live.write_bytes(live.read_bytes()[:4096] + b"\xff" * 8192)
    with pytest.raises(Refusal, match="could not be backed up"):
        copies.back_up(Reason.DAILY)
    assert list(files.folder().iterdir()) == [sound]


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
    (tmp_path / "empty").touch()
    (tmp_path / "dump").write_bytes(b"PGDMP" + bytes(100))
    write(live, "INSERT INTO clubs_club VALUES ('later')")
    for path, cause in {
        tmp_path / "empty": "not a sound backup",
        tmp_path / "dump": "another kind of database",
        tmp_path / "missing": "no file",
        tmp_path / "other": "not a sound backup",
        tmp_path / "cut": "not a sound backup",
        newer: "newer Salad League",
    }.items():
        with pytest.raises(Refusal, match=cause) as refusal:
            restore.restore_backup(path)
        assert path.name in refusal.value.message
    with (
        process_locks.in_use(),
        process_locks.in_use(),
        pytest.raises(Refusal, match="Stop it first"),
    ):
        restore.restore_backup(sound)
    assert slugs(live) == ["first", "later"]
    assert len(files.stored()) == 2


@pytest.fixture
def stick(live, settings, tmp_path):
    settings.BACKUP_DIR = tmp_path / "Clé #1"
    settings.BACKUP_DIR.mkdir()
    return settings.BACKUP_DIR


def names(place=None):
    return [each.path.name for each in files.stored(place)]


def test_a_missing_or_full_second_folder_stops_nothing_and_catches_up(stick, monkeypatch):
    stick.rmdir()
    first = copies.back_up(Reason.MANUAL)
    assert ("is missing" in second_folder.problem(), stick.exists()) == (True, False)

    stick.mkdir()
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "copyfile", Mock(side_effect=OSError(errno.ENOSPC, "No space")))
        copies.back_up(Reason.NIGHT)
    assert "is full" in second_folder.problem()
    assert [path.suffix for path in stick.iterdir()] == [".json"]

    (stick / first.name).write_bytes(b"Pulled out too soon")
    second_folder.catch_up()
    assert (second_folder.problem(), names(stick)) == ("", names())
    assert (stick / first.name).read_bytes() == first.read_bytes()


def test_nothing_is_written_to_a_second_folder_that_plainly_has_no_room(stick, monkeypatch):
    monkeypatch.setattr(second_folder, "shutil", Mock(disk_usage=lambda _folder: Mock(free=10)))
    copies.back_up(Reason.MANUAL)
    assert "is full" in second_folder.problem()
    assert (len(names()), names(stick)) == (1, [])


def test_the_second_folder_is_chosen_outside_the_data_folder_unless_it_is_set(stick, settings):
    with pytest.raises(Refusal, match="SALAD_BACKUP_DIR chooses"):
        second_folder.choose(None)
    settings.BACKUP_DIR = None
    made = copies.back_up(Reason.MANUAL)
    for place, cause in {made.parent: "outside the data", stick / ("x" * 300): "no folder"}.items():
        with pytest.raises(Refusal, match=cause):
            second_folder.choose(place)
    assert second_folder.folder() is None
    second_folder.choose(stick)
    assert names(stick) == [made.name]


def test_the_command_names_its_copy_and_warns_of_a_missing_second_folder(stick, capsys):
    stick.rmdir()
    call_command("backup")
    said = capsys.readouterr()
    assert slugs(said.out.strip()) == ["first"]
    assert f"{stick}, is missing" in said.err


def test_the_command_makes_no_copy_before_there_is_a_database(live):
    live.unlink()
    with pytest.raises(CommandError, match="There is no database"):
        call_command("backup")
    assert (names(), live.exists()) == ([], False)


def test_a_sound_backup_is_not_blamed_for_a_full_disk(live, monkeypatch):
    def with_no_room(path, **options):
        database = sqlite3.Connection(path, **options)
        if not options:  # the copy
            database.execute("PRAGMA max_page_count=1")
        return database

    backup = copies.back_up(Reason.DAILY)
    write(live, "INSERT INTO clubs_club VALUES ('later')")
    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", with_no_room)
        for attempt in (restore.find, restore.restore_backup):
            with pytest.raises(Refusal, match="not be put in place: database or disk is full"):
                attempt(backup)
    assert slugs(live) == ["first", "later"]


@pytest.mark.parametrize(
    "failure",
    [
        OSError(errno.EDQUOT, os.strerror(errno.EDQUOT)),
        OSError(f"pg_restore: error: could not write to output file: {os.strerror(errno.ENOSPC)}"),
    ],
)
def test_no_kind_of_full_disk_is_blamed_on_the_backup(live, monkeypatch, failure):
    backup = copies.back_up(Reason.DAILY)
    monkeypatch.setattr(copies.engine(), "unpack", Mock(side_effect=failure))
    with pytest.raises(Refusal, match="could not be put in place"):
        restore.restore_backup(backup)


def test_the_second_folder_is_thinned_like_the_first(stick):
    for _ in range(5):
        copies.back_up(Reason.STOP)
    assert (len(names()), names(stick)) == (3, names())


def test_a_new_site_pushes_nothing_out_and_comes_back_with_its_old_key(live, stick, settings):
    old_key = settings.SECRET_KEY
    good = copies.back_up(Reason.STOP).name
    shutil.rmtree(files.folder())
    settings.SECRET_KEY = "a new machine's"
    write(live, "DELETE FROM clubs_club")
    for _ in range(4):
        copies.back_up(Reason.STOP)
    assert restore.find(stick) == stick / good

    restore.restore_backup(stick / good)
    assert slugs(live) == ["first"]
    assert (settings.DATA_DIR / "secret-key").read_text() == old_key


def test_a_folder_whose_latest_is_damaged_is_refused_and_no_older_one_slips_in(stick):
    copies.back_up(Reason.DAILY)
    latest = stick / copies.back_up(Reason.NIGHT).name
    latest.write_bytes(latest.read_bytes()[:5000])
    with pytest.raises(Refusal, match=f"{latest.name} is not a sound backup"):
        restore.find(stick)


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
    assert row.startswith(f"{files.stored()[0].made_at:%Y-%m-%d %H:%M}  before an upgrade")
    assert (row.split()[-1], "restore-backup NAME" in advice) == (made.name, True)


def test_after_a_large_backup_the_next_nights_wait_for_one_together(live, club, monkeypatch):
    def finish_a_night():
        finish_tournament(build.tournament(club), by=None)
        club.audit_entries.update(created_at=datetime.now(UTC) + timedelta(seconds=5))
        tasks.back_up_finished_nights()
        return back_up.call_count

    monkeypatch.setattr(copies, "back_up", back_up := Mock(wraps=copies.back_up))
    assert [finish_a_night(), finish_a_night()] == [1, 2]
    monkeypatch.setattr(tasks, "BYTES_FOR_A_MINUTES_REST", 100)
    assert finish_a_night() == 2
