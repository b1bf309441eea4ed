import pytest

from tests.support import build
from tests.support.sweeps import sweep_once


def casual(players, **options):
    return {"rules": "classic", "seats": [{"player": p.public_id} for p in players], **options}


def test_a_casual_game_keeps_its_seats_rules_and_date(api, club):
    players = build.players(club, 3)[::-1]
    options = {
        "rules": "short",
        "deck": "black-first",
        "mode": "recorded",
        "played_on": "2020-02-29",
    }
    made = api.post("games/", casual(players, **options))
    assert made.items() >= options.items()
    assert made["players"] == [player.public_id for player in players]
    assert (made["totals"], made["running_totals"]) == (None, [0, 0, 0])


@pytest.mark.parametrize(
    ("options", "field"),
    [
        ({"mode": "imported"}, "mode"),
        ({"clock": 30}, "clock"),
        ({"mode": "online", "clock": 1}, "clock"),
        ({"mode": "online", "seats": [{"bot": "medium"}] * 9}, "seats"),
        ({"mode": "online", "seats": [{"bot": "clever"}]}, "seats[0].bot"),
        ({"seats": [{"bot": "strong"}]}, "seats[0].bot"),
        ({"seats": []}, "seats"),
        ({"played_on": "2199-01-01"}, "played_on"),
        ({"played_on": "0001-01-01"}, "played_on"),
    ],
)
def test_a_game_that_cannot_be_played_is_refused(api, club, options, field):
    body = casual(build.players(club, 4), **options)
    assert api.refused(400, "POST", "games/", body)["field"] == field


def test_another_clubs_players_and_games_are_unknown(api):
    rival = build.club("rival")
    error = api.refused(400, "POST", "games/", casual(build.players(rival, 4)))
    assert error["code"] == "unknown_player"
    api.refused(404, "POST", f"games/{build.game(rival).public_id}/results/")


def test_hands_in_any_order_confirm_the_result(api, game):
    for number, counts in reversed(build.counts().items()):
        assert api.get(game)["status"] == "playing"
        stored = api.ok("PUT", f"{game}hands/{number}/", {"counts": counts})
    assert stored["totals"] == stored["running_totals"] == build.totals()
    assert {hand["number"]: hand["counts"] for hand in stored["hands"]} == build.counts()


def test_changing_a_hand_needs_the_current_version(api, game):
    api.ok("PUT", f"{game}hands/1/", {"counts": {"tricks": [13, 0, 0, 0]}})
    change = {"counts": {"tricks": [0, 13, 0, 0]}}
    version = api.refused(409, "PUT", f"{game}hands/1/", change)["version"]
    stored = api.ok("PUT", f"{game}hands/1/", change | {"version": version})
    assert stored["running_totals"] == [0, 130, 0, 0]


def test_the_decks_checks_can_be_overruled_with_a_reason(api, game):
    hand, body = f"{game}hands/1/", {"counts": {"tricks": [12, 0, 0, 0]}}
    assert api.refused(400, "PUT", hand, body)["code"] == "wrong_sum"
    assert api.refused(400, "PUT", hand, body | {"overrule": True})["field"] == "reason"
    stored = api.ok("PUT", hand, body | {"overrule": True, "reason": "A card was lost"})
    assert stored["hands"][0]["overruled"]


@pytest.mark.parametrize("number", [True, 1.5, -1, 10**30, None])
def test_no_overruling_stores_a_number_that_is_no_score(api, game, number):
    forced = {"overrule": True, "reason": "Because"}
    api.refused(400, "POST", f"{game}results/", {"totals": [number, 0, 0, 0], **forced})
    api.refused(400, "PUT", f"{game}hands/1/", {"counts": {"tricks": [number, 0, 0, 0]}, **forced})
    assert api.get(game)["version"] == 0


def test_points_per_hand_confirm_the_result(api, game):
    for number, hand in enumerate(build.played().hands, 1):
        stored = api.ok("PUT", f"{game}hands/{number}/", {"points": list(hand.points)})
    assert stored["totals"] == build.totals()
    assert [hand["counts"] for hand in stored["hands"]] == [None] * 6
    assert api.rows(f"{game}results/")[0]["entered_as"] == "points"


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "exactly one"),
        ({"points": [130, 0, 0, 0], "revoke": 1}, "exactly one"),
        ({"points": [120, 0, 0, 0]}, "130"),
        ({"points": [125, 5, 0, 0]}, "125"),
        ({"points": [130, 0, 0]}, "4"),
        ({"points": None}, "null"),
        ({"counts": {}}, "ricks"),
        ({"revoke": 1}, "reason"),
        ({"revoke": 4, "reason": "Seen"}, "seat"),
        ({"revoke": -1, "reason": "Seen"}, "seat"),
    ],
)
def test_a_hand_that_cannot_be_is_refused(api, game, body, cause):
    assert cause in api.refused(400, "PUT", f"{game}hands/1/", body)["message"]
    assert api.get(game)["version"] == 0


def test_a_revoke_charges_the_whole_hand_to_one_seat(api, game):
    [hand] = api.ok("PUT", f"{game}hands/1/", {"revoke": 0, "reason": "Held a club"})["hands"]
    assert (hand["revoke"], hand["points"], hand["counts"]) == (0, [130, 0, 0, 0], None)
    assert api.rows(f"{game}events/")[0]["reason"] == "Held a club"


def test_a_hand_is_rubbed_out_by_someone_who_has_seen_it(api, game):
    version = api.ok("PUT", f"{game}hands/1/", {"points": [130, 0, 0, 0]})["version"]
    assert api.refused(409, "DELETE", f"{game}hands/1/")["code"] == "stale"
    cleared = api.ok("DELETE", f"{game}hands/1/", {"version": version})
    assert cleared["hands"] == []
    assert api.ok("DELETE", f"{game}hands/1/") == cleared


def test_a_game_keeps_its_history(api, game):
    first, second = build.totals(seed=1), build.totals(seed=2)
    api.post(f"{game}results/", {"totals": first})
    api.refused(400, "POST", f"{game}results/", {"totals": second})
    assert api.post(f"{game}void/", {"reason": "Misdeal"})["totals"] is None
    api.post(f"{game}results/", {"totals": second, "reason": "Replayed"})
    revisions = [(row["status"], row["totals"]) for row in api.rows(f"{game}results/")]
    assert revisions == [("superseded", first), ("confirmed", second)]
    assert [row["kind"] for row in api.rows(f"{game}events/")] == ["result", "void", "result"]


def test_games_are_filtered_by_player_and_status(api, club):
    done, playing = build.game(club, result=build.totals()), build.game(club)
    player = playing.seats.first().player.public_id
    assert [row["id"] for row in api.rows("games/?status=confirmed")] == [done.public_id]
    assert [row["id"] for row in api.rows(f"games/?player={player}")] == [playing.public_id]


def test_rebuilding_the_ratings_gives_the_same_ones(api, club):
    game = build.game(club, result=build.totals())
    sweep_once()
    before = api.rows("ratings/")
    [change] = api.rows(f"players/{before[0]['player']}/ratings/")
    assert (change["game"], change["rating"]) == (game.public_id, before[0]["rating"])
    assert api.send("POST", "ratings/rebuild/").status_code == 202
    sweep_once()
    assert api.rows("ratings/") == before


def test_the_rules_name_the_counts_that_each_hand_takes(stranger):
    classic = stranger.get("/api/v1/rules/")["presets"][0]
    listed = [set(hand["categories"]) for hand in classic["hands"]]
    assert listed == [set(counts) for counts in build.counts().values()]
