"""Monte Carlo: try each card on the same guessed deals, and keep the one that costs least."""

from random import Random

import numpy as np

from games.bots.deals import possible_deals
from games.bots.lanes import Array
from games.bots.playouts import play_out
from games.bots.position import Position
from games.bots.thumb import thumb_for

PLAYOUTS = 4000
CARDS_A_MOVE = 52 * PLAYOUTS  # with more cards left than one pack, there are fewer playouts
CARE = 0.9  # nobody plays by the book every time


def playouts_for(position: Position) -> int:
    return min(PLAYOUTS, CARDS_A_MOVE // position.cards_left)


def trials(position: Position, choices: list[int], playouts: int, random: Random) -> Array:
    """By choice and deal, the seat's points above the table's average.

    The average credits a sweep with the others' loss. Every choice meets the same deals and the
    same lapses of care, so that luck cancels between them.
    """
    deals, generator = (
        max(2, playouts // len(choices)),
        np.random.default_rng(random.getrandbits(64)),
    )
    hands = np.tile(possible_deals(position, deals, generator), len(choices))
    suit, bit = thumb_for(position.layout).lanes.cards(choices)
    first = suit.repeat(deals), bit.repeat(deals)
    points = play_out(
        position, hands, first, CARE, lambda: np.tile(generator.random(deals), len(choices))
    )
    above: Array = points[position.seat] - points.mean(axis=0)
    return above.reshape(len(choices), deals)


def best_place(position: Position, playouts: int, random: Random) -> int:
    usual = thumb_for(position.layout).choose(position)
    choices = position.choices()
    if len(choices) == 1 or position.settled:
        return usual
    # Ties go to the rules of thumb.
    choices.sort(key=lambda place: not position.alike(*sorted((place, usual))))
    return choices[int(trials(position, choices, playouts, random).sum(axis=1).argmin())]
