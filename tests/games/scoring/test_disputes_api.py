import pytest

from tests.support import build

TOTALS = {"totals": build.totals()}
LATE = {"totals": build.totals(seed=1)}


def settling(game, dispute):
    return f"{game}disputes/{dispute['id']}/settle/"


def test_an_objection_holds_a_result_back_until_the_desk_has_looked(api, game, seats, players):
    seats[0].post(f"{game}results/", TOTALS)
    raised = seats[1].post(f"{game}disputes/", {"note": "I took no queens"})
    assert (raised["player"], raised["for_desk"]) == (players[1].public_id, True)
    assert api.rows("disputes/") == [raised]
    assert api.refused(409, "POST", f"{game}confirm/")["code"] == "disputed"

    path = settling(game, raised)
    assert seats[0].refused(403, "POST", path, {"accept": False})["code"] == "desk_only"
    assert api.refused(400, "POST", path, {"accept": True})["code"] == "nothing_to_accept"
    settled = api.post(path, {"accept": False})
    assert api.rows("disputes/") == api.rows(f"{game}disputes/?status=open") == []
    assert api.rows(f"{game}disputes/?status=dismissed") == [settled]
    assert api.post(f"{game}confirm/")["totals"] == build.totals()


@pytest.mark.parametrize("note", ["", "  ", "x" * 501, None], ids=lambda note: repr(note)[:6])
def test_an_objection_needs_a_short_note(game, seats, note):
    assert seats[0].refused(400, "POST", f"{game}disputes/", {"note": note})["field"] == "note"


@pytest.mark.parametrize("key", [None, "late"])
def test_late_totals_change_nothing_and_are_kept_once(api, game, seats, key):
    api.post(f"{game}results/", TOTALS)
    for _ in range(2):
        error = seats[0].refused(409, "POST", f"{game}results/", LATE, key=key)
        assert (error["code"], error["version"]) == ("sent_to_desk", api.get(game)["version"])
    assert api.get(game)["totals"] == build.totals()
    [dispute] = api.rows("disputes/")
    assert (dispute["kind"], dispute["points"]) == ("late", LATE["totals"])


def test_accepting_late_totals_is_a_correction(api, game, seats):
    api.post(f"{game}results/", TOTALS)
    seats[0].refused(409, "POST", f"{game}results/", LATE)
    path = settling(game, api.rows("disputes/")[0])
    assert api.refused(400, "POST", path, {"accept": True})["field"] == "reason"
    assert api.post(path, {"accept": True, "reason": "Misread"})["status"] == "accepted"
    assert api.get(game)["totals"] == LATE["totals"]
    assert api.refused(409, "POST", path, {"accept": False})["code"] == "already_settled"


def test_a_hand_that_differs_from_the_desks_goes_to_the_desk(api, game, seats):
    api.ok("PUT", f"{game}hands/1/", {"points": [130, 0, 0, 0]})
    theirs = {"counts": {"tricks": [0, 13, 0, 0]}, "version": 1}
    assert seats[0].refused(409, "PUT", f"{game}hands/1/", theirs)["code"] == "sent_to_desk"
    assert api.get(game)["running_totals"] == [130, 0, 0, 0]
    [dispute] = seats[1].rows(f"{game}disputes/")
    assert (dispute["hand"], dispute["counts"], dispute["for_desk"]) == (1, theirs["counts"], True)
    api.post(settling(game, dispute), {"accept": True})
    assert api.get(game)["running_totals"] == [0, 130, 0, 0]


def test_a_dispute_is_settled_only_through_its_own_game(api, club, game, seats):
    raised = seats[0].post(f"{game}disputes/", {"note": "Wrong"})
    other = f"games/{build.game(club).public_id}/"
    api.refused(404, "POST", settling(other, raised), {"accept": False})
