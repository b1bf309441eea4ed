import csv

import pytest
from django.urls import reverse

from games.rating_systems.elo import Elo
from games.ratings.queries import ladder_of
from games.ratings.services import catch_up
from games.scoring.services import scores
from games.scoring.services.log import Edit
from tests.support import build, records
from tests.support.api import path_of
from tests.support.nights import tables
from tests.tournaments.archive import files
from tests.tournaments.seasons import build as league
from tournaments.hidden_clubs.services import delete_club
from tournaments.lifecycle.services import finish_tournament
from tournaments.players.services.merging import merge_players, undo_merge
from tournaments.privacy.services.anonymising import anonymise_player
from tournaments.rounds.services.as_played import type_in_round
from tournaments.rounds.services.rounds import close_round
from tournaments.standings.services import add_penalty


@pytest.fixture
def mahjong(club):
    return build.other_game(club, "Mahjong", total=0)


def play(night, seated, totals):
    round_ = type_in_round(night, [seated], by=None)
    scores.record_totals(round_.tables.get().game, totals, Edit(None))
    close_round(round_, by=None)


def test_the_highest_wins_and_a_missed_round_costs_the_lowest(api, club, players):
    key = api.post("other-games/", {"name": "Euchre", "high_wins": True})["id"]
    made = api.post("tournaments/", {"name": "Thursday", "rules": key})
    assert (made["rules"], made["deck"], made["ruleset"]) == (key, None, None)
    night, (ann, bo, cy, di) = club.tournaments.get(), players[:4]
    play(night, [ann, bo, cy, di], [10, 4, 10, 4])
    play(night, [ann, bo, cy], [9, 6, -3])
    add_penalty(night.entries.get(player=cy), 2, "Late", by=None)
    rows = api.rows(f"{path_of(night)}standings/")
    assert [(row["player"], row["total"], row["against_par"], row["wins"]) for row in rows] == [
        (ann.public_id, 19, 3 + 5, 2),
        (bo.public_id, 10, -3 + 2, 0),
        (cy.public_id, 7, 3 - 7 - 2, 1),
        (di.public_id, 4, -3 - 7, 0),
    ]


def test_totals_that_miss_the_sum_are_refused_with_the_difference(api, club, mahjong, stranger):
    game = build.game(club, rules=mahjong)
    results = f"games/{game.public_id}/results/"
    assert "5 too many" in api.refused(400, "POST", results, {"totals": [9, -4, 0, 0]})["message"]
    by_code, sent = f"/api/v1/sheets/{game.code}/results/", {"device": "a"}
    short = stranger.refused(400, "POST", by_code, sent | {"totals": [1, -4, 0, 0]})
    assert "3 too few" in short["message"]
    api.refused(400, "POST", results, {"totals": [10**7, -(10**7), 0, 0]})
    assert stranger.post(by_code, sent | {"totals": [4, -4, 0, 0]})["status"] == "submitted"
    assert api.post(results, {"totals": [-5, 4, 1, 0]})["totals"] == [-5, 4, 1, 0]


def test_only_salad_has_hands_decks_and_online_play(api, club, mahjong, players, client):
    chosen, seats = {"rules": mahjong.public_id}, [{"player": p.public_id} for p in players[:4]]
    api.refused(400, "POST", "tournaments/", chosen | {"name": "Tiles", "deck": "standard"})
    api.refused(400, "POST", "games/", chosen | {"seats": seats, "mode": "online"})
    night = build.tournament(club, 4, mahjong)
    game = build.published(night).tables.get().game
    api.refused(409, "PUT", f"games/{game.public_id}/hands/1/", {"points": [0, 0, 0, 0]})
    api.refused(409, "POST", f"{path_of(night)}rounds/1/online/", {})
    assert client.get(f"{game.table_path}sync/").status_code == 409
    refusal = api.refused(409, "PATCH", path_of(night), {"rules": "classic"})
    assert refusal["code"] == "already_playing"


def test_a_game_with_results_keeps_its_direction_and_can_be_retired(api, club, mahjong):
    path = f"other-games/{mahjong.public_id}/"
    api.refused(409, "POST", "other-games/", {"name": "MAHJONG", "high_wins": False})
    api.refused(400, "POST", "other-games/", {"name": "Whist"})
    assert api.ok("PATCH", path, {"high_wins": False})["high_wins"] is False
    night = build.tournament(club, rules=mahjong)
    assert api.refused(409, "DELETE", path)["code"] == "in_use"
    build.game(club, result=[1, -1, 0, 0], rules=mahjong)
    assert api.refused(409, "PATCH", path, {"high_wins": True})["code"] == "has_results"
    assert api.refused(409, "DELETE", path)["code"] == "has_results"
    api.ok("PATCH", path, {"retired": True})
    chosen = {"name": "Tiles", "rules": mahjong.public_id}
    assert api.refused(400, "POST", "tournaments/", chosen)["code"] == "retired"
    api.ok("PATCH", path_of(night), chosen)
    api.ok("DELETE", f"other-games/{build.other_game(club).public_id}/")
    assert [row["name"] for row in api.rows("other-games/")] == ["Mahjong"]


def test_another_clubs_game_cannot_be_chosen(api):
    theirs = build.other_game(build.club("rival")).public_id
    api.refused(400, "POST", "tournaments/", {"name": "Thursday", "rules": theirs})
    api.refused(400, "GET", f"ratings/?game={theirs}")


def test_each_game_has_its_own_rating_system(api, club, mahjong, players):
    build.game(club, players[:4], build.totals())
    build.game(club, players[:4], [30, -10, -10, -10], mahjong)
    salad = records.ratings(club)
    api.ok("PUT", f"ratings/settings/?game={mahjong.public_id}", {"system": "elo", "k": 20})
    assert records.ratings(club, mahjong)[players[0].pk] == (1, 1510)
    assert records.ratings(club) == salad
    assert ladder_of(club).formula != Elo(20)
    assert len(api.rows(f"players/{players[0].public_id}/ratings/")) == 1


def test_a_seeded_round_goes_by_the_ratings_of_its_own_game(club, mahjong):
    night = build.tournament(club, 8, mahjong, format="snake")
    players = [entry.player for entry in night.entries.all()]
    build.game(club, players, [70, 50, 30, 10, -10, -30, -50, -70], mahjong)
    others = [players[n] for n in (0, 3, 1, 2, 4, 7, 5, 6)]
    build.game(club, others, [8, 7, 6, 5, 4, 3, 2, 1], build.other_game(club))
    catch_up(club)
    seated = [sorted(map(players.index, table)) for table in tables(build.draft(night)).values()]
    assert sorted(seated) == [[0, 3, 4, 7], [1, 2, 5, 6]]


def test_a_season_by_place_mixes_games_and_one_by_average_cannot(api, club, mahjong, players):
    season, (first, second, third) = league.season(club)
    path, (ann, bo, cy, di) = f"seasons/{season.public_id}/", players[:4]
    for night in (second, third):
        api.ok("PATCH", path_of(night), {"rules": mahjong.public_id})
    assert api.refused(409, "PATCH", path, {"method": "average"})["code"] == "mixed_games"
    api.ok("PATCH", path, {"rules": "short"})
    assert api.get(path_of(third))["rules"] == mahjong.public_id
    assert api.get(path_of(first))["rules"] == "short"
    api.ok("PATCH", path, {"rules": "classic"})
    league.play(first, [ann, bo, cy, di])
    second.refresh_from_db()
    play(second, [ann, bo, cy, di], [1, 9000, -4000, -5001])
    finish_tournament(second, by=None)
    rows = api.get(f"{path}table/")["rows"]
    # Bo's thousands at mahjong do not break the tie.
    assert [(row["rank"], row["score"], row["average"]) for row in rows] == [
        *((1, 20, None), (1, 20, None), (3, 8, None), (4, 0, None))
    ]

    averages, [night] = league.season(club, 1, "Averages", method="average")
    api.refused(409, "PATCH", path_of(night), {"rules": mahjong.public_id})
    apart = build.tournament(club, rules=mahjong).public_id
    api.refused(409, "PUT", f"seasons/{averages.public_id}/nights/{apart}/")
    api.ok("PATCH", f"seasons/{averages.public_id}/", {"rules": mahjong.public_id})
    assert api.get(path_of(night))["rules"] == mahjong.public_id


def test_ratings_of_each_game_follow_a_merge_its_undoing_and_the_archive(club, mahjong, players):
    def both(club):
        return records.ratings(club), records.ratings(club, club.other_games.get())

    [twin] = build.players(club, 1)
    for first in (players[0], twin):
        build.game(club, [first, *players[1:4]], build.totals())
        build.game(club, [first, *players[1:4]], [30, -20, 0, -10], mahjong)
    before = both(club)
    merge = merge_players(players[0], twin, by=None)
    assert [ratings[players[0].pk][0] for ratings in both(club)] == [2, 2]
    undo_merge(merge, by=None)
    anonymise_player(players[1], by=None)
    assert both(club) == before
    data = files.exported(club)
    delete_club(club)
    after = both(files.restored(data).club)
    assert [sorted(each.values()) for each in after] == [sorted(each.values()) for each in before]


def test_downloads_are_of_one_game(desk, club, mahjong, players):
    build.game(club, players[:4], build.totals())
    build.game(club, players[:3], [-20, 30, -10], mahjong)

    def rows(query=""):
        text = desk.get(
            reverse("download-club-results", args=["hall", "csv"]) + query
        ).content.decode("utf-8-sig")
        return [(row["Score"], row["Place"]) for row in csv.DictReader(text.splitlines())]

    assert rows(f"?game={mahjong.public_id}") == [("-20", "3"), ("30", "1"), ("-10", "2")]
    assert len(rows()) == 4
