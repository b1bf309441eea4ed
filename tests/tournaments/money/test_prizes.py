"""The arithmetic of the cash box, and amounts as they are typed and shown."""

from itertools import pairwise

import pytest
from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st

from tournaments.money.amounts import as_money, read_cents
from tournaments.money.prizes import PLACE, Terms, split

HALL = Terms(house_cut=4000, booby=500, payouts=[50, 30, 20], round_to=100)
FIELD = list(range(1, 45))


@pytest.mark.parametrize(
    ("taken", "ranks", "house", "places", "booby", "remainder"),
    [
        pytest.param(22000, FIELD, 4000, [8700, 5200, 3500], {43: 500}, 100, id="44 pay $5"),
        pytest.param(22000, [1, 2, 2, 4], 4000, [8700, 4300, 4300], {3: 500}, 200, id="second"),
        pytest.param(
            22000, [1, 2, 3, 3, 5], 4000, [8700, 5200, 1700, 1700], {4: 500}, 200, id="straddling"
        ),
        pytest.param(
            22000, [1, 2, 3, 4, 4], 4000, [8700, 5200, 3500], {3: 200, 4: 200}, 200, id="last"
        ),
        pytest.param(22000, [1, 1], 4000, [7000, 7000], {0: 200, 1: 200}, 3600, id="all level"),
        pytest.param(22000, [1, 2], 4000, [8700, 5200], {1: 500}, 3600, id="too few players"),
        pytest.param(22000, [], 4000, [], {}, 18000, id="before play"),
        pytest.param(4350, [1, 2, 3], 4000, [], {2: 300}, 50, id="short of the booby prize"),
        pytest.param(1500, [1, 2, 3], 1500, [], {}, 0, id="short of the house"),
    ],
)
def test_the_split(taken, ranks, house, places, booby, remainder):
    found = split(taken, HALL, dict(enumerate(ranks)))
    assert [(p.player, p.amount) for p in found.prizes if p.kind == PLACE] == [*enumerate(places)]
    assert {p.player: p.amount for p in found.prizes if p.kind != PLACE} == booby
    assert (found.house, found.remainder) == (house, remainder)


@given(
    taken=st.integers(0, 100_000),
    house_cut=st.integers(0, 10_000),
    booby=st.integers(0, 2000),
    cuts=st.sets(st.integers(1, 99), max_size=6),
    round_to=st.sampled_from([1, 5, 25, 100, 500]),
    scores=st.lists(st.integers(0, 8), max_size=12),
)
def test_the_house_the_prizes_and_the_remainder_are_what_was_taken(
    taken, house_cut, booby, cuts, round_to, scores
):
    edges = [0, *sorted(cuts), 100]
    payouts = [high - low for low, high in pairwise(edges)]
    ranks = {who: 1 + sum(other < own for other in scores) for who, own in enumerate(scores)}
    found = split(taken, Terms(house_cut, booby, payouts, round_to), ranks)
    assert found.house + sum(prize.amount for prize in found.prizes) + found.remainder == taken
    assert (found.house, found.remainder >= 0) == (min(house_cut, taken), True)
    assert all(prize.amount > 0 and prize.amount % round_to == 0 for prize in found.prizes)
    won = {who: sum(p.amount for p in found.prizes if p.player == who) for who in ranks}
    assert len({(ranks[who], won[who]) for who in ranks}) == len(set(ranks.values()))
    if len(scores) >= len(payouts):  # only rounding is left
        assert found.remainder <= 2 * len(scores) * round_to


@pytest.mark.parametrize("typed", ["5", "5.00", "$5", "5,00", " 5,0 $", "$ 5", "5\xa0€"])
def test_five_dollars(typed):
    assert read_cents(typed) == 500


def test_cents_are_exact():
    assert [read_cents(typed) for typed in ("19.99", ".5", "0,07")] == [1999, 50, 7]


@pytest.mark.parametrize("typed", ["-5", "1,000", "5.005", "5 50", "five", "1e3", "NaN", "$"])
def test_a_doubtful_amount_is_not_guessed(typed):
    assert read_cents(typed) is None


def test_amounts_are_shown_in_the_readers_language():
    assert [as_money(500, "CAD"), as_money(-550, "GBP")] == ["$5", "−£5.50"]
    with translation.override("fr-ca"):
        assert as_money(550, "CAD") == "5,50\xa0$"
