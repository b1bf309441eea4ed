"""A script that tries to sweep on every strong hand, against bots that do and do not stop it.

Run it from the project's root: python -m benchmarks.sweeps [GAMES]
"""

import sys
from collections.abc import Callable, Sequence
from random import Random
from statistics import fmean, stdev

from games.bots.heuristics import heuristic_for
from games.bots.levels import choose_card
from games.bots.position import position_of
from games.engine.cards import RANKS, Card
from games.engine.play import deal, play
from games.engine.presets import make_rules
from games.engine.state import Deal, GameState, HandState
from games.engine.view import SeatView, seat_view

FULL = make_rules("full")
STRONG_HAND = 7  # the average rank, counted from 0 for a two; one hand in seven reaches it

Player = Callable[[SeatView], Card]


def medium(view: SeatView) -> Card:
    return choose_card("medium", view, Random(0))


def ducker(view: SeatView) -> Card:
    """Plays as `medium` would if it ignored sweeps."""
    position = position_of(view)
    return position.layout.cards[heuristic_for(position.layout).choose(position)]


def sweeper(view: SeatView) -> Card:
    """Plays high while a sweep is still possible, and then as `medium` does."""
    position = position_of(view)
    layout, others = position.layout, sum(position.taken) ^ position.taken[view.seat]
    if not any(sweep and not others & mask for mask, _value, sweep in layout.stakes):
        return medium(view)
    if view.table and view.legal[0][1] != view.table[0][1]:
        return min(view.legal, key=lambda c: (layout.cost[layout.cards.index(c)] > 0, rank(c)))
    return max(view.legal, key=rank)


def rank(card: Card) -> int:
    return RANKS.index(card[0])


def is_strong(cards: Sequence[Card]) -> bool:
    return fmean(map(rank, cards)) >= STRONG_HAND


def played(number: int, dealt: Deal, players: Sequence[Player]) -> HandState:
    state = GameState(FULL, 4, 0, (HandState(FULL, number, number % 4, dealt, dealt),))
    while (seat := state.turn) is not None:
        state = play(state, seat, players[seat](seat_view(state, seat)))
    return state.hands[0]


def has_swept(hand: HandState) -> bool:
    return any(counts[0] == sum(counts) > 1 for counts in hand.counts.values())


def line(games: int, own: Player, others: Player, *, tries: bool) -> str:
    random, totals, attempts = Random(9002), [], []
    for _game in range(games):
        hands = []
        for number, hand in enumerate(FULL.hands, 1):
            dealt = deal(FULL, 4, random)
            can_sweep = hand.key not in ("king_of_spades", "last_trick")
            is_try = tries and can_sweep and is_strong(dealt[0])
            hands.append(played(number, dealt, [sweeper if is_try else own, *[others] * 3]))
            attempts += [has_swept(hands[-1])] * is_try
        totals.append([sum(hand.points[seat] for hand in hands) for seat in range(4)])
    margins = [first - fmean(rest) for first, *rest in totals]
    wins = fmean((row[0] == min(row)) / row.count(min(row)) for row in totals)
    swept = f"{fmean(attempts):.0%} of {len(attempts)}" if attempts else "-"
    return f"{swept} | {wins:.0%} | {fmean(margins):+.0f} ± {stdev(margins) / games**0.5:.0f}"


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 400
    sys.stdout.write("| Player | Against | Sweeps | Games won | Points above the others |\n")
    for label, own, others, tries in [
        ("The script | bots that ignore sweeps", ducker, ducker, True),
        ("The script | `medium`", medium, medium, True),
        ("`medium` | `medium`", medium, medium, False),
        ("`medium` | bots that ignore sweeps", medium, ducker, False),
    ]:
        sys.stdout.write(f"| {label} | {line(count, own, others, tries=tries)} |\n")
