"""Limits stop guessing, and leave room for a hall behind one address."""

import asyncio

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from salad_league.clubs.services.links import issue_link
from salad_league.core.errors import TooFast
from salad_league.core.spreadsheets.rows import MAX_FILE_SIZE
from salad_league.core.web import body_buffering, request_limits
from salad_league.core.web.rate_limits import count_against
from tests.support import build


def signs_in(user, password=build.PASSWORD, **headers):
    form = {"login": user.email, "password": password}
    return Client(headers=headers).post(reverse("account_login"), form).status_code == 302


@pytest.mark.slow
def test_two_hundred_people_at_one_address_each_mistype_once_and_sign_in(db):
    hall = [build.user() for _ in range(200)]
    assert not any(signs_in(user, "mistyped") for user in hall)
    assert all(map(signs_in, hall))


def test_ten_wrong_passwords_shut_one_account_by_whatever_host_they_come(db):
    target, neighbour = build.user(), build.user()
    for port in range(1, 10):
        signs_in(target, "wrong", Host=f"localhost:{port}")
    assert signs_in(target)
    signs_in(target, "wrong")
    assert not signs_in(target)
    assert signs_in(neighbour)


def test_limits_hold_while_redis_is_down(db, redis_down, one_minute):
    target = build.user()
    assert signs_in(target)
    for _ in range(10):
        signs_in(target, "wrong")
        count_against("pads", limit=10, seconds=60)
    assert not signs_in(target)
    with pytest.raises(TooFast):
        count_against("pads", limit=10, seconds=60)


@pytest.fixture
def link(club, one_minute, monkeypatch):
    monkeypatch.setattr(request_limits, "WRONG_LINKS_A_MINUTE", 3)
    return reverse("player-link", args=[issue_link(build.players(club, 1)[0], by=None).token])


def test_guessing_links_of_any_kind_is_stopped_for_that_address(client, link):
    for name in ("player-link", "login-link", "invitation"):
        assert client.get(reverse(name, args=[f"guess-{name}"])).status_code == 404
    refused = client.get(link)
    assert (refused.status_code, refused["Retry-After"]) == (429, "60")
    assert client.get(link, REMOTE_ADDR="192.0.2.9").status_code == 200
    assert client.get("/").status_code == 200


def test_good_links_and_one_dead_link_use_up_nothing(client, link):
    for _ in range(5):
        assert client.get(reverse("player-link", args=["revoked"])).status_code == 404
        assert client.get(link).status_code == 200


def test_an_ipv6_network_is_one_address(client, link):
    for host in "123":
        client.get(reverse("player-link", args=[host]), REMOTE_ADDR=f"2001:db8::{host}")
    assert client.get(link, REMOTE_ADDR="2001:db8::4").status_code == 429
    assert client.get(link, REMOTE_ADDR="2001:db8:0:1::4").status_code == 200


def test_a_rematch_is_no_way_around_the_limit_on_codes(client, club, one_minute, monkeypatch):
    monkeypatch.setattr("games.scoring.services.phone.WRONG_CODES_A_MINUTE", 1)
    assert client.get(reverse("pad"), {"again": "aaaaaaaaaa"}).status_code == 200
    assert client.get(build.game(club).table_path).status_code == 429


def test_only_an_account_may_send_a_large_file_and_only_up_to_the_limit(client, desk, settings):
    assert settings.MAX_UPLOAD_SIZE > MAX_FILE_SIZE
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE, settings.MAX_UPLOAD_SIZE = 1000, 5000

    def status(browser, size):
        file = SimpleUploadedFile("a.csv", b"x" * size)
        return browser.post(reverse("pad"), {"file": file}).status_code

    assert [status(client, size) for size in (100, 2000)] == [200, 413]
    assert [status(desk, size) for size in (2000, 6000)] == [200, 413]


def test_a_form_of_more_than_a_mebibyte_is_refused(client, db):
    body = "name=" + "x" * 1024 * 1024
    answer = client.post(reverse("pad"), body, content_type="application/x-www-form-urlencoded")
    assert answer.status_code == 400


def deliver(*parts, ends):
    """Sends a body in parts. Gives the parts that the site read, and any status sent for it."""
    waiting, read, sent = list(parts), [], []

    async def receive():
        if not waiting:
            await asyncio.Event().wait()
        body = waiting.pop(0)
        return {"type": "http.request", "body": body, "more_body": bool(waiting) or not ends}

    async def send(message):
        sent.append(message.get("status"))

    async def site(scope, receive, send):
        more = True
        while more:
            message = await receive()
            read.append(message["body"])
            more = message["more_body"]

    asyncio.run(body_buffering.BodyBuffer(site)({"type": "http"}, receive, send))
    return read, sent[:1]


def test_a_body_reaches_the_site_whole_or_not_at_all(monkeypatch):
    monkeypatch.setattr(body_buffering, "SILENT_SECONDS", 0.01)
    assert deliver(b"total=1", b"20", ends=True) == ([b"total=120"], [])
    assert deliver(b"total=1", ends=False) == ([], [408])


def test_an_upload_is_not_held_in_memory_nor_waited_for_without_end(monkeypatch, settings):
    monkeypatch.setattr(body_buffering, "SILENT_SECONDS", 0.01)
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 3
    assert deliver(b"ab", b"cd", b"ef", ends=True) == ([b"abcd", b"ef"], [])
    with pytest.raises(ConnectionResetError):
        deliver(b"ab", b"cd", ends=False)
