"""Money that is recorded on two devices at once. Each race also runs without its locks."""

from functools import partial

import pytest

from salad_league.clubs.models import Club, Player
from tests.crosscutting.races.overlap import overlap, remove_locks
from tests.support import build, money
from tests.tournaments.seasons import build as league
from tournaments.models import Entry, Season, Tournament
from tournaments.money.services import pay_prizes, set_dues_paid, set_paid

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.postgres]


@pytest.fixture(params=[1, 2], ids=["locked", "control"])
def times(request, monkeypatch):
    """How often the money is recorded: twice, once the locks are taken away."""
    if request.param == 2:
        remove_locks(monkeypatch, Club, Season, Tournament, Entry, Player)
    return request.param


def test_a_fee_is_taken_once(club, times):
    build.tournament(club, 1, fee=500)
    overlap(*(partial(set_paid, Entry.objects.get(), True, by=None) for _device in range(2)))
    assert [row.amount for row in club.ledger.all()] == [500] * times


def test_dues_are_taken_once(club, times):
    league.season(club, 1, dues=2000)
    build.players(club, 1)
    calls = [
        partial(set_dues_paid, Season.objects.get(), Player.objects.get(), True, by=None)
        for _device in range(2)
    ]
    overlap(*calls)
    assert [row.amount for row in club.ledger.all()] == [2000] * times


def test_prizes_are_paid_once(club, times):
    money.charge(league.play(build.tournament(club), build.players(club, 4)))
    overlap(*(partial(pay_prizes, Tournament.objects.get(), by=None) for _device in range(2)))
    assert club.ledger.filter(kind="prize").count() == 4 * times
