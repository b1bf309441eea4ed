"""Formats, drafts and the next step."""

import pytest

from tests.support import build
from tests.support.api import path_of
from tests.support.sweeps import sweep_once


def drafted(api, night, body=None):
    number = api.post(f"{night}rounds/", body)["number"]
    sweep_once()
    return api.get(f"{night}rounds/{number}/")


def sizes(round_):
    return sorted(len(table["players"]) for table in round_["tables"])


def test_the_settings_go_in_and_come_out(api):
    settings = {"format": "swiss", "swiss_reach": 0, "top_cut": 4, "table_count": 6}
    settings["round_minutes"] = 30
    made = api.post("tournaments/", {"name": "Night", "rules": "classic", **settings})
    assert made.items() >= settings.items()
    cleared = {"swiss_reach": None, "top_cut": None, "table_count": None}
    assert api.ok("PATCH", f"tournaments/{made['id']}/", cleared) == made | cleared


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("format", "final"),
        ("swiss_reach", -1),
        ("top_cut", 2),
        ("table_count", 0),
        ("round_minutes", None),
    ],
)
def test_a_bad_setting_is_named(api, club, field, value):
    night = path_of(build.tournament(club))
    assert api.refused(400, "PATCH", night, {field: value})["field"] == field


def test_the_desk_names_each_step(api, club):
    tournament = build.tournament(club, 4, planned_rounds=2)
    night = path_of(tournament)

    def step():
        desk = api.get(f"{night}desk/")
        return desk["step"], desk["round"], desk["may_overlap"]

    assert step() == ("seat", None, False)
    api.post(f"{night}rounds/")
    assert step() == ("wait", 1, False)
    sweep_once()
    assert step() == ("publish", 1, False)
    api.post(f"{night}rounds/1/publish/")
    assert step() == ("score", 1, True)
    build.scored(tournament.rounds.get())
    assert step() == ("close", 1, True)


def test_each_mix_on_offer_can_be_seated(api, club):
    night = path_of(build.tournament(club, 15))
    desk = api.get(f"{night}desk/")
    assert desk["present"] == 15
    assert len(desk["mixes"]) > 1
    assert sizes(drafted(api, night)) == sorted(desk["mixes"][0]["sizes"])
    for mix in desk["mixes"]:
        api.post(f"{night}rounds/1/reseat/", {"mix": mix["sizes"][::-1]})
        sweep_once()
        draft = api.get(f"{night}rounds/1/")
        assert sizes(draft) == sorted(mix["sizes"])
        assert (draft["mix"], len(draft["byes"])) == (mix["sizes"], mix["byes"])


def test_a_round_has_its_own_format(api, club):
    tournament = build.tournament(club, 8, swiss_reach=0)
    night = path_of(tournament)
    build.closed(tournament)
    leaders = {row["player"] for row in api.rows(f"{night}standings/")[:4]}
    draft = drafted(api, night, {"format": "swiss", "mix": [4, 4]})
    assert (draft["format"], set(draft["tables"][0]["players"])) == ("swiss", leaders)
    assert api.post(f"{night}rounds/2/reseat/")["format"] == "swiss"
    assert api.post(f"{night}rounds/2/reseat/", {"format": "snake"})["format"] == "snake"
    assert api.get(night)["format"] == "mixed"


@pytest.mark.parametrize(
    ("status", "body", "field"),
    [
        (400, {"format": "final"}, "format"),
        (400, {"mix": []}, "mix"),
        (409, {"mix": [5, 5]}, "mix"),
        (400, {"format": "swiss", "tables": []}, "format"),
    ],
)
def test_a_bad_draw_is_named_and_seats_nothing(api, club, status, body, field):
    rounds = f"{path_of(build.tournament(club, 8))}rounds/"
    assert api.refused(status, "POST", rounds, body)["field"] == field
    assert api.rows(rounds) == []


def test_a_swap_counts_its_repeats_and_outdates_the_draft_seen(api, club):
    tournament = build.tournament(club, 16, planned_rounds=2)
    night = path_of(tournament)
    build.closed(tournament)
    earlier = [set(table["players"]) for table in api.get(f"{night}rounds/1/")["tables"]]
    seen = drafted(api, night)
    assert (seen["repeats"], seen["may_be_bettered"]) == (0, False)
    one = seen["tables"][0]["players"][0]
    met = next(table for table in earlier if one in table)
    other = next(player for player in seen["tables"][1]["players"] if player not in met)

    body = {"players": [one, other], "draw": seen["draw"]}
    swapped = api.post(f"{night}rounds/2/swap/", body)
    assert swapped["tables"][0]["players"][0] == other
    assert (swapped["repeats"], swapped["may_be_bettered"]) == (2, True)
    assert api.refused(409, "POST", f"{night}rounds/2/swap/", body)["code"] == "stale_draft"
    api.refused(409, "POST", f"{night}rounds/2/publish/", {"draw": seen["draw"]})
    api.post(f"{night}rounds/2/publish/", {"draw": swapped["draw"]})


def test_a_swap_needs_two_players_from_the_draft(api, club, players):
    night = path_of(build.tournament(club, 4))
    one = drafted(api, night)["tables"][0]["players"][0]
    for pair in ([one], [one, one], [one, "nobody"], [one, players[0].public_id]):
        api.refused(400, "POST", f"{night}rounds/1/swap/", {"players": pair})


def test_rounds_follow_the_plan_until_someone_leaves(api, club):
    tournament = build.tournament(club, 9, table_sizes=[4])
    night = path_of(tournament)
    api.refused(404, "GET", f"{night}plan/")
    asked = api.post(f"{night}plan/")
    assert (asked["ready"], asked["players"]) == (False, [])
    sweep_once()
    plan = api.get(f"{night}plan/")
    assert (plan["ready"], plan["outdated"], len(plan["players"])) == (True, False, 9)

    draft = drafted(api, night)
    seats = {player: {"round": 1, "table": None, "seat": None} for player in draft["byes"]}
    for table in draft["tables"]:
        for seat, player in enumerate(table["players"]):
            seats[player] = {"round": 1, "table": table["number"], "seat": seat}
    assert draft["follows_plan"]
    assert {line["player"]: line["seats"][0] for line in plan["players"]} == seats

    api.post(f"{night}entries/{tournament.entries.first().public_id}/withdraw/")
    assert api.get(f"{night}plan/")["outdated"]
    assert not api.post(f"{night}rounds/1/reseat/")["follows_plan"]
    sweep_once()
    assert api.get(f"{night}desk/")["off_plan"]


def test_only_mixed_rounds_are_planned(api, club):
    night = path_of(build.tournament(club, 8, format="swiss"))
    assert api.refused(409, "POST", f"{night}plan/")["code"] == "not_mixed"
