import sqlite3
from contextlib import closing
from io import BytesIO
from unittest.mock import Mock
from urllib.parse import urlsplit

import pytest
from django.contrib import messages
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from salad_league.accounts.models import OneTimeLink
from salad_league.accounts.services import issue_setup_link
from salad_league.core import addresses
from salad_league.core.backups import copies, files, second_folder, sqlite
from salad_league.core.serving import control
from tests.support import build
from tests.support.browsing import shown
from tournaments.computer import queries, views

HERE = {"Host": "127.0.0.1:8000"}


@pytest.fixture(autouse=True)
def running(db, settings, tmp_path, monkeypatch):
    """An embedded site under `start`. `screen` stands for this computer's own browser."""
    monkeypatch.setattr(views, "connection", Mock(vendor="sqlite"))
    monkeypatch.setattr(copies, "engine", lambda: sqlite)
    settings.DATA_DIR = tmp_path / "data"
    settings.DATA_DIR.mkdir()
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, "192.168.1.20"]
    running = control.Running("127.0.0.1", 8000, control.Starter(Mock(), opens_browser=True))
    running.follow_the_network()
    running.screen = []
    monkeypatch.setattr(control, "current", running)
    monkeypatch.setattr(control, "open_in_browser", running.screen.append)
    return running


@pytest.fixture
def operator(client):
    client.force_login(user := build.user(is_superuser=True))
    return user


def backup_file(path, padding=0):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("CREATE TABLE django_migrations (app, name)")
        database.execute("CREATE TABLE clubs_club AS SELECT zeroblob(?) AS slug", [padding])
    return path


def test_phones_are_let_in_only_by_a_restart(client, operator, running):
    running.starter = None
    assert "Let phones in" not in client.get(reverse("computer")).text
    client.post(reverse("computer-phones"), {"phones": "in"})
    assert (queries.lets_phones_in(), running.ends_at) == (False, None)
    running.starter = control.Starter(Mock(), opens_browser=True)
    client.post(reverse("computer-phones"), {"phones": "in"})
    assert (queries.lets_phones_in(), running.restart.backup) == (True, None)


def test_a_site_on_postgresql_has_no_such_page(client, operator, monkeypatch):
    monkeypatch.setattr(views, "connection", Mock(vendor="postgresql"))
    assert client.get(reverse("computer")).status_code == 404


def test_only_the_operator_is_told_of_an_unplugged_stick(client, operator, desk, tmp_path):
    stick = tmp_path / "stick"
    page = client.post(reverse("computer"), {"folder": str(stick)})
    assert ("There is no folder" in page.text, stick.exists()) == (True, False)
    stick.mkdir()
    client.post(reverse("computer"), {"folder": str(stick)})
    stick.rmdir()
    second_folder.catch_up()
    assert "is missing" in client.get(reverse("account")).text
    assert "is missing" not in desk.get(reverse("account")).text
    health = Client().get("/healthz").text
    assert ("backups:" in health, str(stick) in health) == (True, False)


def test_only_a_listed_backup_is_downloaded_or_gone_back_to(client, operator, running):
    backup = backup_file(files.new_path(files.Reason.DAILY, ".sqlite3"))
    assert backup.name in client.get(reverse("computer-backups")).text
    download = reverse("computer-download")
    assert client.get(download, {"backup": backup.name}).getvalue() == backup.read_bytes()
    assert client.get(download, {"backup": "../address"}).status_code == 404
    assert client.post(reverse("computer-backups"), {"backup": str(backup)}).status_code == 404
    client.post(reverse("computer-backups"), {"backup": backup.name})
    assert running.restart.backup == backup


def test_the_page_does_not_go_back_to_before_the_set_up(client, operator, running):
    backup = backup_file(files.new_path(files.Reason.DAILY, ".sqlite3"))
    with closing(sqlite3.connect(backup)) as database, database:
        database.execute("DELETE FROM clubs_club")
    page = client.post(reverse("computer-backups"), {"backup": backup.name}, follow=True)
    assert ("no backup of a club" in page.text, running.ends_at) == (True, None)


def test_a_damaged_backup_gives_way_to_its_copy_on_the_stick(client, operator, running, tmp_path):
    backup = backup_file(files.new_path(files.Reason.DAILY, ".sqlite3"))
    (stick := tmp_path / "stick").mkdir()
    second_folder.choose(stick)
    backup.write_bytes(backup.read_bytes()[:5000])
    second_folder.catch_up()
    client.post(reverse("computer-backups"), {"backup": backup.name})
    assert running.restart.backup == stick / backup.name


def test_a_foreign_upload_is_refused_by_name_and_the_site_goes_on(client, operator, running):
    file = SimpleUploadedFile("minutes.docx", b"PK" + bytes(2000))
    page = client.post(reverse("computer-backups"), {"file": file})
    assert ">minutes.docx is not a sound backup" in page.text
    assert running.ends_at is None


def test_only_the_setup_link_uploads_a_backup_with_no_account(client, running, tmp_path):
    large = backup_file(tmp_path / "large", padding=2_000_000).read_bytes()

    def upload(path):
        return client.post(f"{path}backup/", {"file": BytesIO(large)}).status_code

    assert upload(reverse("setup", args=["a-guess"])) == 413
    link = urlsplit(issue_setup_link()).path
    assert upload(link) == 200
    assert running.restart.backup.read_bytes() == large
    build.user(is_superuser=True)
    assert client.get(f"{link}backup/").status_code == 404


def test_the_way_in_opens_on_the_screen_and_is_never_in_the_answer(running, capsys):
    build.user(), (operator := build.user(is_superuser=True))
    answer = Client(headers=HERE).post(reverse("computer-way-in"))  # or by a silent proxy
    [link] = running.screen
    assert link in capsys.readouterr().out
    assert link.split("/")[-2] not in f"{answer.text} {answer.headers} {answer.cookies}"
    assert OneTimeLink.objects.get(ends_second_factor=True).user == operator


@pytest.mark.parametrize(
    ("asking", "status"),
    [
        ({"headers": HERE, "REMOTE_ADDR": "192.168.1.33"}, 404),
        ({"headers": {"Host": "192.168.1.20:8000"}}, 404),
        ({"headers": {**HERE, "X-Forwarded-For": "127.0.0.1"}}, 404),
        ({"headers": {"Host": "rebound.example:8000"}}, 400),
        (
            {"headers": {**HERE, "Origin": "https://other.example"}, "enforce_csrf_checks": True},
            403,
        ),
    ],
    ids=["a phone", "another name", "a proxy", "DNS rebinding", "another site's page"],
)
def test_no_other_visitor_can_even_ask_for_it(operator, running, asking, status):
    assert Client(**asking).post(reverse("computer-way-in")).status_code == status
    assert (running.screen, OneTimeLink.objects.count()) == ([], 0)


def test_what_happened_during_a_restart_is_said_once(client, operator, running):
    running.starter.notes.append((messages.SUCCESS, "The site is as it was in March."))
    seen = ["as it was in March" in client.get(reverse("computer")).text for _ in range(2)]
    assert seen == [True, False]


def test_the_site_is_stopped_once(client, operator, running):
    client.post(reverse("computer-stop"))
    assert (running.ends_at is not None, running.restart) == (True, None)
    assert "is stopping or starting" in shown(client.post(reverse("computer-stop"), follow=True))


def test_a_new_site_comes_back_from_a_stick_and_goes_on_using_it(client, running, tmp_path):
    backup = backup_file(files.new_path(files.Reason.DAILY, ".sqlite3"))
    (stick := tmp_path / "stick").mkdir()
    second_folder.choose(stick)
    second_folder.choose(None)
    backup.unlink()
    page = f"{urlsplit(issue_setup_link()).path}backup/"
    assert "Give either a folder or a file." in client.post(page, {"folder": ""}).text
    client.post(page, {"folder": f'"{stick}"'})
    assert (running.restart.backup, second_folder.folder()) == (stick / backup.name, stick)


def test_an_upload_that_cannot_be_stored_says_why(client, operator, running, settings):
    settings.DATA_DIR.joinpath("uploaded").write_text("A file is in the folder's way.")
    page = client.post(reverse("computer-backups"), {"file": SimpleUploadedFile("march", b"SQL")})
    assert ("could not be put in place" in page.text, running.ends_at) == (True, None)


def test_the_address_that_is_chosen_goes_in_links(client, operator, running, monkeypatch):
    adapter = Mock(nice_name="Wi-Fi", ips=[Mock(ip="192.168.1.20"), Mock(ip="192.168.2.30")])
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: [adapter])
    running.host = "0.0.0.0"
    page = client.post(reverse("computer-phones"), {"address": "192.168.1.99"}, follow=True)
    assert "no longer has that address" in page.text
    client.post(reverse("computer-phones"), {"address": "192.168.2.30"})
    assert addresses.absolute_url("/") == "http://192.168.2.30:8000/"
