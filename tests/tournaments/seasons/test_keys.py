"""Where a season goes by primary keys: in its locks, and in its caches."""

from datetime import timedelta

import pytest

from games.engine.presets import make_rules
from games.models import Game
from salad_league.core.db import locking
from tests.support import build
from tests.tournaments.seasons.build import FIRST, play, season
from tournaments.lifecycle.services import update_tournament
from tournaments.models import Tournament
from tournaments.seasons.queries.records import club_records
from tournaments.seasons.queries.seasons import results_of
from tournaments.seasons.services import seasons


@pytest.mark.parametrize(
    ("service", "changes"),
    [(seasons.update_season, {"rules": make_rules("short")}), (seasons.delete_season, {})],
)
def test_nights_are_locked_in_the_order_that_a_merge_takes(club, monkeypatch, service, changes):
    winter, nights = season(club)
    update_tournament(nights[-1], starts_at=FIRST - timedelta(days=7), by=None)
    locked, lock = [], locking.lock

    def noting(row):
        locked.append((type(row), row.pk))
        return lock(row)

    monkeypatch.setattr(seasons, "lock", noting)
    service(winter, by=None, **changes)
    assert [pk for model, pk in locked if model is Tournament] == [night.pk for night in nights]


def test_a_restored_night_does_not_get_the_cached_players_of_the_one_it_replaces(club):
    old, new = (play(build.tournament(club), build.players(club, 4)) for _ in range(2))
    assert old.version == new.version
    results_of(club.tournaments.filter(pk=old.pk))
    club.tournaments.filter(pk=old.pk).update(public_id="0" * len(old.public_id))
    club.tournaments.filter(pk=new.pk).update(public_id=old.public_id)
    results = results_of(club.tournaments.filter(pk=new.pk))[new.pk]
    assert set(results) == set(new.entries.values_list("player", flat=True))


def test_restored_games_do_not_get_the_cached_records_of_those_they_replace(club):
    build.game(club, result=build.totals())
    club_records(club)
    club.games.update(status=Game.Status.VOID)
    players = build.players(club, 4)
    build.game(club, players, build.totals())
    assert {feat.player for row in club_records(club) for feat in row.holders} == set(players)
