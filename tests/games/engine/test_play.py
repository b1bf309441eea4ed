from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine.cards import cards_of, winning_place
from games.engine.errors import RuleError
from games.engine.play import deal, legal_cards, new_game, play, start_hand
from games.engine.presets import make_rules
from games.engine.selfplay import random_game
from games.engine.view import seat_view
from tests.games.engine.samples import examples, house_rules, seeds

RULES = make_rules()
NEW = new_game(RULES, 4, dealer=3)
# Each seat holds a suit, except that seats 0 and 1 have swapped their twos.
DEAL = [
    ("2D", *cards_of("3456789TJQKA", "C")),
    ("2C", *cards_of("3456789TJQKA", "D")),
    cards_of(suits="H"),
    cards_of(suits="S"),
]
DEALT = start_hand(NEW, DEAL)
LED = play(DEALT, 0, "AC")
OVER = random_game(RULES, 4, Random(1))


@pytest.mark.parametrize(
    ("trick", "place"),
    [("2C AC KC", 1), ("2C AS AH", 0), ("9D TD 2D", 1), ("KS KS 3S", 1), ("KS AS AS KS", 2)],
)
def test_the_highest_of_the_suit_led_wins_and_the_later_of_two_alike(trick, place):
    assert winning_place(trick.split()) == place


def test_only_the_seat_on_turn_has_legal_cards():
    assert [legal_cards(LED, seat) for seat in range(4)] == [(), ("2C",), (), ()]


def test_a_move_leaves_the_old_state_as_it_was():
    assert (DEALT.turn, DEALT.current.plays) == (0, ())
    assert (LED.turn, LED.current.plays) == (1, ("AC",))


@pytest.mark.parametrize(
    ("state", "seat", "card", "code"),
    [
        (NEW, 0, "AC", "not_dealt"),
        (LED, 2, "2H", "not_your_turn"),
        (LED, -3, "2C", "not_your_turn"),
        (LED, 1, "2c", "unknown_card"),
        (LED, 1, "3C", "card_not_held"),
        (LED, 1, "AD", "must_follow_suit"),
        (OVER, 0, "AC", "game_over"),
    ],
)
def test_illegal_moves(state, seat, card, code):
    with pytest.raises(RuleError) as refused:
        play(state, seat, card)
    assert refused.value.code == code


@pytest.mark.parametrize(
    ("state", "cards", "code"),
    [
        (LED, DEAL, "hand_unfinished"),
        (OVER, DEAL, "game_over"),
        (NEW, DEAL[:3], "bad_deal"),
        (NEW, [*DEAL[:3], DEAL[2]], "bad_deal"),
        (NEW, [*DEAL[:2], DEAL[2][1:], (*DEAL[3], "2H")], "bad_deal"),
    ],
)
def test_illegal_deals(state, cards, code):
    with pytest.raises(RuleError) as refused:
        start_hand(state, cards)
    assert refused.value.code == code


def test_the_deal_passes_left_and_the_dealers_left_leads():
    game = random_game(RULES, 4, Random(1), dealer=2)
    assert [hand.dealer for hand in game.hands] == [2, 3, 0, 1, 2, 3]
    assert [hand.tricks[0].leader for hand in game.hands] == [3, 0, 1, 2, 3, 0]


def test_the_random_source_alone_decides_a_game():
    assert random_game(RULES, 4, Random(1)) == OVER != random_game(RULES, 4, Random(2))


def test_the_first_trick_as_a_house_category():
    hand = random_game(house_rules(), 5, Random(1)).hands[1]
    assert hand.counts["first_trick"] == tuple(int(seat == hand.winners[0]) for seat in range(5))


@examples(40)
@given(players=st.integers(3, 12), plays=st.integers(0, 47), seed=seeds)
def test_a_view_is_the_same_however_the_unseen_cards_lie(players, plays, seed):
    rng = Random(seed)
    state = start_hand(new_game(RULES, players), deal(RULES, players, rng))
    for _ in range(plays):
        state = play(state, state.turn, rng.choice(legal_cards(state, state.turn)))
    hand, seat = state.current, rng.randrange(players)

    def hide(cards):
        return tuple(held if at == seat else ("??",) * len(held) for at, held in enumerate(cards))

    hidden = replace(state, hands=(replace(hand, deal=hide(hand.deal), held=hide(hand.held)),))
    view = seat_view(state, seat)
    assert seat_view(hidden, seat) == view
    assert (view.cards, view.legal) == (hand.held[seat], legal_cards(state, seat))


def test_the_view_of_a_finished_game():
    view = seat_view(OVER, 0)
    assert (view.finished, view.hand, view.turn, view.cards) == (True, 6, None, ())
    assert view.totals == OVER.totals


@pytest.mark.parametrize(
    ("state", "seat", "code"), [(NEW, 0, "not_dealt"), (LED, -1, "no_such_seat")]
)
def test_views_that_do_not_exist(state, seat, code):
    with pytest.raises(RuleError) as refused:
        seat_view(state, seat)
    assert refused.value.code == code
