import pytest

from games.engine.decks import deck_for
from games.engine.errors import RuleError
from games.engine.presets import make_rules
from games.engine.scoring import (
    items_in,
    plain_hand_total,
    plain_total,
    score_counts,
    score_revoke,
    value_in,
)


@pytest.mark.parametrize(
    ("preset", "dampened", "hands", "total"),
    [
        ("classic", False, 6, 1120),
        ("full", False, 12, 2520),
        ("full", True, 12, 1512),
        ("medium1", False, 11, 1260),
        ("medium1", True, 11, 1260),
        ("medium2", False, 7, 1390),
        ("short", False, 6, 695),
    ],
)
def test_totals_for_four(preset, dampened, hands, total):
    rules = make_rules(preset, dampened=dampened)
    assert (len(rules.hands), plain_total(rules, 4)) == (hands, total)


@pytest.mark.parametrize(
    ("scheme", "players", "packs", "cards_each", "combined"),
    [
        ("standard", 3, 1, 17, 600),
        ("standard", 4, 1, 13, 560),
        ("standard", 5, 1, 10, 530),
        ("standard", 6, 1, 8, 510),
        ("standard", 7, 2, 13, 865),
        ("standard", 8, 2, 13, 890),
        ("standard", 9, 2, 11, 870),
        ("standard", 10, 2, 10, 860),
        ("standard", 11, 3, 14, 1230),
        ("standard", 12, 3, 13, 1220),
        ("low-cards", 6, 1, 8, 500),
        ("low-cards", 7, 2, 14, 900),
        ("low-cards-double", 5, 2, 20, 960),
        ("low-cards-double", 6, 2, 16, 900),
        ("whole-suits", 3, 1, 13, 535),
        ("whole-suits", 6, 2, 13, 840),
        ("black-first", 3, 1, 17, 600),
        ("black-first", 5, 1, 10, 530),
        ("black-first", 6, 1, 8, 510),
        ("black-first", 7, 2, 14, 900),
    ],
)
def test_decks(scheme, players, packs, cards_each, combined):
    rules = make_rules(deck=scheme)
    deck = deck_for(rules, players)
    assert (deck.packs, deck.cards_each) == (packs, cards_each)
    assert plain_hand_total(rules, players, 6) == combined


@pytest.mark.parametrize(
    ("preset", "hand", "counts", "points"),
    [
        pytest.param("classic", 1, {"tricks": [13, 0, 0, 0]}, (130, 0, 0, 0), id="no sweeps"),
        pytest.param("full", 3, {"tricks": [13, 0, 0, 0]}, (0, 100, 100, 100), id="all tricks"),
        pytest.param("full", 3, {"tricks": [12, 1, 0, 0]}, (120, 10, 0, 0), id="one short"),
        pytest.param("full", 11, {"last_trick": [0, 1, 0]}, (0, 75, 0), id="last trick"),
        pytest.param("full", 10, {"king_of_spades": [1, 0, 0]}, (75, 0, 0), id="one king"),
        pytest.param("full", 10, {"king_of_spades": [2] + [0] * 7}, (0,) + (100,) * 7, id="two"),
    ],
)
def test_sweeps(preset, hand, counts, points):
    assert score_counts(make_rules(preset), len(points), hand, counts) == points


@pytest.mark.parametrize(
    ("dampened", "points"), [(False, (250, 230, 270, 305)), (True, (50, 46, 54, 61))]
)
def test_sweeps_stack_and_fall_to_different_players(dampened, points):
    counts = {
        "red": [10, 10, 4, 2],
        "tricks": [5, 4, 3, 1],
        "faces": [5, 4, 2, 1],
        "aces": [4, 0, 0, 0],
        "one_eyed": [0, 3, 0, 0],
        "last_trick": [0, 0, 0, 1],
    }
    assert score_counts(make_rules("medium2", dampened=dampened), 4, 7, counts) == points


def test_only_the_combined_hand_is_dampened():
    rules = make_rules(dampened=True)
    queens = rules.hand(3).categories[0]
    assert [value_in(rules, rules.hand(number), queens) for number in (3, 6)] == [25, 5]


def test_items_come_from_the_deck_in_use():
    rules = make_rules(deck="whole-suits")
    assert [items_in(each, deck_for(rules, 3)) for each in rules.categories] == [13, 13, 3, 1, 1]


def test_a_revoke_costs_the_whole_hand_and_is_no_sweep():
    assert score_revoke(make_rules("full"), 4, 4, offender=2) == (0, 0, 130, 0)


@pytest.mark.parametrize(
    ("call", "code"),
    [
        (lambda: make_rules("long"), "unknown_rules"),
        (lambda: make_rules(deck="tarot"), "unknown_deck"),
        (lambda: deck_for(make_rules(), 2), "bad_players"),
        (lambda: deck_for(make_rules(), 13), "bad_players"),
        (lambda: plain_hand_total(make_rules(), 4, 0), "no_such_hand"),
        (lambda: score_revoke(make_rules(), 4, 1, offender=4), "no_such_seat"),
    ],
)
def test_what_does_not_exist_is_refused(call, code):
    with pytest.raises(RuleError) as refused:
        call()
    assert refused.value.code == code
