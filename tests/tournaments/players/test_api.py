from tests.support import build
from tests.support.api import path_of
from tests.support.sweeps import sweep_once


def test_a_profile_is_empty_until_a_game_counts(stranger, club, players):
    winner = players[build.totals().index(min(build.totals()))]
    path = f"players/{winner.public_id}/profile/"
    before = stranger.get(path)
    assert [before[name] for name in ("games", "rating", "rank")] == [0, None, None]
    game = build.game(club, players, build.totals())
    sweep_once()
    after, [top, *_] = stranger.get(path), stranger.rows("ratings/")
    assert [after[name] for name in ("games", "wins", "rank")] == [1, 1, 1]
    assert after["rating"] == after["best_rating"] == top["rating"]
    assert after["best_rating_on"] == str(game.played_on)


def test_the_door_tells_a_namesake_apart_by_a_nickname(api, club, players):
    entries = f"{path_of(build.tournament(club))}entries/"
    assert api.post(entries, {"name": "Olive", "nickname": "Green"})["name"] == "Olive (Green)"
    known = {"player": players[0].public_id, "nickname": "Green"}
    assert api.refused(400, "POST", entries, known)["field"] == "nickname"
