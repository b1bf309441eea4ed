"""Finds the scores that play can reach. A set of them is an int, with bit n set for n points."""

from collections.abc import Sequence
from functools import lru_cache

from games.engine.decks import Deck, deck_for
from games.engine.rules import Kind, Rules
from games.engine.scoring import Stake, stakes_in

_ONLY_ZERO = 1


def holds(scores: int, points: int) -> bool:
    return bool(scores >> points & 1)


@lru_cache(maxsize=256)
def seat_scores(rules: Rules, players: int, hand_numbers: tuple[int, ...]) -> int:
    """Returns every score that one player can make over these hands, and perhaps a few more."""
    scores, deck = _ONLY_ZERO, deck_for(rules, players)
    for number in hand_numbers:
        scores = _after_hand(scores, stakes_in(rules, players, number), deck)
    return scores


@lru_cache(maxsize=256)
def table_sums(rules: Rules, players: int, hand_numbers: tuple[int, ...]) -> int:
    """Returns every sum of all players' scores over these hands, each category swept or not."""
    sums = _ONLY_ZERO
    for number in hand_numbers:
        for stake in stakes_in(rules, players, number):
            swept = 0 if stake.sweep is None else sums << stake.sweep * (players - 1)
            sums = swept | sums << stake.plain_total
    return sums


def _after_hand(before: int, stakes: Sequence[Stake], deck: Deck) -> int:
    # The tricks taken bound every count, so each number of tricks is followed through alone.
    after = 0
    for tricks in range(deck.cards_each + 1):
        scores = before
        for stake in stakes:
            scores = _after_stake(scores, stake, _possible_counts(stake, tricks, deck))
        after |= scores
    return after


def _possible_counts(stake: Stake, tricks: int, deck: Deck) -> range:
    """Returns the counts that fit in these tricks, and leave what fits in the others' tricks."""
    per_trick = deck.players if stake.category.kind is Kind.CARDS else 1
    fewest = stake.items - (deck.cards_each - tricks) * per_trick
    return range(max(fewest, 0), min(tricks * per_trick, stake.items) + 1)


def _after_stake(scores: int, stake: Stake, counts: range) -> int:
    if stake.sweep is None:
        return _add_multiples(scores, stake.value, counts)
    after = _add_multiples(scores, stake.value, range(counts.start, min(counts.stop, stake.items)))
    if stake.items in counts:  # this player sweeps
        after |= scores
    if 0 in counts:  # another player sweeps
        after |= scores << stake.sweep
    return after


def _add_multiples(scores: int, value: int, counts: range) -> int:
    if not counts:
        return 0
    scores <<= counts.start * value
    covered = 1
    while covered < len(counts):  # doubling takes a few shifts where one a count would take 200
        step = min(covered, len(counts) - covered)
        scores |= scores << step * value
        covered += step
    return scores
