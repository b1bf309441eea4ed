"""Plays whole games between bots, through the checked moves."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from games.bots.levels import choose_card
from games.engine.play import deal, new_game, play, start_hand
from games.engine.rules import Rules
from games.engine.state import GameState
from games.engine.view import seat_view


def bot_games(rules: Rules, levels: Sequence[str], games: int, seed: int) -> Iterator[GameState]:
    """Plays games, moving the first deal one seat each time. A seed deals alike whoever plays."""
    players = len(levels)
    for number in range(games):
        shuffles, choices = Random(f"deals {seed} {number}"), Random(f"plays {seed} {number}")
        state = new_game(rules, players, number % players)
        for _hand in rules.hands:
            state = _play_hand(start_hand(state, deal(rules, players, shuffles)), levels, choices)
        yield state


def _play_hand(game: GameState, levels: Sequence[str], random: Random) -> GameState:
    # Bots ignore the totals, and each view would score all the earlier hands again to show them.
    state = replace(game, hands=game.hands[-1:])
    while (seat := state.turn) is not None:
        state = play(state, seat, choose_card(levels[seat], seat_view(state, seat), random))
    return replace(game, hands=game.hands[:-1] + state.hands)
