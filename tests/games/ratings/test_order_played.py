"""Games are rated in the order played, whatever the order in which they are entered."""

from datetime import UTC, datetime

import pytest

from games.models import RatedGame
from games.ratings import services as ratings
from games.scoring.services.log import Edit
from games.scoring.services.scores import record_totals
from tests.games.ratings.club import replayed, stored
from tests.support import build
from tests.support.sweeps import sweep_once
from tournaments.entries.services import entries
from tournaments.lifecycle.services import update_tournament
from tournaments.rounds.services import rounds

# Both are on 1 March in Toronto.
AFTERNOON, EVENING = datetime(2024, 3, 1, 19, tzinfo=UTC), datetime(2024, 3, 2, 1, tzinfo=UTC)


def night_of(club, players, starts_at):
    night = build.tournament(club, starts_at=starts_at)
    for player in players:
        entries.admit(night, player, here=True, by=None)
    return night


def game_of(round_):
    return round_.tables.get().game


def rated(club):
    sweep_once()
    return [step.game for step in RatedGame.objects.filter(club=club).order_by("games")]


def enter(game, seed, reason=""):
    record_totals(game, build.totals(seed=seed), Edit(None, reason))


@pytest.fixture
def four(club):
    return build.players(club, 4)


@pytest.mark.parametrize("batch", [1, 1000])
def test_the_afternoon_is_rated_before_the_evening(club, four, monkeypatch, batch):
    monkeypatch.setattr(ratings, "BATCH", batch)
    night = night_of(club, four, EVENING)
    evening = [game_of(build.closed(night)) for _round in range(2)]
    assert rated(club) == evening
    afternoon = game_of(build.closed(night_of(club, four, AFTERNOON)))
    assert rated(club) == [afternoon, *evening]
    enter(evening[0], 7, "Misread")
    assert rated(club) == [afternoon, *evening]
    assert stored(club) == replayed(club)


def test_round_one_is_rated_first_though_its_sheet_is_typed_last(club, four):
    night = night_of(club, four, EVENING)
    first = build.published(night)
    first.status = "closed"  # as when both rounds were published ahead
    first.save()
    second = build.published(night)
    enter(game_of(second), 1)
    assert rated(club) == [game_of(second)]
    enter(game_of(first), 2)
    assert rated(club) == [game_of(first), game_of(second)]
    assert stored(club) == replayed(club)


def test_moving_a_night_within_its_day_moves_its_games(club, four):
    early, late = night_of(club, four, AFTERNOON), night_of(club, four, EVENING)
    games = [
        game_of(rounds.close_round(build.scored(build.published(n)), by=None))
        for n in (early, late)
    ]
    assert rated(club) == games
    update_tournament(late, by=None, starts_at=AFTERNOON.replace(hour=15))
    assert rated(club) == games[::-1]
    assert stored(club) == replayed(club)


def test_a_casual_game_follows_the_games_confirmed_before_it_that_day(club, four):
    before = build.game(club, four, build.totals(seed=3), played_on=AFTERNOON.date())
    night = game_of(build.closed(night_of(club, four, EVENING)))
    after = build.game(club, four, build.totals(seed=4), played_on=AFTERNOON.date())
    assert rated(club) == [before, night, after]
    enter(before, 5, "Misread")
    assert rated(club) == [before, night, after]


def a_day_entered_out_of_order(club):
    """Gives its games in the order played."""
    four, day = build.players(club, 4), AFTERNOON.date()
    first = build.game(club, four, build.totals(seed=3), played_on=day)
    evening, afternoon = (
        game_of(build.closed(night_of(club, four, at))) for at in (EVENING, AFTERNOON)
    )
    last = build.game(club, four, build.totals(seed=4), played_on=day)
    # Without start times, they are rated as they were entered.
    club.games.update(start_time="00:00")
    ratings.rebuild_ratings(club, by=None)
    assert rated(club)[:2] == [evening, afternoon]
    return [first, afternoon, evening, last]


def test_start_times_are_filled_in_for_games_restored_without_them(club):
    from tournaments.lifecycle.services import fill_start_times

    played = a_day_entered_out_of_order(club)
    fill_start_times(club)
    ratings.rebuild_ratings(club, by=None)
    assert rated(club) == played
    assert stored(club) == replayed(club)
