from datetime import timedelta

import pytest

from games.scoring.services import log, scores
from tests.games.rating_systems.test_systems import league
from tests.games.ratings.club import DAY, add_past
from tests.support import build
from tests.support.sweeps import sweep_once


def test_everyone_is_listed_unless_only_the_active_are_asked_for(stranger, club, players):
    add_past(club, players, [{0: 1, 1: 2, 2: 3}], first=DAY - timedelta(366))
    add_past(club, players, [{1: 1, 2: 2, 3: 3}])
    rows = stranger.rows("ratings/")
    assert [row["player"] for row in rows if not row["active"]] == [players[0].public_id]
    assert all(row["provisional"] and 80 < row["uncertainty"] < 90 for row in rows)
    assert [row["rank"] for row in stranger.rows("ratings/?active_only=true")] == [1, 2, 3]


def test_the_system_is_chosen(api, club):
    build.game(club, result=build.totals())
    usual = {"system": "salad", "k": None, "scale": 1, "gap": True}
    assert api.get("ratings/settings/") == api.ok("PUT", "ratings/settings/", usual) == usual
    assert api.refused(400, "PUT", "ratings/settings/", usual | {"k": 8})["field"] == "k"
    assert api.ok("PUT", "ratings/settings/", {"system": "elo"})["k"] == 16
    assert api.get("ratings/status/") == {"ratings_catching_up": True}
    sweep_once()
    best = api.rows("ratings/")[0]
    assert (best["rating"], best["uncertainty"]) == (1508, None)


def test_a_fit_is_previewed_and_applied(api, club):
    add_past(club, build.players(club, 24), league(150, 60))
    api.refused(400, "POST", "ratings/previews/", {"system": "elo", "fit": True, "k": 8})
    asked = api.post("ratings/previews/", {"system": "salad", "fit": True})
    api.refused(409, "POST", "ratings/previews/apply/", {"preview": asked["id"]})
    sweep_once()
    [preview] = api.rows("ratings/previews/")
    assert preview["log_loss"] < preview["log_loss_now"]
    assert api.post("ratings/previews/apply/", {"preview": asked["id"]})["scale"] == 4
    sweep_once()
    assert [r["rating"] for r in api.rows("ratings/")] == [r["rating"] for r in preview["ratings"]]
    api.post("ratings/previews/", {"system": "elo"})
    api.ok("DELETE", "ratings/previews/")
    assert api.rows("ratings/previews/") == []


def test_games_and_tournaments_can_be_unrated(api, players):
    seats = [{"player": player.public_id} for player in players]
    game = api.post("games/", {"rules": "classic", "seats": seats, "rated": False})
    api.post(f"games/{game['id']}/results/", {"totals": build.totals()})
    sweep_once()
    assert (game["rated"], api.rows("ratings/")) == (False, [])
    assert api.ok("PUT", f"games/{game['id']}/rated/", {"rated": True})["rated"]
    sweep_once()
    assert len(api.rows("ratings/")) == 4
    night = {"name": "Friendly", "rules": "classic"}
    assert api.post("tournaments/", night)["rated"]
    assert not api.post("tournaments/", night | {"rated": False})["rated"]


def test_a_players_changes_opponents_and_hands(stranger, club, players):
    scores.record_hands(build.game(club, players), build.hands(), log.Edit(None))
    sweep_once()
    path, totals = f"players/{players[0].public_id}/", build.totals()
    [change] = stranger.rows(path + "ratings/")
    assert change["change"] == pytest.approx(sum(part["points"] for part in change["parts"]))
    ahead = [row["ahead"] for row in stranger.rows(path + "opponents/")]
    assert ahead == [totals[0] < total for total in totals[1:]]
    extra = sum(row["extra"] for row in stranger.rows(path + "hands/"))
    assert extra == pytest.approx(totals[0] - sum(totals) / 4)
