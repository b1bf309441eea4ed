"""Monte Carlo: try each card on the same guessed deals, and keep the one that costs least."""

from collections.abc import Sequence
from itertools import islice
from math import ceil, log2
from random import Random

from games.bots.deals import possible_deals
from games.bots.playouts import play_out
from games.bots.position import Position
from games.bots.thumb import thumb_for

CARDS_A_MOVE = 30_000  # playouts times the cards left, so that big decks take no longer
MOST_PLAYOUTS = 1200
CARE = 0.9  # nobody plays by the book every time


def playouts_for(position: Position) -> int:
    return min(MOST_PLAYOUTS, CARDS_A_MOVE // position.cards_left)


def trial(position: Position, deal: Sequence[int], place: int, random: Random) -> float:
    """The seat's points above the table's average, which credits a sweep with the others' loss."""
    points = play_out(position, deal, place, CARE, random.random)
    return points[position.seat] - sum(points) / len(points)


def best_place(position: Position, playouts: int, random: Random) -> int:
    """Drops the worse half of the cards after each stage, to spend playouts on the close ones."""
    usual = thumb_for(position.layout).choose(position)
    choices = position.choices()
    if len(choices) == 1 or position.settled:
        return usual
    # Ties go to the rules of thumb.
    choices.sort(key=lambda place: not position.alike(*sorted((place, usual))))
    totals = dict.fromkeys(choices, 0.0)
    deals = possible_deals(position, random)
    each_stage = playouts // ceil(log2(len(choices)))
    while len(choices) > 1:
        for deal in islice(deals, max(1, each_stage // len(choices))):
            for place in choices:
                totals[place] += trial(position, deal, place, random)
        choices = sorted(choices, key=totals.__getitem__)[: ceil(len(choices) / 2)]
    return choices[0]
