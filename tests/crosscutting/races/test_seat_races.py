"""Browsers that ask for one online seat at the same moment."""

from functools import partial

import pytest

from games.models import Game
from games.online.queries.state import table_of
from games.online.services import seats
from salad_league.core.errors import Forbidden
from tests.crosscutting.races.test_races import at_once
from tests.games.online.test_handing_on import friends, linked

__all__ = ["friends", "linked"]

pytestmark = pytest.mark.django_db(transaction=True)


def test_of_browsers_that_come_at_once_one_gets_the_cards(linked):
    def sit(table, name):
        if not seats.hold_seat(table, 1, name):
            raise Forbidden("seat_taken", name)

    calls = [partial(sit, table_of(linked[0]), name) for name in "abcdef"]
    assert at_once(calls).count(None) == 1


def test_a_hosts_link_that_many_use_at_once_lets_one_in(friends):
    secret = seats.hand_to_link(friends[0], 1, by=0)
    take = seats.take_offered_seat
    assert at_once([partial(take, Game.objects.get(), secret, n) for n in "abcd"]).count(None) == 1
