from datetime import date, timedelta
from random import Random

import pytest

from games.models import Game, RatingChange
from games.queries.games import confirmed_scores
from games.queries.ratings import catching_up, club_ratings
from games.ratings.replay import Replay
from games.services import ratings, scores
from games.services.scores import Edit
from salad_league.core.workers import sweep_once
from tests import build

DAY = date(2024, 3, 1)


def stored(club):
    return {rating.player_id: rating.skill for rating in club_ratings(club)}


def replayed(club):
    games = club.games.filter(status=Game.Status.CONFIRMED).order_by("played_on", "number")
    results, replay = confirmed_scores(games), Replay()
    for game in games:
        replay.learn(results[game.pk])
    return replay.skills


@pytest.mark.parametrize("seed", range(3))
def test_stored_ratings_always_equal_a_replay_from_nothing(club, monkeypatch, seed):
    monkeypatch.setattr(ratings, "BATCH", 3)
    monkeypatch.setattr(ratings, "PAUSE", 0)
    rng, players, games = Random(seed), build.players(club, 7), []
    for _ in range(25):
        action, result = rng.random(), build.totals(4, rng.randrange(5))
        if action < 0.6 or not games:
            day = DAY + timedelta(days=rng.randrange(4))
            games.append(build.game(club, rng.sample(players, 4), result, played_on=day))
        elif action < 0.85:
            scores.record_totals(rng.choice(games), result, Edit(None, "Misread"))
        else:
            scores.void_game(rng.choice(games), Edit(None, "Fire drill"))
        if rng.random() < 0.5:
            ratings.catch_up(club)
            assert stored(club) == replayed(club)
    ratings.rebuild_ratings(club, by=None)
    ratings.catch_up(club)
    assert stored(club) == replayed(club)


def test_the_latest_result_leaves_earlier_changes_alone(club):
    players = build.players(club, 4)
    build.game(club, players, build.totals())
    sweep_once()
    earlier = set(RatingChange.objects.values_list("pk", "rating"))
    build.game(club, players, build.totals(4, 1))
    assert catching_up(club)
    sweep_once()
    assert not catching_up(club)
    assert earlier < set(RatingChange.objects.values_list("pk", "rating"))
    first, second = players[0].rating_changes.order_by("games")
    assert second.before == first.rating


def test_ratings_on_show_stay_whole_through_a_long_replay(club, monkeypatch):
    monkeypatch.setattr(ratings, "BATCH", 1)
    games = [build.game(club, result=build.totals(4, seed)) for seed in range(3)]
    sweep_once()
    before, seen = stored(club), []
    scores.record_totals(games[0], build.totals()[::-1], Edit(None, "Backwards"))
    ratings.catch_up(club, lambda rated, total: seen.append(stored(club)))
    assert seen == [before, before, replayed(club)]


def test_voiding_a_players_only_game_removes_the_rating(club):
    game = build.game(club, result=build.totals())
    sweep_once()
    scores.void_game(game, Edit(None, "Wrong players"))
    sweep_once()
    assert stored(club) == {}


def test_clubs_are_rated_apart(club):
    other = build.club("other")
    build.game(club, result=build.totals())
    build.game(other, result=build.totals())
    sweep_once()
    assert list(stored(club).values()) == list(stored(other).values())
