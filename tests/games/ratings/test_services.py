from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import RatingChange
from games.ratings import services as ratings
from games.ratings.queries import catching_up
from games.scoring.services import scores
from games.scoring.services.log import Edit
from tests.games.ratings.club import add_past, replayed, stored, stored_changes
from tests.support import build
from tests.support.sweeps import sweep_once


def test_a_rebuild_gives_the_same_numbers(club):
    players = build.players(club, 4)
    for seed in range(3):
        build.game(club, players, build.totals(4, seed))
        ratings.catch_up(club)
    before = stored(club), stored_changes(club)
    RatingChange.objects.update(rating=0)
    ratings.rebuild_ratings(club, by=None)
    ratings.catch_up(club)
    assert (stored(club), stored_changes(club)) == before


def test_the_latest_result_takes_the_same_queries_after_a_long_past(club):
    players = build.players(club, 4)

    def queries_after(games):
        add_past(club, players, [{0: 1, 1: 2, 2: 3, 3: 4}] * games)
        build.game(club, players, build.totals())
        with CaptureQueriesContext(connection) as queries:
            ratings.catch_up(club)
        return [query["sql"][:30] for query in queries if "SAVEPOINT" not in query["sql"]]

    assert queries_after(1) == queries_after(60)


def test_a_correction_replays_only_from_there(club):
    add_past(club, build.players(club, 3), [{0: 1, 1: 2, 2: 3}] * 5)
    rows = RatingChange.objects.values_list("pk", "games")
    before = set(rows)
    scores.record_totals(club.games.get(number=4), [3, 2, 1], Edit(None, "Backwards"))
    ratings.catch_up(club)
    assert {games for _pk, games in before & set(rows.all())} == {1, 2, 3}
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
    assert seen == [before, before, before, replayed(club)]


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
