"""Has bots play a few cards in a row, or whole games, through the checked moves."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random, SystemRandom

from games.bots.levels import choose_card
from games.engine.cards import Card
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


def next_cards(state: GameState, levels: Sequence[str | None], most: int) -> list[Card]:
    """Plays on until a seat has no level, the hand ends, or `most` cards are played."""
    cards: list[Card] = []
    state, random = replace(state, hands=state.hands[-1:]), SystemRandom()
    while len(cards) < most and (seat := state.turn) is not None and (level := levels[seat]):
        cards.append(choose_card(level, seat_view(state, seat), random))
        state = play(state, seat, cards[-1])
    return cards


def _play_hand(game: GameState, levels: Sequence[str], random: Random) -> GameState:
    # Bots ignore the totals, and each view would score all the earlier hands again to show them.
    state = replace(game, hands=game.hands[-1:])
    while (seat := state.turn) is not None:
        state = play(state, seat, choose_card(levels[seat], seat_view(state, seat), random))
    return replace(game, hands=game.hands[:-1] + state.hands)
