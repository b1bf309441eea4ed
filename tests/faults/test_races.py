"""Requests that overlap in two web processes. `crosscutting/races` has their controls."""

import pytest

from tests.faults import holding, scenes
from tests.faults.scenes import AUDIT, TOTALS
from tests.support import build


@pytest.fixture
def overlap(stack, api, meanwhile):
    """Posts two requests. The second begins, and is made to wait, before the first commits."""

    def post(*requests):
        with holding.writes_to(stack, AUDIT) as hold:
            sent = []
            for web, request in enumerate(requests):
                sent.append(meanwhile(api.send, "POST", *request, web=web))
                hold.queued(stack.webs[web])
        return [answer.result().status for answer in sent]

    return post


def test_200_sign_up_for_32_places(stack, api, meanwhile):
    event = scenes.night(api, 0, capacity=32, registration="anyone")
    with holding.writes_to(stack, AUDIT) as hold:
        sent = [
            meanwhile(api, "POST", f"{event}guests/", {"name": f"Guest {n}"}, web=n % 2)
            for n in range(200)
        ]
        for web in stack.webs:
            hold.queued(web)
    told = {answer.result()["id"]: answer.result()["status"] for answer in sent}
    entries = api.all(f"{event}entries/")
    assert {entry["id"]: entry["status"] for entry in entries} == told
    assert [entry["status"] for entry in entries] == ["registered"] * 32 + ["waiting"] * 168


def test_two_last_results(api, overlap):
    event, games = scenes.in_play(api, 8)
    assert overlap(*[(f"{game}results/", TOTALS) for game in games]) == [201, 201]
    assert api("GET", f"{event}desk/")["step"] == "close"
    assert scenes.games_rated(api) == [1] * 8


def test_two_clicks_on_seat(api, overlap):
    event = scenes.night(api, 8)
    assert overlap([f"{event}rounds/"], [f"{event}rounds/"]) == [201, 409]
    scenes.await_draft(api, event)
    scenes.check_seated_once(api, event, 8)


@pytest.mark.parametrize("order", [1, -1], ids=["correction first", "closing first"])
def test_a_correction_against_closing_the_round(api, overlap, order):
    event, [game] = scenes.in_play(api, 4)
    api("POST", f"{game}results/", TOTALS)
    api.all(f"{event}standings/")  # now they are cached
    correction = (f"{game}results/", {"totals": build.totals(seed=1), "reason": "Misread"})
    assert sorted(overlap(*[correction, [f"{event}rounds/1/close/"]][::order])) == [200, 201]
    assert api("GET", f"{event}rounds/1/")["status"] == "closed"
    assert [row["total"] for row in api.all(f"{event}standings/")] == sorted(build.totals(seed=1))
    assert scenes.games_rated(api) == [1] * 4


@pytest.mark.parametrize("order", [1, -1], ids=["merge first", "result first"])
def test_a_merge_against_a_new_result(api, overlap, order):
    _event, [game] = scenes.in_play(api, 4)
    duplicate, *others = api("GET", game)["players"]
    keep = api("POST", "players/", {"name": "Ann"})["id"]
    merge = ("merges/", {"keep": keep, "duplicate": duplicate})
    assert overlap(*[merge, (f"{game}results/", TOTALS)][::order]) == [201, 201]
    assert scenes.games_rated(api) == [1] * 4
    assert {row["player"] for row in api.all("ratings/")} == {keep, *others}
