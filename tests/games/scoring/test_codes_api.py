"""Scoring with nothing but a table's code."""

import pytest
from django.urls import reverse

from games.scoring.services import phone
from salad_league.clubs.services.clubs import update_club
from tests.support import build
from tests.support.api import Api

HAND = {"device": "one", "counts": {"tricks": [2, 5, 6, 0]}}


@pytest.fixture
def table(club, players):
    update_club(club, is_public=False, confirmation="tablemate", by=None)
    return build.game(club, players)


@pytest.fixture
def sheet(table):
    return f"/api/v1/sheets/{table.printed_code}/"


def fill(caller, sheet):
    for number, counts in build.counts().items():
        shown = caller.ok("PUT", f"{sheet}hands/{number}/", {"device": "one", "counts": counts})
    return shown


def test_a_pad_is_scored_to_its_end(stranger):
    code = stranger.post("/api/v1/pads/", {"rules": "classic", "names": list("NESW")})["code"]
    shown = fill(stranger, f"/api/v1/sheets/{code}/")
    assert (shown["status"], shown["totals"]) == ("confirmed", build.totals())
    assert stranger.get(f"/api/v1/sheets/{code}/") == shown


def test_another_device_confirms(stranger, sheet):
    assert fill(stranger, sheet)["status"] == "submitted"
    confirm = f"{sheet}confirm/"
    own = stranger.refused(403, "POST", confirm, {"device": "one", "seat": 1})
    assert own["code"] == "own_result"
    assert stranger.refused(400, "POST", confirm, {"device": "two", "seat": 4})["field"] == "seat"
    assert stranger.post(confirm, {"device": "two", "seat": 1})["totals"] == build.totals()


def test_a_known_player_cannot_confirm_their_own_under_another_seat(sheet, players):
    sender = Api.as_player(players[0])
    fill(sender, sheet)
    sender.refused(403, "POST", f"{sheet}confirm/", {"device": "two", "seat": 1})


def test_a_change_needs_the_version(stranger, sheet):
    version = stranger.ok("PUT", f"{sheet}hands/1/", HAND)["version"]
    other = {"device": "two", "points": [130, 0, 0, 0]}
    assert stranger.refused(409, "PUT", f"{sheet}hands/1/", other)["code"] == "stale"
    shown = stranger.ok("PUT", f"{sheet}hands/1/", other | {"version": version})
    assert shown["running_totals"] == [130, 0, 0, 0]


def test_a_code_is_not_the_desk_even_in_an_organisers_hands(api, table, sheet):
    api.refused(403, "PUT", f"{sheet}hands/1/", {"device": "one", "revoke": 0})
    api.post(f"games/{table.public_id}/results/", {"totals": build.totals()})
    assert api.refused(409, "PUT", f"{sheet}hands/1/", HAND)["code"] == "sent_to_desk"
    objection = api.post(f"{sheet}disputes/", {"note": "Miscounted"})
    assert [row["for_desk"] for row in api.get(sheet)["disputes"]] == [True, True]
    settle = f"{sheet}disputes/{objection['id']}/settle/"
    api.refused(403, "POST", settle, {"device": "one", "accept": False})


def test_the_table_settles_a_clash_between_phones(stranger, client, table, sheet):
    stranger.ok("PUT", f"{sheet}hands/1/", HAND)
    action = {
        "kind": "hand",
        "key": "k" * 16,
        "hand": 1,
        "writing": {"counts": {"tricks": [13, 0, 0, 0]}},
    }
    client.post(
        reverse("table-sync", args=[table.code]),
        {"device": "b", "actions": [action]},
        "application/json",
    )
    [clash] = stranger.get(sheet)["disputes"]
    stranger.post(f"{sheet}disputes/{clash['id']}/settle/", {"device": "one", "accept": True})
    assert stranger.get(sheet)["running_totals"] == [130, 0, 0, 0]


def test_wrong_guesses_on_the_page_and_here_count_together(stranger, client, sheet, monkeypatch):
    monkeypatch.setattr(phone, "WRONG_CODES_A_MINUTE", 2)
    monkeypatch.setattr("salad_league.core.web.rate_limits.time.time", lambda: 7200.0)
    assert stranger.refused(404, "GET", "/api/v1/sheets/wrong/")["code"] == "unknown_code"
    client.get(reverse("table", args=["abcde-fghjk"]))
    stranger.refused(429, "GET", sheet)
