"""Logs say what happened, and never with which secret."""

import io
import logging

import pytest
from django.test import Client
from django.urls import reverse

from salad_league.clubs.services.links import issue_link
from salad_league.core.ids import new_secret
from salad_league.core.live.topics import Topic, stream_path
from salad_league.core.web import logs
from salad_league.core.web.middleware import SECRET_ARGUMENTS
from tests.crosscutting.access.test_every_route import walk
from tests.support import build


@pytest.fixture
def log(caplog, monkeypatch):
    """What the site's own handler writes, with every request logged."""
    [handler] = [handler for handler in logging.root.handlers if handler.name == "console"]
    monkeypatch.setattr(handler, "stream", written := io.StringIO())
    monkeypatch.setattr(handler, "filters", [logs.OnceAMinute()])
    caplog.set_level(logging.INFO, logs.requests.name)
    return written.getvalue


def test_no_routes_secret_survives():
    samples = {"secret": new_secret()[:20], "code": "ABCDE-FGHJK", "key": "Mw:1rQx:Zk-y_Q"}
    routes = [(name, needed) for name, needed in walk() if SECRET_ARGUMENTS & set(needed)]
    assert len(routes) > 10
    for name, needed in routes:
        path = reverse(name, kwargs={argument: samples.get(argument, 1) for argument in needed})
        line = logs.scrub(f"Internal Server Error: {path}")
        assert logs.HIDDEN in line, name
        assert not any(secret in line for secret in samples.values()), name
    assert logs.scrub(stream_path(Topic("game", "abc"))) == "/live/[hidden]"


@pytest.mark.parametrize(
    ("line", "scrubbed"),
    [
        ("Authorization: Bearer any-thing", "Authorization: Bearer [hidden]"),
        ("/pad/?again=abcdefghjk&x=1", "/pad/?again=[hidden]&x=1"),
        ("no table 7bcde-fghjk here", "no table [hidden] here"),
        ("KeyError: 'abcdefghjk'", "KeyError: '[hidden]'"),
        ("to olive.b+x@example.org: 550", "to [hidden]: 550"),
        ("redis://:hunter2@redis:6379/0", "redis://:[hidden]@redis:6379/0"),
        ("DETAIL:  Failing row contains (613 555 0142).", "DETAIL: [hidden]"),
        ("Letter 7bcdefghjk12 failed in 3 statements",) * 2,
    ],
)
def test_what_is_hidden_and_what_is_left(line, scrubbed):
    assert logs.scrub(line) == scrubbed


def test_a_request_is_logged_by_its_route(client, club, log):
    token = issue_link(build.players(club, 1)[0], by=None).token
    client.get(reverse("player-link", args=[token]))
    client.get(f"/mistyped/{token[:15]}")
    client.get(club.get_absolute_url(), {"q": "private"})
    lines = [line.split(": ")[1].rsplit(" ", 2)[0] for line in log().splitlines()]
    assert lines == [
        f"127.0.0.1 GET {rest}" for rest in ("player-link 200", "- 404", "club (hall) 200")
    ]


def test_a_slow_request_is_a_warning(client, db, log, monkeypatch):
    monkeypatch.setattr(logs, "SLOW_SECONDS", 0)
    client.get("/")
    assert "WARNING salad_league.requests: 127.0.0.1 GET home 200" in log()


def test_a_traceback_and_a_csrf_warning_hold_no_secret(club, log, monkeypatch):
    secret = new_secret()
    monkeypatch.setattr("tournaments.home.views.find_player_link", {}.__getitem__)
    browser = Client(raise_request_exception=False, enforce_csrf_checks=True)
    assert browser.get(reverse("player-link", args=[secret])).status_code == 500
    assert browser.post(reverse("login-link", args=[secret])).status_code == 403
    assert "Internal Server Error: /p/[hidden]/\nTraceback" in log()
    assert "KeyError: '[hidden]'" in log()
    assert "CSRF cookie not set.): /accounts/link/[hidden]/" in log()
    assert secret not in log()


def test_a_warning_that_repeats_is_written_once_a_minute():
    once = logs.OnceAMinute()

    def passes(message, at):
        fields = {"msg": message, "levelno": logging.WARNING, "created": at}
        return once.filter(logging.makeLogRecord(fields))

    said = [passes("down", 0), passes("down", 59), passes("other", 59), passes("down", 60)]
    assert said == [True, False, True, True]
