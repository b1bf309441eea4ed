"""Groups and handicaps that are changed on two devices at once, with the locks and without."""

from functools import partial

import pytest

from salad_league.clubs.models import Club, Group
from tests.crosscutting.races.overlap import overlap, remove_locks
from tests.support import build
from tests.support.leagues import group, handicaps, league_season
from tournaments.divisions.services import make_moves
from tournaments.groups.services import add_players, create_group
from tournaments.models import Season, Tournament

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.postgres]


@pytest.fixture(params=[True, False], ids=["locked", "control"])
def locked(request, monkeypatch):
    if not request.param:
        remove_locks(monkeypatch, Club, Group, Season, Tournament)
    return request.param


def test_a_name_is_taken_once(club, locked):
    overlap(*(partial(create_group, Club.objects.get(), "Aces", by=None) for _device in range(2)))
    assert club.groups.count() == (1 if locked else 2)


def test_a_player_joins_once(club, locked):
    group(club, "Aces")
    joining = build.players(club, 1)
    calls = [partial(add_players, Group.objects.get(), joining, by=None) for _device in range(2)]
    assert overlap(*calls) == [None, None if locked else "crashed on in_a_group_once"]


def test_the_later_handicap_stands(club, locked):
    [player] = build.players(club, 1)
    calls = [partial(handicaps, Club.objects.get(), {player: points}) for points in (10, 20)]
    assert overlap(*calls) == [None, None if locked else "crashed on one_salad_handicap"]
    assert player.handicaps.get().points == (20 if locked else 10)


def test_players_move_up_and_down_once(club, locked):
    league_season(club, build.players(club, 8))
    overlap(*(partial(make_moves, Season.objects.get(), None, by=None) for _device in range(2)))
    moved = club.audit_entries.filter(action="season.divisions_changed")
    assert moved.count() == (1 if locked else 2)
