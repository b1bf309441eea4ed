"""Finds the plays of a finished game that cost a seat most, judged from what it could see."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import sqrt
from random import Random

import numpy as np

from games.bots.deals import possible_deals
from games.bots.position import position_of
from games.bots.search import playouts_for, trials
from games.engine.cards import Card
from games.engine.errors import RuleError
from games.engine.play import new_game, play, start_hand
from games.engine.rules import check_seat
from games.engine.state import GameState
from games.engine.view import SeatView, seat_view
from salad_league.core.i18n import gettext as _

MAX_PLAYS = 240  # enough for every preset and deck; a longer game has a sample judged
STANDARD_ERRORS = 3.5  # high, because a game has a hundred plays and each is a chance to be fooled
MIN_COST = 2.0


@dataclass(frozen=True, slots=True)
class Mistake:
    hand: int  # from 1
    trick: int  # from 1
    played: Card
    better: Card
    cost: float  # the points that `better` would have saved, on average
    error: float  # the standard error of `cost`


def review_game(state: GameState, seat: int, seed: int = 0, most: int = 5) -> tuple[Mistake, ...]:
    """Returns up to `most` plays, the costliest first. A game, seat and seed fix the answer."""
    check_seat(state.players, seat)
    if not state.finished:
        raise RuleError("game_unfinished", _("Only a finished game can be reviewed."))
    plays = list(decisions(state, seat))
    if len(plays) > MAX_PLAYS:
        plays = Random(seed).sample(plays, MAX_PLAYS)
    found = (judge_play(view, card, seed) for view, card in plays)
    return tuple(sorted(filter(None, found), key=lambda mistake: -mistake.cost)[:most])


def judge_play(view: SeatView, card: Card, seed: int = 0) -> Mistake | None:
    """Returns a mistake if another card is better by more than the noise, or else None."""
    trick, position = len(view.tricks) + 1, position_of(view)
    played, choices = position.layout.find(card, position.hand), position.choices()
    if len(choices) == 1 or position.settled:
        return None
    random = np.random.default_rng(Random(f"{seed} {view.hand} {trick}").getrandbits(64))
    playouts = playouts_for(position)
    # Unlike `strong`, this reads nothing into the others' plays: nobody is blamed for not guessing.
    deals = possible_deals(position, playouts // len(choices), random)
    better = choices[int(trials(position, choices, deals, random).sum(axis=1).argmin())]
    if position.alike(*sorted((played, better))):
        return None
    # Fresh deals: those that picked the better card would flatter it.
    deals = possible_deals(position, playouts // 2, random)
    as_played, instead = trials(position, [played, better], deals, random)
    gaps = as_played - instead
    cost, error = float(gaps.mean()), float(gaps.std(ddof=1)) / sqrt(len(gaps))
    if cost < max(MIN_COST, STANDARD_ERRORS * error):
        return None
    return Mistake(view.hand, trick, card, position.layout.cards[better], cost, error)


def decisions(game: GameState, seat: int) -> Iterator[tuple[SeatView, Card]]:
    """Yields what the seat saw and what it played, each time that it had a choice."""
    state = new_game(game.rules, game.players, game.dealer)
    for hand in game.hands:
        state, cards = start_hand(state, hand.deal), iter(hand.plays)
        while (turn := state.turn) is not None:
            card = next(cards)
            if turn == seat and len((view := seat_view(state, seat)).legal) > 1:
                yield view, card
            state = play(state, turn, card)
