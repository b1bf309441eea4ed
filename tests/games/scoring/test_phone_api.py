"""What players send in, and who confirms it."""

import pytest

from salad_league.clubs.services.clubs import update_club
from tests.support import build

TOTALS = {"totals": build.totals()}
OTHER = {"totals": build.totals(seed=1)}
HAND = {"points": [20, 50, 60, 0]}


def test_a_tables_hands_wait_for_the_desk(api, game, seats, players):
    for number, counts in build.counts().items():
        sent = seats[number % 4].ok("PUT", f"{game}hands/{number}/", {"counts": counts})
    assert (sent["status"], sent["totals"]) == ("submitted", None)
    assert sent["waiting_result"]["totals"] == build.totals()
    assert seats[0].refused(403, "POST", f"{game}confirm/")["code"] == "desk_only"

    confirmed = api.post(f"{game}confirm/")
    assert (confirmed["totals"], confirmed["waiting_result"]) == (build.totals(), None)
    assert api.post(f"{game}confirm/") == confirmed
    first = api.rows(f"{game}events/")[0]
    assert first["at_table"]
    assert players[1].name in first["who"]


def test_a_tablemate_confirms_but_not_the_sender(club, game, seats):
    update_club(club, confirmation="tablemate", by=None)
    seats[0].post(f"{game}results/", TOTALS)
    assert seats[0].refused(403, "POST", f"{game}confirm/")["code"] == "own_result"
    assert seats[1].post(f"{game}confirm/")["totals"] == build.totals()


def test_a_club_may_need_nobody_to_confirm(club, game, seats):
    update_club(club, confirmation="nobody", by=None)
    assert seats[0].post(f"{game}results/", TOTALS)["status"] == "confirmed"


def test_only_the_result_that_was_seen_is_confirmed(api, game, seats):
    assert api.refused(409, "POST", f"{game}confirm/")["code"] == "no_result"
    seats[0].post(f"{game}results/", TOTALS)
    version = seats[1].refused(409, "POST", f"{game}results/", OTHER)["version"]
    seats[1].post(f"{game}results/", OTHER | {"version": version})
    assert api.refused(409, "POST", f"{game}confirm/", {"revision": 1})["code"] == "stale"
    assert api.post(f"{game}confirm/", {"revision": 2})["totals"] == OTHER["totals"]


def test_a_player_changes_a_hand_only_after_seeing_it(game, seats):
    path, change = f"{game}hands/1/", {"points": [0, 50, 60, 20]}
    first = seats[0].ok("PUT", path, HAND)
    assert seats[1].ok("PUT", path, HAND) == first
    version = seats[1].refused(409, "PUT", path, change)["version"]
    changed = seats[1].ok("PUT", path, change | {"version": version})
    assert changed["running_totals"] == change["points"]


def test_a_key_belongs_to_one_link(game, seats):
    first = seats[0].ok("PUT", f"{game}hands/1/", HAND, key="one")
    assert seats[1].ok("PUT", f"{game}hands/2/", HAND, key="one")["version"] == 2
    assert seats[0].ok("PUT", f"{game}hands/1/", HAND, key="one") == first


@pytest.mark.parametrize(
    ("status", "method", "path", "body"),
    [
        (400, "PUT", "hands/1/", {"points": [10, 0, 0, 0]}),
        (400, "PUT", "hands/7/", HAND),
        (400, "POST", "results/", {"totals": [10, 0, 0, 0]}),
        (403, "PUT", "hands/1/", {"points": [10, 0, 0, 0], "overrule": True, "reason": "Lost"}),
        (403, "POST", "results/", {"totals": [10, 0, 0, 0], "overrule": True, "reason": "Lost"}),
        (403, "PUT", "hands/1/", {"revoke": 1, "reason": "Seen"}),
    ],
)
def test_a_player_cannot_get_round_the_checks(game, seats, status, method, path, body):
    seats[0].refused(status, method, game + path, body)
    assert seats[0].get(game)["version"] == 0


def test_an_organisers_change_to_their_own_game_is_marked(api, game, seats, players):
    api.post(f"players/{players[0].public_id}/claim/")
    api.post(f"{game}results/", TOTALS)
    assert [event["own_game"] for event in seats[1].rows(f"{game}events/")] == [True]
