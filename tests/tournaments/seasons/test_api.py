from tests.support import build
from tests.support.api import path_of
from tests.tournaments.seasons.build import closed_season, play, reverse_result, season


def at(made):
    return f"seasons/{made.public_id}/"


def test_a_season_is_planned_changed_copied_and_deleted(club, api):
    made = api.post("seasons/", {"name": "Winter", "rules": "classic", "best_nights": 2})
    path = f"seasons/{made['id']}/"
    run = {"starts_at": "2030-03-05T19:00", "nights": 2, "skip": ["2030-03-12"], "rounds": 2}
    nights = api.post(path + "nights/", run)["nights"]
    assert [night["starts_at"] for night in nights] == [
        "2030-03-05T19:00:00-05:00",
        "2030-03-19T19:00:00-04:00",
    ]
    last = f"tournaments/{nights[1]['id']}/"
    api.ok("PATCH", path, {"dampened": True, "method": "positions", "position_points": [3, 1]})
    assert api.get(last)["dampened"]
    assert api.post(last + "cancel/")["status"] == "cancelled"
    assert api.post(last + "reinstate/")["status"] == "open"

    copy = api.post(last + "copy/")
    assert (copy["name"], copy["season"], copy["rounds"]) == ("Winter, night 3", made["id"], 2)
    assert copy["starts_at"] == "2030-03-26T19:00:00-04:00"
    alone = api.post(last + "copy/", {"season": None})
    assert alone["season"] is None
    assert api.ok("PUT", f"{path}nights/{alone['id']}/")["season"] == made["id"]
    api.ok("DELETE", f"{path}nights/{copy['id']}/")

    spring = api.post(path + "copy/", {"name": "Spring", "starts_at": "2031-03-04T19:00"})
    assert spring["position_points"] == [3, 1]
    assert len(api.rows(f"seasons/{spring['id']}/nights/")) == 3
    api.ok("DELETE", path)
    assert [row["name"] for row in api.rows("seasons/")] == ["Spring"]


def test_another_clubs_ids_mean_nothing(club, api):
    winter, [night] = season(club, nights=1)
    theirs, [their_night] = season(build.club("annex"), nights=1)
    run = {"starts_at": "2030-01-01T19:00", "nights": 1, "like": their_night.public_id}
    assert api.refused(400, "POST", at(winter) + "nights/", run)["field"] == "like"
    api.refused(400, "POST", path_of(night) + "copy/", {"season": theirs.public_id})
    api.refused(404, "PUT", f"{at(winter)}nights/{their_night.public_id}/")


def test_the_table_and_its_final(club, api, stranger):
    winter, nights = season(club, nights=2, best_nights=1)
    players = build.players(club, 8)
    play(nights[0], players[:4], players[4:])
    play(nights[1], [players[0], *players[5:]])
    table = stranger.get(at(winter) + "table/")
    assert table["revision"] is None
    top = table["rows"][0]
    assert (top["player"], top["exact_score"], top["race"]) == (
        players[0].public_id,
        "12",
        [12, 12],
    )
    assert [night["dropped"] for night in top["nights"]] == [False, True]
    assert table["rows"][1]["nights"] == [{"index": 0, "rank": 1, "worth": 12, "dropped": False}]
    assert top["tie"] == "Level on points, average against par; ranked by nights won."

    final = at(winter) + "final/"
    stranger.refused(404, "GET", final)
    api.post(final, {"players": 3, "starts_at": "2030-01-01T19:00"})
    level = [players[1].public_id, players[5].public_id]
    api.post(final + "cards/", {"cards": dict(zip(level, ["2C", "AS"], strict=True))})
    assert [seed["player"] for seed in api.get(final)["seeds"][2:4]] == level[::-1]
    seeds = api.post(final + "away/", {"player": top["player"]})["seeds"]
    assert [seed["status"] for seed in seeds[:5]] == ["withdrawn", *["registered"] * 3, "waiting"]
    assert api.post(final + "seed/")["seeds"] == seeds


def test_revisions_champions_records_and_a_summary(club, api, stranger):
    winter = closed_season(club)
    night = winter.nights.get(is_season_final=False)
    frozen = stranger.get(at(winter) + "table/")
    winner = {key: frozen["rows"][0][key] for key in ("player", "name")}
    assert stranger.rows("champions/")[0]["champions"] == [winner]
    records = {record["key"]: record for record in stranger.rows("records/")}
    assert records["most_wins"]["holders"] == [winner | {"game": None}]
    assert stranger.get(path_of(night) + "summary/")["podium"][0]["player"] == winner["player"]

    reverse_result(night)
    assert api.post(at(winter) + "revisions/", {"reason": "Upside down"})["number"] == 2
    assert stranger.get(at(winter) + "revisions/1/") == frozen
    assert stranger.get(at(winter) + "table/")["rows"][-1]["player"] == winner["player"]
    assert not api.post(at(winter) + "reopen/")["is_closed"]
    assert api.post(at(winter) + "close/")["number"] == 2
    assert [row["reason"] for row in stranger.rows(at(winter) + "revisions/")] == [
        "",
        "Upside down",
    ]
