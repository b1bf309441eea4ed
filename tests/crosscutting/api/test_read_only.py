"""A read-only token writes nothing, and learns nothing with which it could."""

import gzip
import re

import pytest
from django.test import Client
from django.urls import reverse

from games.models import Game
from salad_league.accounts.models import ApiToken
from salad_league.accounts.queries import find_token
from salad_league.accounts.services import create_token
from salad_league.clubs.mail.models import Mailbox
from tests.crosscutting.access.api_routes import API
from tests.crosscutting.access.test_every_route import (
    Visitor,
    things,  # noqa: F401
    walk,
)
from tests.support import build
from tests.support.api import Api, path_of
from tests.support.mail_rows import one_of_each_mail_row
from tournaments.entries.services.registration import allow_self_check_in
from tournaments.models import Tournament
from tournaments.players.services.claims import grant_player

TOKENS = "/api/v1/tokens/"


def holder(user, *, read_only):
    visitor, secret = Visitor(user.name), create_token(user, "Test", read_only=read_only)[1]
    visitor.program = Client(headers={"Authorization": f"Bearer {secret}"})
    return visitor


@pytest.fixture
def operations(things):  # noqa: F811
    return [
        (name, method, {each: things[each] for each in needed})
        for name, needed in walk()
        for method in API.get(name, ())
    ]


def test_every_write_is_refused(owner, operations):
    reader, writes = holder(owner, read_only=True), [o for o in operations if o[1] != "get"]
    for name, method, arguments in writes:
        answer, wrote = reader.ask(name, method, arguments)
        assert (answer.status_code, wrote) == (403, False), name
        assert answer.json()["error"]["code"] == "read_only_token"
    assert len(writes) > 100


def test_every_read_works_and_none_gives_a_code(club, owner, operations):
    night = club.tournaments.order_by("pk").first()
    allow_self_check_in(night, True, by=None)
    grant_player(night.entries.last().player, owner, by=None)
    one_of_each_mail_row(club, owner)
    secrets = {
        *Game.objects.values_list("code", flat=True),
        *Tournament.objects.exclude(door_code="").values_list("door_code", flat=True),
        *Mailbox.objects.values_list("secret", flat=True),
    } - {None}
    reader, writer = holder(owner, read_only=True), holder(owner, read_only=False)
    told = {reader.program: set(), writer.program: set()}
    for name, method, arguments in (o for o in operations if o[1] == "get"):
        statuses = set()
        for visitor in (reader, writer):
            answer, _wrote = visitor.ask(name, method, arguments)
            statuses.add(answer.status_code)
            body = answer.getvalue()
            if answer["Content-Type"] == "application/gzip":
                body = gzip.decompress(body)
            if any(secret.encode() in body for secret in secrets):
                told[visitor.program].add(name)
        assert len(statuses) == 1, name
    assert told[reader.program] == set()
    assert told[writer.program] >= {"api-game", "api-self-check-in"}  # so the search can find one


def test_it_is_made_listed_and_revoked_through_the_api(api, club):
    made = api.post(TOKENS, {"name": "Scoreboard", "read_only": True})
    reader = Api()
    reader.token = made["token"]
    assert [row["read_only"] for row in reader.rows(TOKENS)] == [False, True]
    assert made["token"] not in str(ApiToken.objects.values_list())
    night = allow_self_check_in(build.tournament(club), True, by=None)
    shown = reader.get(f"{path_of(night)}self-check-in/")
    assert shown == {"allowed": True, "code": None, "url": None}
    api.ok("DELETE", f"{TOKENS}{made['id']}/")
    assert reader.refused(401, "GET", "players/")["code"] == "bad_token"


@pytest.mark.parametrize("read_only", [True, False])
def test_the_page_makes_either_kind_and_says_which(desk, read_only):
    page = desk.post(reverse("tokens"), {"name": "Script", "read_only": read_only}).text
    assert find_token(re.search(r"salad_\w{40}", page)[0]).read_only is read_only
    assert ('"badge">Read-only' in page) is read_only
