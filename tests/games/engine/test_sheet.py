"""Sheets that no game can produce. That legal ones pass is shown with the naive implementation."""

import pytest

from games.engine.errors import RuleError
from games.engine.presets import make_rules
from games.engine.sheet import (
    check_count_shape,
    check_counts,
    check_points,
    check_points_shape,
    check_totals,
    check_totals_shape,
)
from tests.games.engine.samples import house_rules

CLASSIC, FULL, MEDIUM2 = make_rules(), make_rules("full"), make_rules("medium2")
SOUND = {
    "red": [12, 12, 2, 0],
    "even": [12, 11, 1, 0],
    "tricks": [6, 6, 1, 0],
    "hearts": [6, 6, 1, 0],
    "faces": [6, 5, 1, 0],
    "sevens": [2, 2, 0, 0],
    "aces": [2, 2, 0, 0],
    "queens": [2, 2, 0, 0],
    "one_eyed": [2, 1, 0, 0],
    "king_of_spades": [0, 1, 0, 0],
    "last_trick": [1, 0, 0, 0],
}


def refusal(check, *arguments):
    try:
        check(*arguments)
    except RuleError as error:
        return error
    return None


def combined(rules, **changes):
    counts = {category.key: SOUND[category.key] for category in rules.categories} | changes
    return refusal(check_counts, rules, 4, len(rules.hands), counts)


@pytest.mark.parametrize("rules", [CLASSIC, FULL, MEDIUM2])
def test_the_sheet_that_the_other_cases_spoil_is_sound(rules):
    assert combined(rules) is None


@pytest.mark.parametrize(
    ("hand", "counts", "message"),
    [
        (2, {"hearts": [3, 3, 3, 3]}, "The hearts add up to 12; there are 13."),
        (1, {"tricks": [4, 4, 4, 4]}, "The tricks add up to 16; there are 13."),
        (5, {"last_trick": [0, 0, 0]}, "Nobody has the last trick; somebody must have taken it."),
        (5, {"last_trick": [1, 1, 0]}, "The last trick is counted 2 times; there is only one."),
        (
            4,
            {"king_of_spades": [1, 0, 0, 0, 0, 0, 0]},
            "The copies of the king of spades add up to 1; there are 2.",
        ),
    ],
)
def test_counts_add_up_to_the_deck(hand, counts, message):
    [(key, row)] = counts.items()
    error = refusal(check_counts, CLASSIC, len(row), hand, counts)
    assert error.as_data() == {
        "code": "wrong_sum",
        "message": message,
        "hand": hand,
        "category": key,
    }


@pytest.mark.parametrize(
    ("rules", "changes", "message"),
    [
        (
            CLASSIC,
            {"last_trick": [0, 0, 0, 1]},
            "Seat 4 took no tricks, so cannot have last trick (1).",
        ),
        (CLASSIC, {"queens": [2, 1, 0, 1]}, "Seat 4 took no tricks, so cannot have queens (1)."),
        (CLASSIC, {"hearts": [4, 4, 5, 0]}, "Seat 3 took one trick, which cannot hold hearts (5)."),
        (
            CLASSIC,
            {"hearts": [5, 4, 4, 0], "king_of_spades": [0, 0, 1, 0]},
            "Seat 3 took one trick, which cannot hold hearts (4) + king of spades (1).",
        ),
        (
            CLASSIC,
            {"hearts": [5, 4, 4, 0], "queens": [1, 1, 2, 0]},
            "Seat 3 took one trick, which cannot hold hearts (4) + queens (2).",
        ),
        (
            MEDIUM2,
            {"aces": [0, 0, 4, 0]},
            "Seat 3 took one trick, which cannot hold face cards (1) + aces (4).",
        ),
        (
            FULL,
            {"hearts": [5, 5, 3, 0]},
            "Seat 3 has hearts (3), so the count of red cards must be at least 3, not 2.",
        ),
        (
            FULL,
            {"faces": [3, 8, 1, 0]},
            "Seat 1 has queens (2) + one-eyed cards (2), "
            "so the count of face cards must be at least 4, not 3.",
        ),
    ],
)
def test_a_seats_counts_must_suit_each_other(rules, changes, message):
    error = combined(rules, **changes)
    assert error.message == message
    assert message.startswith(f"Seat {error.details['seat'] + 1} ")
    assert error.details["hand"] == len(rules.hands)


def test_the_queen_of_hearts_takes_the_room_of_one_card():
    assert combined(CLASSIC, hearts=[5, 4, 4, 0], queens=[2, 1, 1, 0]) is None


def test_the_first_and_last_tricks_are_two():
    one = [0, 0, 1, 0]
    counts = {"tricks": [6, 6, 1, 0], "spades": [7, 6, 0, 0], "first_trick": one, "last_trick": one}
    assert refusal(check_counts, house_rules(), 4, 2, counts).code == "does_not_fit"


@pytest.mark.parametrize(
    ("rules", "hand", "points", "code", "words"),
    [
        (CLASSIC, 2, [30, 30, 30, 30], "wrong_sum", "add up to 120; they should add up to 130."),
        (CLASSIC, 2, [0, 100, 100, 100], "wrong_sum", "add up to 300"),
        (CLASSIC, 3, [50, 30, 20, 0], "unreachable_score", "Seat 2 has 30 points"),
        (CLASSIC, 4, [50, 50, 0, 0], "unreachable_score", "Seat 1 has 50 points"),
        (CLASSIC, 6, [25, 335, 100, 100], "unreachable_score", "Seat 1 has 25 points"),
        (CLASSIC, 6, [80, 80, 80, 90, 90, 90], "does_not_fit", "worth 100 or more"),
        (FULL, 4, [130, 0, 0, 0], "bad_sweep", "Taking all the hearts is a sweep"),
        (FULL, 4, [100, 100, 50, 50], "bad_sweep", "gives each other player 100"),
        (FULL, 4, [0, 100, 100, 0], "wrong_sum", "No sweep accounts for the difference."),
        (FULL, 7, [100, 20, 0, 0], "unreachable_score", "Seat 1 has 100 points"),
        (FULL, 11, [0, 100, 100, 100], "wrong_sum", "they should add up to 75."),
        (MEDIUM2, 7, [200, 200, 200, 100], "wrong_sum", "they should add up to 695."),
    ],
)
def test_impossible_points(rules, hand, points, code, words):
    error = refusal(check_points, rules, len(points), hand, points)
    assert (error.code, error.details["hand"]) == (code, hand)
    assert words in error.message


@pytest.mark.parametrize(
    ("rules", "totals", "words"),
    [
        (CLASSIC, [280, 280, 280, 270], "The totals add up to 1110; they should add up to 1120."),
        (CLASSIC, [281, 279, 280, 280], "Seat 1 has a total of 281, which nobody can score"),
        (CLASSIC, [555, 15, 275, 275], "Seat 2 has a total of 15, which nobody can score"),
        (FULL, [630, 630, 630, 640], "No sweep accounts for the difference."),
    ],
)
def test_impossible_totals(rules, totals, words):
    assert words in refusal(check_totals, rules, 4, totals).message


@pytest.mark.parametrize(
    "number", [-1, 10**5000, True, 1.0, "1", None], ids=lambda n: type(n).__name__
)
def test_only_modest_whole_numbers_are_taken(number):
    row = [0, number, 0, 0]
    errors = [
        refusal(check_counts, CLASSIC, 4, 1, {"tricks": row}),
        refusal(check_points, CLASSIC, 4, 1, row),
        refusal(check_totals, CLASSIC, 4, row),
    ]
    assert [(error.code, error.details["seat"]) for error in errors] == [("bad_number", 1)] * 3


@pytest.mark.parametrize(
    ("hand", "counts", "code"),
    [
        (0, {"tricks": [13, 0, 0, 0]}, "no_such_hand"),
        (7, {"tricks": [13, 0, 0, 0]}, "no_such_hand"),
        (1, {}, "wrong_categories"),
        (1, ["tricks"], "wrong_categories"),
        (1, {"tricks": [13, 0, 0, 0], "hearts": [13, 0, 0, 0]}, "wrong_categories"),
        (1, {"tricks": [13, 0, 0]}, "wrong_length"),
        (1, {"tricks": 13}, "wrong_length"),
    ],
)
def test_misshapen_counts(hand, counts, code):
    assert refusal(check_count_shape, CLASSIC, 4, hand, counts).code == code


def test_shape_alone_lets_an_overruled_sheet_through():
    assert refusal(check_count_shape, CLASSIC, 4, 1, {"tricks": [1, 2, 3, 4]}) is None
    assert refusal(check_points_shape, CLASSIC, 4, 1, [1, 2, 3, 4]) is None
    assert refusal(check_totals_shape, 4, [1, 2, 3, 4]) is None
