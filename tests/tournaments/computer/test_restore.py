"""A backup takes the database's place, by the command or after a page has asked for it."""

import shutil
from io import StringIO

import pytest
from django.contrib import messages
from django.contrib.contenttypes.models import ContentType
from django.core.management import CommandError, call_command
from django.db import connections
from django.db.utils import ConnectionHandler

from salad_league.clubs.models import Club, Player
from salad_league.clubs.services.clubs import update_club
from salad_league.clubs.services.players import add_player
from salad_league.core.backups import copies, files
from salad_league.core.serving.control import Restart
from tests.support import build
from tournaments.computer.services import finish_restart


@pytest.fixture
def database(migrated, django_db_blocker, settings, tmp_path):
    """An embedded database of the test's own, since going back replaces the whole file."""
    settings.DATA_DIR = tmp_path
    shutil.copy(migrated, path := tmp_path / "site.sqlite3")
    usual = connections["default"]
    own = {"ENGINE": "django.db.backends.sqlite3", "NAME": path}
    connections["default"] = ConnectionHandler({"default": own})["default"]
    with django_db_blocker.unblock():
        yield path
        connections["default"].close()
    connections["default"] = usual
    ContentType.objects.clear_cache()


@pytest.fixture
def backup(database):
    """Holds Ann. Since then Bo has joined, and the club has been made private."""
    add_player(club := build.club("hall"), "Ann", by=None)
    made = copies.back_up(files.Reason.MANUAL)
    add_player(club, "Bo", by=None)
    update_club(club, by=None, is_public=False)
    return made


def names():
    return sorted(Player.objects.values_list("name", flat=True))


def restore(backup):
    said, warned = StringIO(), StringIO()
    call_command("restore_backup", backup, stdout=said, stderr=warned)
    return said.getvalue(), warned.getvalue()


def test_a_page_goes_back_says_so_and_keeps_the_club_private(backup, tmp_path):
    (uploads := tmp_path / "uploaded").mkdir()
    notes = finish_restart(Restart(backup.rename(uploads / "march.sqlite3"), "en"))
    assert notes == [(messages.SUCCESS, "The site is now as it was in march.sqlite3.")]
    assert (names(), Club.objects.get().is_public, uploads.exists()) == (["Ann"], False, False)


def test_a_restart_with_no_backup_or_one_that_has_gone_changes_nothing(backup):
    backup.unlink()
    assert finish_restart(Restart()) == []
    assert finish_restart(Restart(backup, "en")) == [
        (messages.ERROR, f"There is no file {backup}.")
    ]
    assert names() == ["Ann", "Bo"]


def test_the_command_replaces_a_damaged_database_keeps_its_bytes_and_warns(database, backup):
    connections["default"].close()
    database.write_bytes(spoilt := b"Not a database. " * 100)
    said, warned = restore(backup.name)
    [kept] = backup.parent.glob("*.damaged")
    assert said.splitlines() == [
        f"The site is now as it was in {backup}",
        f"The database that it replaced is kept in {kept}",
    ]
    assert "any link that was revoked, is back" in warned
    assert (names(), kept.read_bytes()) == (["Ann"], spoilt)


def test_the_command_refuses_a_folder_with_no_backup(database, tmp_path):
    (stick := tmp_path / "stick").mkdir()
    with pytest.raises(CommandError, match="no backup of a club"):
        restore(stick)
