"""Searches by Monte Carlo: tries each card on the same guessed deals, and keeps the cheapest."""

from random import Random

import numpy as np
from numpy.random import Generator

from games.bots.heuristics import heuristic_for
from games.bots.lanes import Array
from games.bots.playouts import play_out
from games.bots.position import Position
from games.bots.reading import likely_deals

PLAYOUTS = 3000
GUESSES = 2000
CARDS_A_MOVE = 52 * PLAYOUTS  # with more cards left than one pack, there are fewer playouts
CARE = 0.9  # nobody plays by the book every time


def playouts_for(position: Position) -> int:
    return min(PLAYOUTS, CARDS_A_MOVE // position.cards_left)


def trials(position: Position, choices: list[int], deals: Array, random: Generator) -> Array:
    """Returns, by choice and deal, the seat's points above the table's average.

    The average credits a sweep with the others' loss. Every choice meets the same deals and the
    same lapses of care, so that luck cancels between them.
    """
    size, times = deals.shape[-1], len(choices)
    suit, bit = heuristic_for(position.layout).lanes.cards(choices)
    hands, first = np.tile(deals, times), (suit.repeat(size), bit.repeat(size))
    points = play_out(position, hands, first, CARE, lambda: np.tile(random.random(size), times))
    above: Array = points[position.seat] - points.mean(axis=0)
    return above.reshape(times, size)


def best_place(position: Position, random: Random) -> int:
    usual = heuristic_for(position.layout).choose(position)
    choices = position.choices()
    if len(choices) == 1 or position.settled:
        return usual
    # Ties go to the rules of thumb.
    choices.sort(key=lambda place: not position.alike(*sorted((place, usual))))
    generator = np.random.default_rng(random.getrandbits(64))
    guesses = min(GUESSES, GUESSES * 52 // len(position.layout.cards))
    deals = likely_deals(position, guesses, playouts_for(position) // len(choices), generator)
    return choices[int(trials(position, choices, deals, generator).sum(axis=1).argmin())]
