"""Changes to a round after it is published."""

import pytest

from tests.support import build
from tests.support.api import path_of


@pytest.fixture
def night(club):
    tournament = build.tournament(club, 8)
    build.published(tournament)
    return path_of(tournament)


@pytest.fixture
def round_(night):
    return f"{night}rounds/1/"


@pytest.fixture
def tables(api, round_):
    return api.get(round_)["tables"]


def write_hand(api, table, number=1):
    api.ok("PUT", f"games/{table['game']}/hands/{number}/", {"counts": build.counts()[number]})


def status_of(api, night, player):
    return {row["player"]: row["status"] for row in api.rows(f"{night}entries/")}.get(player)


def test_a_table_says_which_hand_it_is_at(api, stranger, round_, tables):
    write_hand(api, tables[0], 1)
    write_hand(api, tables[0], 3)
    api.post(f"games/{tables[1]['game']}/results/", {"totals": build.totals()})
    progress = [table["progress"] for table in stranger.get(round_)["tables"]]
    assert progress == [{"recorded": 2, "hands": len(build.counts()), "at_hand": 2}, None]


def test_a_latecomer_changes_one_table_and_is_added_once(api, night, round_, tables):
    for _ in range(2):
        first, second = api.post(f"{round_}tables/1/sit/", {"name": "Ivo Late"}, key="a")["tables"]
    assert first["names"] == [*tables[0]["names"], "Ivo Late"]
    assert second == tables[1]
    assert api.get(f"games/{first['game']}/")["players"] == first["players"]
    assert status_of(api, night, first["players"][-1]) == "checked_in"
    assert len(api.rows("players/")) == 9


def test_a_player_is_moved(api, round_, tables):
    mover, *rest = tables[0]["players"]
    moved = api.post(f"{round_}tables/2/sit/", {"player": mover})["tables"]
    assert [table["players"] for table in moved] == [rest, [*tables[1]["players"], mover]]


def test_a_move_to_a_table_with_a_score_changes_neither_table(api, round_, tables):
    write_hand(api, tables[1])
    before = api.get(round_)
    body = {"player": tables[0]["players"][0]}
    assert api.refused(409, "POST", f"{round_}tables/2/sit/", body)["code"] == "has_scores"
    assert api.get(round_) == before


def test_a_stand_in_has_the_seat_and_no_rank(api, stranger, night, round_, tables):
    write_hand(api, tables[0])
    gone = tables[0]["players"][1]
    body = {"name": "Una Spare", "instead_of": gone, "stand_in": True}
    table = api.post(f"{round_}tables/1/sit/", body)["tables"][0]
    assert table["names"][1] == "Una Spare"
    assert table["stand_ins"] == [table["players"][1]]
    game = stranger.get(f"games/{table['game']}/")
    assert (game["players"], game["stand_ins"]) == (table["players"], table["stand_ins"])
    assert status_of(api, night, gone) == "withdrawn"

    api.post(f"games/{table['game']}/results/", {"totals": build.totals()})
    ranked = {row["player"] for row in stranger.rows(f"{night}standings/")}
    assert ranked == set(tables[0]["players"]) - {gone}


def test_a_finished_games_seat_changes_only_with_a_reason(api, round_, tables):
    api.post(f"games/{tables[0]['game']}/results/", {"totals": build.totals()})
    body = {"name": "Una Spare", "instead_of": tables[0]["players"][0]}
    assert api.refused(400, "POST", f"{round_}tables/1/sit/", body)["field"] == "reason"
    changed = api.post(f"{round_}tables/1/sit/", body | {"reason": "She played it"})
    assert changed["tables"][0]["names"][0] == "Una Spare"


def test_players_leave_until_too_few_would_be_left(api, night, round_, tables):
    gone, *rest = tables[0]["players"]
    assert api.post(f"{round_}tables/1/leave/", {"player": gone})["tables"][0]["players"] == rest
    assert status_of(api, night, gone) == "withdrawn"
    api.refused(400, "POST", f"{round_}tables/1/leave/", {"player": rest[0]})
    assert status_of(api, night, rest[0]) == "checked_in"


def test_mistakes_are_named(api, round_, tables):
    here, there = (table["players"][0] for table in tables)
    for status, route, body, field in [
        (404, "9/sit", {"name": "Ivo"}, None),
        (400, "1/sit", {}, "player"),
        (400, "1/sit", {"name": "Ivo", "instead_of": "nobody"}, "instead_of"),
        (400, "1/sit", {"name": "Ivo", "instead_of": there}, "instead_of"),
        (400, "1/sit", {"name": "I" * 500}, "name"),
        (409, "1/sit", {"player": here}, "player"),
        (400, "1/leave", {"player": there}, "player"),
    ]:
        assert api.refused(status, "POST", f"{round_}tables/{route}/", body).get("field") == field
    assert len(api.rows("players/")) == 8


def test_a_round_is_taken_back_with_its_seats(api, stranger, round_, tables):
    draft = api.post(f"{round_}take-back/")
    assert draft["status"] == "draft"
    assert draft["tables"] == [table | {"game": None, "progress": None} for table in tables]
    assert api.rows("games/") == []
    stranger.refused(404, "GET", round_)
    assert api.refused(409, "POST", f"{round_}tables/1/sit/", {"name": "Ivo"})["code"]
    assert api.post(f"{round_}publish/", {"draw": draft["draw"]})["status"] == "published"


def test_one_score_keeps_the_whole_round(api, round_, tables):
    write_hand(api, tables[1])
    before = api.get(round_)
    api.refused(409, "POST", f"{round_}take-back/")
    assert api.get(round_) == before
