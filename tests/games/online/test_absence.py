"""What becomes of a game in which the clock played for people."""

import pytest

from games.online.queries.state import table_of
from tests.games.online.tables import play_one, run_out_the_clock, start, state
from tests.support import build


@pytest.mark.parametrize(("missed", "rated"), [(13, True), (14, False)])
def test_it_is_unrated_once_the_clock_played_most_of_one_seats_cards(club, missed, rated):
    game = start(club, build.players(club, 4), clock=15)  # 26 cards each
    left = {0: 13, 2: missed}
    while not (now := state(game)).finished:
        if left.get(now.turn):
            left[now.turn] -= 1
            run_out_the_clock(game)
        else:
            play_one(game)
    game.refresh_from_db()
    assert (game.status, game.rated) == ("confirmed", rated)


def test_it_is_void_if_nobody_played_a_card(club, desk):
    game = start(club, build.players(club, 4), clock=15)
    while not state(game).finished:
        run_out_the_clock(game)
    table = table_of(game)
    assert (table.game.status, table.due_at, game.results.count()) == ("void", None, 0)
    for page in (game.online_path, game.get_absolute_url()):
        assert "Nobody played a card." in desk.get(page).text
