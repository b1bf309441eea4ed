import json
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine.cards import PACK, cards_of, in_order
from games.engine.errors import RuleError
from games.engine.presets import DECK_NAMES, PRESET_NAMES, is_preset, make_rules
from games.engine.rules import TABLE_SIZES, Category, DeckPlan, Hand, Kind, Rules
from games.engine.selfplay import random_game
from games.engine.serial import rules_from_data, rules_to_data
from games.engine.sheet import check_counts, check_points, check_totals
from tests.games.engine.samples import MISSING, changed, examples, house_rules, seeds


def invent_rules(rng):
    """Odd values, overlapping sets and tiny decks, in which the extremes come up often."""
    sets = {frozenset(rng.sample(PACK, rng.choice([1, 3, 13, 40]))) for _ in range(3)}
    targets = [(Kind.CARDS, cards) for cards in sorted(sets, key=in_order)]
    targets += [(kind, frozenset()) for kind in Kind if kind is not Kind.CARDS]
    categories = [
        Category(f"c{at}", f"Category {at}", 2 * rng.randint(1, 40), *target)
        for at, target in enumerate(targets)
    ]
    hands = [Hand("hand", "Hand", tuple(rng.sample(categories, size))) for size in (1, 2, 4)]
    decks = [
        DeckPlan(players, 2, in_order(rng.sample(PACK * 2, 104 - players * rng.randint(2, 4))))
        for players in TABLE_SIZES
    ]
    sweep, dampened = rng.choice([None, 0, 14, 100]), rng.random() < 0.5
    return Rules("house", "House", tuple(hands), "own", tuple(decks), sweep, dampened, dampening=2)


@examples(120)
@given(players=st.sampled_from([3, 4, 7]), seed=seeds)
def test_any_house_rules_are_stored_whole_and_their_sheets_pass(players, seed):
    rules = invent_rules(Random(seed))
    game = random_game(rules, players, Random(seed))
    for hand in game.hands:
        check_counts(rules, players, hand.number, hand.counts)
        check_points(rules, players, hand.number, hand.points)
    check_totals(rules, players, game.totals)
    assert rules_from_data(rules_to_data(rules)) == rules


@pytest.mark.parametrize("deck", DECK_NAMES)
@pytest.mark.parametrize("preset", PRESET_NAMES)
def test_presets_survive_a_store_that_reorders_members(preset, deck):
    rules = make_rules(preset, deck, dampened=True)
    stored = rules_from_data(json.loads(json.dumps(rules_to_data(rules), sort_keys=True)))
    assert (stored, hash(stored)) == (rules, hash(rules))
    assert is_preset(stored)


def test_a_changed_preset_is_no_preset():
    assert not is_preset(replace(make_rules(), sweep=50))


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ("format", 2, "cannot read rules in format 2"),
        ("sweep", MISSING, "$.sweep is missing"),
        ("sweeps", 100, 'unknown member "sweeps"'),
        ("sweep", True, "$.sweep must be a whole number"),
        ("sweep", -1, "The cost of a sweep must be from 0 to 1000"),
        ("key", "My Rules", 'The key "My Rules" must be'),
        ("name", "nul\0", "must be one line"),
        ("dampening", 0, "The dampening must be from 2"),
        ("dampening", 2, "15 does not divide by 2"),
        ("hands", [], "The number of hands must be from 1 to 24"),
        ("hands.0.categories", [], "No spades scores nothing"),
        ("hands.0.categories", ["spades", "spades"], "scores the same thing twice"),
        ("hands.0.categories", ["clubs"], "not one of the categories"),
        ("categories.1.key", "spades", "uses a key twice"),
        ("categories.0.value", 0, "The value of Spades must be from 1 to 1000"),
        ("categories.0.kind", "suits", "must be cards, tricks, first_trick or last_trick"),
        ("categories.0.cards", [], "Spades must list the cards"),
        ("categories.0.cards", ["10S"], "must be a card such as"),
        ("categories.1.cards", ["2S"], "Tricks counts tricks, so it lists no cards"),
        ("decks.0", MISSING, "one deck for each table size"),
        ("decks.0.packs", 10**9, "The number of packs must be from 1 to 4"),
        ("decks.0.removed", [], "52 cards, which cannot be dealt evenly"),
        ("decks.0.removed", ["2C"] * 4, "cards that its packs do not hold"),
        ("decks.0.removed", list(PACK[3:]), "at least two cards"),
    ],
)
def test_unsound_rules_are_refused_with_the_reason(path, value, words):
    data = rules_to_data(replace(house_rules(), dampened=True))
    with pytest.raises(RuleError) as refused:
        rules_from_data(changed(data, path, value))
    assert words in refused.value.message


def test_rules_that_would_not_read_back_are_not_written():
    hearts = Category("hearts", "Hearts", 20, cards=frozenset(cards_of(suits="H")))
    rules = replace(make_rules(), hands=(*make_rules().hands, Hand("again", "Again", (hearts,))))
    with pytest.raises(RuleError, match="same key"):
        rules_to_data(rules)
