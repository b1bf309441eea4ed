"""What people see when the database refuses a write, or its disk is running out."""

import sqlite3
import sys
from contextlib import closing
from unittest.mock import Mock

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError
from django.db import IntegrityError, OperationalError, connection, transaction
from django.urls import reverse

from salad_league.core.commands import plain_errors
from salad_league.core.db import disk
from salad_league.core.db.errors import explain
from tests.support import build
from tests.support.api import Api
from tests.support.browsing import forms_of, press, shown


def full_disk(execute, sql, *rest):
    """Lets reads through, and answers each write with SQLite's own error for a full disk."""
    if not sql.startswith(("INSERT", "UPDATE")):
        return execute(sql, *rest)
    with closing(sqlite3.connect(":memory:")) as tiny:
        try:
            tiny.executescript("PRAGMA max_page_count=1; CREATE TABLE scores (points)")
        except sqlite3.OperationalError as cause:
            raise OperationalError(*cause.args) from cause


def no_answer(execute, sql, *rest):
    if sql.startswith(("INSERT", "UPDATE")):
        raise OperationalError("database is locked")
    return execute(sql, *rest)


@pytest.mark.django_db(transaction=True)
def test_what_was_typed_is_kept_and_saved_once_there_is_room(desk, organiser):
    name = 'Zoë "<b>" Frisée'
    with connection.execute_wrapper(full_disk):
        page = desk.post(reverse("account"), {"name": name})
    assert (page.status_code, page["Cache-Control"]) == (503, "no-store")
    assert "That was not saved. The disk may be full." in shown(page)
    press(page, "Try again")
    organiser.refresh_from_db()
    assert organiser.name == name


@pytest.mark.parametrize(
    "more", [{"password": build.PASSWORD}, {"file": SimpleUploadedFile("a.csv", b"a")}]
)
def test_a_form_with_a_password_or_a_file_is_not_kept(desk, more):
    with connection.execute_wrapper(no_answer):
        page = desk.post(reverse("account"), {"name": "Olive", **more})
    assert "The database did not answer. Try again." in shown(page)
    assert (forms_of(page), build.PASSWORD in page.text) == ([], False)


def test_a_script_is_told_in_json(desk):
    with connection.execute_wrapper(full_disk):
        answer = desk.post(reverse("account"), {"name": "Olive"}, headers={"HX-Request": "true"})
    assert (answer.status_code, answer.json()["error"]["code"]) == (503, "disk_full")


def players_go(execute, sql, *rest):
    """As when an import is undone between reading one of its players and writing about them."""
    if sql.startswith("INSERT"):
        connection.cursor().execute("DELETE FROM clubs_player")
    return execute(sql, *rest)


@pytest.mark.django_db(transaction=True)
def test_a_write_about_someone_just_deleted_is_refused(club, desk, organiser):
    [player], api = build.players(club, 1), Api(organiser)
    with connection.execute_wrapper(players_go):
        page = desk.post(reverse("paper-cards", args=[club.slug]), {"player": player.public_id})
        refusal = api.refused(409, "POST", f"players/{player.public_id}/links/")
    assert (page.status_code, forms_of(page)) == (409, [])
    assert refusal["code"] == "changed_meanwhile"
    assert refusal["message"] in shown(page)


@pytest.mark.both_databases
def test_another_broken_constraint_is_not_explained_away(club):
    with pytest.raises(IntegrityError) as clash, transaction.atomic():
        type(club).objects.create(slug=club.slug, name="Twin")
    assert explain(clash.value) is None


@pytest.mark.django_db(transaction=True)
def test_after_a_refused_write_the_site_is_unhealthy_until_one_works(desk):
    with connection.execute_wrapper(full_disk):
        assert desk.get("/healthz").status_code == 200
        desk.post(reverse("account"), {"name": "Olive"})
        answer = desk.get("/healthz")
    assert (answer.status_code, answer.text.strip()) == (503, "disk full")
    assert desk.get("/healthz").status_code == 200
    with connection.execute_wrapper(full_disk):
        assert desk.get("/healthz").status_code == 200


@pytest.mark.parametrize(
    ("failure", "said"), [(full_disk, "full. The disk may be full."), (no_answer, "is locked.")]
)
def test_a_command_says_what_failed(db, failure, said):
    with pytest.raises(CommandError) as error, plain_errors(), connection.execute_wrapper(failure):
        build.user()
    assert str(error.value).startswith("The database failed: ")
    assert str(error.value).endswith(said)


@pytest.fixture
def room(db, monkeypatch, tmp_path):
    """The disk of a small embedded database, whichever one the tests run on."""
    (database := tmp_path / "salad-league.sqlite3").touch()
    monkeypatch.setattr(disk, "connection", Mock(vendor="sqlite", settings_dict={"NAME": database}))
    usage = Mock(free=disk.LOW)
    monkeypatch.setattr(disk.shutil, "disk_usage", lambda _folder: usage)
    return usage


def test_a_disk_that_is_nearly_full_is_reported(client, room):
    assert "disk:" not in client.get("/healthz").text
    room.free -= 1
    assert "disk: The disk is nearly full" in client.get("/healthz").text


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")
def test_a_limit_on_a_files_size_counts_as_a_small_disk(client, room, monkeypatch):
    monkeypatch.setattr("resource.getrlimit", lambda _kind: (disk.LOW - 1, disk.LOW - 1))
    assert "disk: The disk is nearly full" in client.get("/healthz").text
