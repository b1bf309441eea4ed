"""The bots' playouts beside OpenSpiel's hearts, and the CPU time of a move and of a review.

It needs the `bench` dependency group. Run it from the project's root: python -m benchmarks.bots
"""

import sys
from collections.abc import Callable, Iterator
from math import floor
from random import Random
from statistics import fmean, median
from time import process_time

import numpy as np

from games.bots.deals import possible_deals
from games.bots.heuristics import heuristic_for
from games.bots.layout import places
from games.bots.levels import choose_card
from games.bots.matches import bot_games
from games.bots.playouts import play_out
from games.bots.position import position_of
from games.bots.review import decisions, review_game
from games.bots.search import CARE, PLAYOUTS
from games.engine.play import deal
from games.engine.presets import make_rules
from games.engine.state import GameState, HandState
from games.engine.view import seat_view

DEALS = 50
ROUNDS = 7
TABLES = (("classic", 4), ("classic", 8), ("full", 4))

Batch = Callable[[], None]


def our_playouts(care: float) -> Batch:
    """The combined hand of `classic`: all 52 cards are played, and five categories scored.

    One batch of the size that `strong` uses, with its dealing, which is timed.
    """
    rules, random = make_rules(), np.random.default_rng(0)
    dealt = deal(rules, 4, Random(0))
    hand = HandState(rules, len(rules.hands), 3, dealt, dealt)
    position = position_of(seat_view(GameState(rules, 4, 3, (hand,)), 0))
    leads = random.choice(places(position.hand), PLAYOUTS).tolist()
    first = heuristic_for(position.layout).lanes.cards(leads)

    def batch() -> None:
        deals = possible_deals(position, PLAYOUTS, random)
        play_out(position, deals, first, care, lambda: random.random(PLAYOUTS))

    return batch


def their_playouts() -> Batch:
    """Given every advantage: copies of dealt states, no passing, and a lean loop."""
    try:
        import pyspiel
    except ImportError:
        sys.exit("This needs OpenSpiel: pip install --group bench")
    game, random, starts = pyspiel.load_game("hearts", {"pass_cards": False}), Random(0), []
    for _ in range(DEALS):
        state = game.new_initial_state()
        while state.is_chance_node():
            state.apply_action(random.choice(state.legal_actions()))
        starts.append(state)

    def batch() -> None:
        draw = random.random
        for start in starts:
            for _ in range(PLAYOUTS // DEALS):
                state = start.clone()
                legal_actions, apply_action = state.legal_actions, state.apply_action
                while legal := legal_actions():
                    apply_action(legal[floor(draw() * len(legal))])
                state.returns()

    return batch


def seconds(work: Callable[..., object], *arguments: object) -> float:
    start = process_time()
    work(*arguments)
    return process_time() - start


def playout_lines() -> Iterator[str]:
    batches = {
        "OpenSpiel hearts, random": their_playouts(),
        "Bots, random": our_playouts(0),
        "Bots, steered as in `strong`": our_playouts(CARE),
    }
    # Taking turns spreads any change in the machine's speed over all three.
    rounds = [[seconds(batch) for batch in batches.values()] for _ in range(ROUNDS)]
    times = [median(column) for column in zip(*rounds, strict=True)]
    yield "| Playouts of 52 cards | A CPU second | Ratio |"
    yield "| --- | --- | --- |"
    for name, time in zip(batches, times, strict=True):
        rate = PLAYOUTS / time
        yield f"| {name} | {rate:,.0f} | {times[0] / time:.2f} |"


def move_lines() -> Iterator[str]:
    yield "| Rules | Players | `medium`, ms | `strong`, median ms | Slowest ms | Review, s |"
    yield "| --- | --- | --- | --- | --- | --- |"
    for key, players in TABLES:
        (game,) = bot_games(make_rules(key), ["medium"] * players, 1, 0)
        views = [view for view, _card in decisions(game, 0)]
        medium, strong = (
            [1000 * seconds(choose_card, level, view, Random(0)) for view in views]
            for level in ("medium", "strong")
        )
        moves = f"{fmean(medium):.2f} | {median(strong):.0f} | {max(strong):.0f}"
        yield f"| `{key}` | {players} | {moves} | {seconds(review_game, game, 0):.1f} |"


if __name__ == "__main__":
    for lines in (playout_lines(), move_lines()):
        sys.stdout.write("\n".join(lines) + "\n\n")
        sys.stdout.flush()
