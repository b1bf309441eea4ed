from dataclasses import replace
from random import Random

import pytest

from games.bots import review, search
from games.bots.review import Mistake, judge_play, review_game
from games.engine.errors import RuleError
from games.engine.presets import make_rules
from games.engine.selfplay import random_game
from games.engine.view import seat_view
from tests.games.bots.tables import after, small_game

ONE_HAND = replace(make_rules(), key="house", hands=make_rules().hands[-1:])


def test_a_blunder_is_named_with_the_better_card_and_its_cost():
    state = small_game("king_of_spades", "5S 2C", "KS 9C", "AS 4S")
    game = after(state, ["5S", "KS", "AS", "4S", "2C", "9C"])
    assert review_game(game, 2) == (Mistake(1, 1, "AS", "4S", 75, 0),)
    assert review_game(game, 1) == ()


def test_a_play_is_judged_by_what_was_seen_and_not_by_how_it_turned_out():
    mine, unlucky, lucky = "2S AS 3C", ("KS 4C 5C", "3S 4S 6C"), ("KS 3S 4S", "4C 5C 6C")
    verdicts = [
        judge_play(seat_view(small_game("king_of_spades", mine, *others), 0), "AS")
        for others in (unlucky, lucky)
    ]
    assert verdicts[0] is not None
    assert verdicts[0] == verdicts[1]


@pytest.mark.parametrize("seed", range(8))
def test_a_difference_that_is_only_noise_is_not_named(seed):
    # Clubs and diamonds mirror each other, so the two leads are worth the same.
    state = small_game("king_of_spades", "5C 5D", "2C 9D", "9C 2D", "KS 2S")
    assert judge_play(seat_view(state, 0), "5C", seed) is None


def test_a_review_is_short_ordered_and_repeatable():
    game = random_game(ONE_HAND, 4, Random(2))
    found = review_game(game, 0, seed=7, most=2)
    assert len(found) == 2
    assert found[0].cost >= found[1].cost
    assert found == review_game(game, 0, seed=7)[:2]
    for mistake in found:
        trick = game.hands[mistake.hand - 1].tricks[mistake.trick - 1]
        assert trick.cards[-trick.leader % 4] == mistake.played
        assert mistake.better in game.hands[0].deal[0]


def test_a_long_game_gets_no_more_work_than_the_limit(monkeypatch):
    cards, play_out = [], search.play_out

    def counted(position, deals, *rest):
        cards.append(position.cards_left * deals.shape[-1])
        return play_out(position, deals, *rest)

    monkeypatch.setattr(search, "play_out", counted)
    monkeypatch.setattr(review, "MAX_PLAYS", 4)
    review_game(random_game(make_rules(), 4, Random(0)), 0)
    assert 0 < sum(cards) <= 2 * 4 * search.CARDS_A_MOVE


@pytest.mark.parametrize(("seat", "code"), [(0, "game_unfinished"), (3, "no_such_seat")])
def test_refusals(seat, code):
    with pytest.raises(RuleError) as refusal:
        review_game(small_game("tricks", "2C 3C", "4C 5C", "6C 7C"), seat)
    assert refusal.value.code == code
