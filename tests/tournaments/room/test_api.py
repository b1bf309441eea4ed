"""The room's tables, wishes, and what only the door sees."""

import pytest

from salad_league.clubs.models import Role
from tests.support import build
from tests.support.api import Api, path_of
from tests.support.sweeps import sweep_once


@pytest.fixture
def tournament(club):
    return build.tournament(club, 8)


@pytest.fixture
def night(tournament):
    return path_of(tournament)


@pytest.fixture
def entered(tournament):
    return [entry.player.public_id for entry in tournament.entries.all()]


@pytest.fixture
def door(club):
    return Api(build.member(club, Role.DOOR))


def test_a_draft_keeps_to_the_rooms_tables(api, tournament, night):
    build.draft(tournament)
    api.ok("PATCH", f"{night}room/3/", {"name": "Window"})
    api.ok("PATCH", f"{night}room/1/", {"name": "Wobbly"})
    wobbly = api.ok("PATCH", f"{night}room/1/", {"in_use": False})
    assert wobbly == {"number": 1, "name": "Wobbly", "in_use": False}
    assert api.get(f"{night}rounds/1/")["stale"]
    api.post(f"{night}rounds/1/reseat/")
    sweep_once()
    tables = api.get(f"{night}rounds/1/")["tables"]
    assert [(table["number"], table["name"]) for table in tables] == [(2, ""), (3, "Window")]

    api.ok("PATCH", f"{night}room/1/", {"name": "", "in_use": True})
    assert [table["number"] for table in api.rows(f"{night}room/")] == [3]


def test_a_bad_table_is_refused(api, night):
    assert api.refused(400, "PATCH", f"{night}room/1000/", {"name": "Far"})["field"] == "number"
    assert api.refused(400, "PATCH", f"{night}room/1/", {"name": "x" * 31})["field"] == "name"


def test_wishes_are_noted_met_and_removed(api, tournament, night, entered):
    one, other = entered[:2]
    api.post("wishes/", {"player": one, "table": 1})
    fixed = api.post("wishes/", {"player": one, "table": 2})
    apart = api.post("wishes/", {"player": other, "apart_from": one})
    assert api.post("wishes/", {"player": one, "apart_from": other}) == apart
    assert api.rows("wishes/") == [fixed, apart]

    build.draft(tournament)
    draft = api.get(f"{night}rounds/1/")
    assert other in draft["tables"][0]["players"]
    assert one in draft["tables"][1]["players"]
    assert draft["unmet_wishes"] == []
    api.ok("DELETE", f"wishes/{fixed['id']}/")
    assert api.rows("wishes/") == [apart]


def test_a_bad_wish_is_named(api, entered):
    one, [foreign] = entered[0], build.players(build.club("annex"), 1)
    for body, field in [
        ({}, "table"),
        ({"table": 1, "apart_from": entered[1]}, "table"),
        ({"table": 0}, "table"),
        ({"apart_from": one}, "apart_from"),
        ({"apart_from": foreign.public_id}, "apart_from"),
    ]:
        assert api.refused(400, "POST", "wishes/", {"player": one, **body})["field"] == field


def test_only_organisers_hear_of_an_unmet_wish(api, stranger, door, club):
    tournament = build.tournament(club, 4)
    night, (one, other) = path_of(tournament), [e.player for e in tournament.entries.all()[:2]]
    wish = api.post("wishes/", {"player": one.public_id, "apart_from": other.public_id})
    api.post(f"{night}plan/")
    build.published(tournament)
    assert api.get(f"{night}rounds/1/")["unmet_wishes"] == [wish]
    assert api.get(f"{night}plan/")["unmet_wishes"] == [wish]
    for caller in (stranger, door, Api.as_player(one)):
        assert caller.get(f"{night}rounds/1/")["unmet_wishes"] is None


def test_only_the_door_sees_who_has_paid(api, door, stranger, tournament, night):
    entry = tournament.entries.first()
    path = f"{night}entries/{entry.public_id}/"
    before, public = door.get(path), stranger.get(path)
    api.post(f"{night}finish/")
    assert door.ok("PUT", f"{path}paid/", {"paid": True}) == before | {"paid": True}
    assert [row["paid"] for row in door.rows(f"{night}door/")] == [True] + [False] * 7
    assert len(door.rows(f"{night}door/?paid=false&status=checked_in")) == 7

    own = Api.as_player(entry.player)
    assert (own.get(f"{night}registration/"), stranger.get(path)) == (before, public)
    assert "paid" not in before | public
    stranger.refused(400, "GET", f"{night}entries/?paid=true")
    own.refused(403, "PUT", f"{path}paid/", {"paid": False})
    assert not door.ok("PUT", f"{path}paid/", {"paid": False})["paid"]


def test_the_doors_code_checks_in_whoever_holds_a_place(door, stranger, client, club):
    night = path_of(build.tournament(club, capacity=1))
    placed, waiting = (
        f"{night}entries/{door.post(f'{night}entries/', {'name': name})['id']}/self-check-in/"
        for name in ("Ann", "Bo")
    )
    switch = f"{night}self-check-in/"
    assert door.get(switch) == {"allowed": False, "code": None, "url": None}
    assert door.ok("PUT", switch, {"allowed": True}) == {"allowed": True}
    old = {"code": door.get(switch)["code"]}
    door.ok("PUT", switch, {"allowed": False})
    assert stranger.refused(409, "POST", placed, old)["code"] == "self_check_in_closed"

    door.ok("PUT", switch, {"allowed": True})
    shown = door.get(switch)
    assert "Ann" in client.get(shown["url"], headers={"Host": "testserver"}).text
    assert shown["code"] not in str(stranger.get(night))
    stranger.refused(409, "POST", placed, old)
    assert stranger.post(placed, {"code": shown["code"]})["status"] == "checked_in"
    assert stranger.refused(409, "POST", waiting, {"code": shown["code"]})["code"] == "no_place"
