"""Other games that are changed on two devices at once. Each race also runs without its lock."""

from functools import partial

import pytest

from games.models import Ladder, OtherGame
from games.other_games.services import update_other_game
from games.scoring.services.log import Edit
from games.scoring.services.scores import record_totals
from salad_league.clubs.models import Club
from tests.crosscutting.races.overlap import overlap, remove_locks
from tests.support import build
from tests.tournaments.seasons import build as league
from tournaments.lifecycle.services import update_tournament
from tournaments.models import Season, Tournament
from tournaments.seasons.services.seasons import update_season

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.postgres]
with_and_without = pytest.mark.parametrize("locked", [True, False], ids=["locked", "control"])


@with_and_without
def test_a_name_is_given_once(club, monkeypatch, locked):
    if not locked:
        remove_locks(monkeypatch, Club)
    calls = [partial(build.other_game, Club.objects.get()) for _device in range(2)]
    assert overlap(*calls) == [None, "name_taken" if locked else None]


@with_and_without
def test_the_direction_does_not_change_under_a_first_result(club, monkeypatch, locked):
    build.game(club, result=build.totals())
    game = build.game(club, rules=build.other_game(club))
    if not locked:
        remove_locks(monkeypatch, Ladder)
    outcomes = overlap(
        partial(record_totals, game, [1, 2, 3, 4], Edit(None)),
        partial(update_other_game, OtherGame.objects.get(), high_wins=False, by=None),
    )
    assert outcomes == [None, "has_results" if locked else None]


@with_and_without
def test_a_season_does_not_turn_to_averages_as_a_night_changes_game(club, monkeypatch, locked):
    league.season(club, 1)
    euchre = build.other_game(club)
    if not locked:
        remove_locks(monkeypatch, Tournament)
    outcomes = overlap(
        partial(update_tournament, Tournament.objects.get(), rules=euchre, by=None),
        partial(update_season, Season.objects.get(), method="average", by=None),
    )
    assert outcomes == [None, "mixed_games" if locked else None]
