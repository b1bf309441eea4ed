"""Plays whole games through the checked moves, for demonstrations and tests."""

from random import Random

from games.engine.play import deal, legal_cards, new_game, play, start_hand
from games.engine.rules import Rules
from games.engine.state import GameState


def random_game(rules: Rules, players: int, rng: Random, dealer: int = 0) -> GameState:
    """Plays a whole game, drawing every card at random from the legal ones."""
    state = new_game(rules, players, dealer)
    while not state.finished:
        state = start_hand(state, deal(rules, players, rng))
        while (seat := state.turn) is not None:
            state = play(state, seat, rng.choice(legal_cards(state, seat)))
    return state
