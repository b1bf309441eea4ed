import numpy as np

from games.bots.deals import possible_deals
from games.bots.heuristics import heuristic_for
from games.bots.position import position_of
from games.bots.reading import likely_deals
from games.engine.view import seat_view
from tests.games.bots.tables import after, small_game


def test_a_seat_that_could_have_thrown_the_king_and_did_not_is_unlikely_to_hold_it():
    held = ("AC 2S 3S 4D", "AH 5D 6H 4S", "2C KS 3H 7D", "3C 5S 8D 9H")
    state = after(small_game("king_of_spades", *held), ["AC", "AH", "2C", "3C"])
    position, random = position_of(seat_view(state, 0)), np.random.default_rng(0)
    layout = position.layout
    king = heuristic_for(layout).lanes.split(layout.copies["KS"])

    def chance(deals):
        return (deals[:, 1] & king).any(axis=0).mean()

    assert chance(possible_deals(position, 2000, random)) > 0.3
    assert 0 < chance(likely_deals(position, 2000, 500, random)) < 0.15
