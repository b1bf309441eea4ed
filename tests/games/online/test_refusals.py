"""Games that cannot go online, or come back to paper."""

import pytest

from games.models import OnlineGame
from games.online.services.start import put_online, take_offline
from games.scoring.services.log import Edit
from salad_league.core.errors import Conflict, Invalid
from tests.games.online.tables import BOT, duplicates, start
from tests.support import build


@pytest.fixture
def player(club):
    return build.players(club, 1)[0]


def test_a_game_goes_online_once_and_stays_while_it_needs_its_bots(club, player):
    game = start(club, [player, BOT, BOT])
    with pytest.raises(Conflict, match="is not a paper game"):
        put_online([game], Edit(None))
    with pytest.raises(Conflict, match="too few would be left"):
        take_offline(game, Edit(None))
    assert (club.games.get().is_online, game.seats.count()) == (True, 3)


def test_nobody_plays_the_same_deals_twice(club, player):
    with pytest.raises(Invalid, match="same deals at two tables"):
        duplicates(club, [player, BOT, BOT], [BOT, player, BOT])
    assert not OnlineGame.objects.exists()


@pytest.mark.parametrize("seconds", [1, 24 * 3600 + 1])
def test_a_turn_is_neither_too_short_nor_longer_than_a_day(club, player, seconds):
    with pytest.raises(Invalid, match="seconds to a day"):
        start(club, [player, BOT, BOT], clock=seconds)
    assert not club.games.exists()
