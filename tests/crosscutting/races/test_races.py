"""Requests at the same moment. SQLite queues writers, so PostgreSQL is the real test."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier

import pytest
from django.db import connection

from games.ratings import services as ratings
from games.ratings.queries import club_ratings
from games.scoring.services.log import Edit
from games.scoring.services.scores import record_hands, record_totals
from salad_league.core.errors import Refusal
from tests.support import build
from tournaments.entries.services import entries
from tournaments.models import Round, Tournament
from tournaments.rounds.services import drafts, rounds

pytestmark = pytest.mark.django_db(transaction=True)


def at_once(calls):
    """Gives each call's refusal code, or None."""
    barrier = Barrier(len(calls))

    def run(call):
        try:
            connection.ensure_connection()
            barrier.wait()
            call()
        except Refusal as refusal:
            return refusal.code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def test_a_rush_of_entries_fills_the_places_exactly(club):
    night = build.tournament(club, capacity=5)
    players = build.players(club, 12)
    at_once([partial(entries.enter, Tournament.objects.get(), p, by=None) for p in players])
    assert [entry.status for entry in night.entries.all()] == ["registered"] * 5 + ["waiting"] * 7


def test_many_clicks_seat_one_round_and_publish_it_once(club):
    night = build.tournament(club, 8, planned_rounds=1)
    clicks = [partial(drafts.request_round, Tournament.objects.get(), by=None) for _ in range(4)]
    assert at_once(clicks).count(None) == 1
    drafts.discard_round(night.rounds.get(), by=None)
    build.draft(night)
    clicks = [partial(rounds.publish_round, Round.objects.get(), by=None) for _ in range(4)]
    assert at_once(clicks).count(None) == 1
    assert club.games.count() == 2


def test_hands_sent_together_confirm_one_result(club):
    game = build.game(club)
    hands = build.hands().items()
    at_once([partial(record_hands, club.games.get(), {n: c}, Edit(None)) for n, c in hands])
    assert game.results.get().totals == build.totals()


def test_results_and_workers_together_rate_each_game_once(club):
    players = build.players(club, 4)
    games = [build.game(club, players) for _ in range(5)]
    results = [partial(record_totals, game, build.totals(), Edit(None)) for game in games]
    at_once(results + [partial(ratings.catch_up, club)] * 3)
    at_once([partial(ratings.catch_up, club)] * 3)
    assert sorted(game.number for game in games) == [1, 2, 3, 4, 5]
    assert [rating.games for rating in club_ratings(club)] == [5] * 4
