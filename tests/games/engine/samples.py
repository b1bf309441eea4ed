"""Rules and ways of playing that several test modules share."""

import json
from dataclasses import replace

from hypothesis import settings
from hypothesis import strategies as st

from games.engine.cards import cards_of, in_order, rank_of
from games.engine.decks import deck_for
from games.engine.presets import make_rules
from games.engine.rules import Category, Hand, Kind

MISSING = object()
seeds = st.integers(0, 2**32)


def examples(count):
    return settings(max_examples=count, derandomize=True, deadline=None)


def house_rules():
    """A made-up club's game, with categories that no preset has."""
    first = Category("first_trick", "First trick", 50, Kind.FIRST_TRICK)
    spades = Category("spades", "Spades", 15, cards=frozenset(cards_of(suits="S")))
    tricks, *_, last = make_rules().categories
    hands = (
        Hand("spades", "No spades", (spades,)),
        Hand("toss", "The toss", (tricks, spades, first, last)),
    )
    return replace(make_rules(), key="house", name="Friday rules", hands=hands, sweep=60)


def stacked_deal(rules, players, rng, swaps):
    """One seat gets the highest cards, less a few swaps, so that sweeps are common."""
    deck = deck_for(rules, players)
    cards = sorted(deck.cards, key=rank_of)
    for _ in range(swaps):
        one, other = rng.randrange(len(cards)), rng.randrange(len(cards))
        cards[one], cards[other] = cards[other], cards[one]
    held = [
        in_order(cards[at : at + deck.cards_each]) for at in range(0, len(cards), deck.cards_each)
    ]
    rng.shuffle(held)
    return held


def changed(data, path, value):
    """A copy of JSON data with the value at a dotted path replaced, or removed if MISSING."""
    copy = parent = json.loads(json.dumps(data))
    *steps, last = [int(step) if step.isdigit() else step for step in path.split(".")]
    for step in steps:
        parent = parent[step]
    if value is MISSING:
        del parent[last]
    else:
        parent[last] = value
    return copy
