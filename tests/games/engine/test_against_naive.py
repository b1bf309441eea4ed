"""The engine against a second implementation, which shares no code or tables with it."""

from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine.decks import deck_for
from games.engine.play import deal, legal_cards, new_game, play, start_hand
from games.engine.presets import make_rules
from games.engine.scoring import score_counts
from games.engine.sheet import check_counts, check_points, check_totals
from tests.games.engine import naive
from tests.games.engine.samples import examples, seeds, stacked_deal

SIZES = range(3, 13)


def play_hand_with_both(state, cards, leader, rng):
    """Play a hand at random, comparing the legal cards at every turn."""
    state, held, tricks = start_hand(state, cards), [list(each) for each in cards], []
    while held[0]:
        table = []
        for step in range(state.players):
            seat = (leader + step) % state.players
            allowed = sorted(naive.legal(held[seat], table))
            assert sorted(legal_cards(state, seat)) == allowed
            card = rng.choice(allowed)
            held[seat].remove(card)
            table.append(card)
            state = play(state, seat, card)
        leader = naive.winner(leader, table)
        tricks.append((leader, table))
    return state, tricks


def any_tricks(cards, players, rng):
    """Tricks of any cards won by anybody: more than play allows, with the extremes favoured."""
    order = rng.choice([lambda card: 0, lambda card: card[0], lambda card: card[1]])
    cards = sorted(rng.sample(cards, len(cards)), key=order)
    takers = rng.sample(range(players), rng.choice([1, 2, 3, players]))
    return [(rng.choice(takers), cards[at : at + players]) for at in range(0, len(cards), players)]


@pytest.mark.parametrize("scheme", naive.SCHEMES)
def test_decks_agree(scheme):
    for players in SIZES:
        cards = deck_for(make_rules(deck=scheme), players).cards
        assert sorted(cards) == sorted(naive.deck(scheme, players))


@pytest.mark.parametrize("preset", naive.VALUES)
@examples(12)
@given(
    scheme=st.sampled_from(naive.SCHEMES),
    players=st.sampled_from(SIZES),
    dampened=st.booleans(),
    seed=seeds,
)
def test_whole_games_agree_and_pass_the_sheet_checks(preset, scheme, players, dampened, seed):
    rules, rng = make_rules(preset, scheme, dampened), Random(seed)
    dealer = rng.randrange(players)
    state, rows = new_game(rules, players, dealer), []
    for number, keys in enumerate(naive.hands(preset), 1):
        skewed = rng.random() < 0.5
        cards = stacked_deal(rules, players, rng, 4) if skewed else deal(rules, players, rng)
        state, tricks = play_hand_with_both(state, cards, (dealer + number) % players, rng)
        hand, counts = state.hands[-1], naive.counts(keys, tricks)
        rows.append(naive.points(preset, dampened, counts))
        assert list(hand.winners) == [seat for seat, _ in tricks]
        assert {key: list(row) for key, row in hand.counts.items()} == counts
        assert list(hand.points) == rows[-1]
        check_counts(rules, players, number, hand.counts)
        check_points(rules, players, number, hand.points)
    assert state.finished
    assert list(state.totals) == [sum(column) for column in zip(*rows, strict=True)]
    check_totals(rules, players, state.totals)


@pytest.mark.parametrize("scheme", naive.SCHEMES)
@pytest.mark.parametrize("preset", naive.VALUES)
def test_every_table_scores_alike_and_passes_the_sheet_checks(preset, scheme):
    rng, most_sweeps = Random(f"{preset} {scheme}"), 0
    for players, dampened, _ in product(SIZES, (False, True), range(2)):
        rules, rows = make_rules(preset, scheme, dampened), []
        for number, keys in enumerate(naive.hands(preset), 1):
            counts = naive.counts(keys, any_tricks(naive.deck(scheme, players), players, rng))
            rows.append(score_counts(rules, players, number, counts))
            assert list(rows[-1]) == naive.points(preset, dampened, counts)
            check_counts(rules, players, number, counts)
            check_points(rules, players, number, rows[-1])
            sweeps = sum(naive.is_sweep(preset, row) for row in counts.values())
            most_sweeps = max(most_sweeps, sweeps)
        check_totals(rules, players, [sum(column) for column in zip(*rows, strict=True)])
    # The sample means something only if it reaches sweeps, and stacks them where it can.
    assert most_sweeps >= {"classic": 0, "medium1": 1, "short": 1, "medium2": 5, "full": 9}[preset]
