"""The fast path, held to the checked engine."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.sweeps import ducker
from games.bots.heuristics import heuristic_for
from games.bots.layout import places
from games.bots.playouts import play_out
from games.bots.position import position_of
from games.bots.search import CARE
from games.engine.play import legal_cards, play
from games.engine.view import seat_view
from tests.games.bots.tables import after, positions, small_game
from tests.games.engine.samples import examples, seeds


def fast_path(state, care, seed, size):
    """The cards and the points of each of a batch of playouts of the true deal."""
    position, random = position_of(seat_view(state, state.turn)), np.random.default_rng(seed)
    layout, unseen, masks, log = position.layout, position.unseen, [], []
    for seat, held in enumerate(state.current.held):
        masks.append(position.hand if seat == position.seat else layout.mask(held, unseen))
        unseen &= ~masks[-1]
    lanes = heuristic_for(layout).lanes
    deals = np.stack([lanes.split(mask) for mask in masks], axis=1).repeat(size, axis=2)
    first = lanes.cards(random.choice(places(position.legal), size).tolist())
    points = play_out(position, deals, first, care, lambda: random.random(size), log)
    for row in range(size):
        played = [lanes.starts[suit[row]] + int(bit[row]).bit_length() - 1 for suit, bit in log]
        yield [layout.cards[place] for place in played], tuple(points[:, row])


@examples(200)
@given(positions(), st.sampled_from([0, CARE, 1]), seeds)
def test_playouts_are_legal_and_score_as_the_engine_does(start, care, seed):
    for cards, points in fast_path(start, care, seed, 3):
        state = after(start, cards)
        # A playout may stop early only if the cards left cannot change the score.
        while state.turn is not None:
            state = play(state, state.turn, legal_cards(state, state.turn)[0])
        assert points == state.hands[-1].points


@examples(60)
@given(positions())
def test_the_legal_cards_are_the_engines(state):
    view = seat_view(state, state.turn)
    position = position_of(view)
    assert {position.layout.cards[place] for place in places(position.legal)} == set(view.legal)
    assert position.sizes == tuple(map(len, state.current.held))


def test_a_sweep_is_scored():
    state = small_game("hearts", "AH AC", "2H 3H", "4H 5H")
    assert {points for _cards, points in fast_path(state, 0, 0, 8)} == {(0, 100, 100)}


def test_random_playouts_draw_evenly_from_the_legal_cards():
    state = small_game("tricks", "2C 3C 4C 5C", "6C 9C KC AD", "2D 3H 4H 5S")
    tricks = [cards[:3] for cards, _points in fast_path(state, 0, 0, 1200)]
    for seat, cards in ((1, ["6C", "9C", "KC"]), (2, ["2D", "3H", "4H", "5S"])):
        drawn = Counter(trick[seat] for trick in tricks)
        assert drawn == pytest.approx(dict.fromkeys(cards, 1200 / len(cards)), rel=0.15)


def test_careful_playouts_play_as_medium_does_when_nobody_sweeps():
    state = small_game("combined", "2C QC 4H AS 9D", "6C 9C KS AD 7H", "2D 3H QH 5S JC")
    for cards, _points in fast_path(state, 1, 0, 10):
        for count in range(1, len(cards)):
            now = after(state, cards[:count])
            assert ducker(seat_view(now, now.turn)) == cards[count]
