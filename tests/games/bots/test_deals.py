from collections import Counter
from operator import lshift

import numpy as np
import pytest
from hypothesis import given

from games.bots.deals import possible_deals
from games.bots.heuristics import heuristic_for
from games.bots.layout import places
from games.bots.position import position_of
from games.engine.view import seat_view
from tests.games.bots.tables import after, one_hand, positions, small_game
from tests.games.engine.samples import examples, seeds


def guesses(state, count, seed=0):
    position = position_of(seat_view(state, state.turn))
    cards, lanes = position.layout.cards, heuristic_for(position.layout).lanes
    for deal in possible_deals(position, count, np.random.default_rng(seed)).T:
        masks = [sum(map(lshift, hand.tolist(), lanes.starts)) for hand in deal]
        yield [[cards[place] for place in places(mask)] for mask in masks]


@examples(150)
@given(positions(), seeds)
def test_the_cards_played_so_far_are_legal_in_every_guess(state, seed):
    hand = state.current
    leaders = [*(trick.leader for trick in hand.tricks), hand.leader]
    for guess in guesses(state, 2, seed):
        assert tuple(guess[state.turn]) == hand.held[state.turn]
        assert list(map(len, guess)) == list(map(len, hand.held))
        for count, card in enumerate(hand.plays):
            guess[(leaders[count // hand.players] + count) % hand.players].append(card)
        assert sorted(card for held in guess for card in held) == sorted(sum(hand.deal, ()))
        replayed = after(one_hand(hand.rules, hand.number, guess, hand.dealer), hand.plays)
        assert replayed.current.tricks == hand.tricks


def test_voids_that_leave_one_deal():
    state = small_game("tricks", "AC AD 2S 3S", "2H 3H 4H 5H", "2C 6H 3C 4C", "5C 2D 3D 4D")
    state = after(state, ["AC", "2H", "2C", "5C", "AD", "3H", "6H", "2D"])
    for guess in guesses(state, 50):
        assert guess[3] == ["3D", "4D"]
        assert guess[1:3] == [["4H", "5H"], ["3C", "4C"]]


def test_without_voids_a_card_is_as_likely_in_any_hand():
    state = small_game("tricks", "2C 3C", "AS 4C", "5C 6D", "7H 8H")
    holders = Counter(
        seat for guess in guesses(state, 1500) for seat, held in enumerate(guess) if "AS" in held
    )
    assert holders == pytest.approx({1: 500, 2: 500, 3: 500}, rel=0.12)
