from random import Random

import pytest
from hypothesis import given

from games.bots.levels import LEVELS, choose_card
from games.bots.matches import bot_games
from games.bots.position import position_of
from games.engine.errors import RuleError
from games.engine.presets import make_rules
from games.engine.records import replay, to_record
from games.engine.view import seat_view
from tests.games.bots.tables import after, positions, small_game
from tests.games.engine.samples import examples, house_rules, seeds


def choice(level, state, seed=0):
    return choose_card(level, seat_view(state, state.turn), Random(seed))


@examples(50)
@given(positions(), seeds)
def test_every_level_plays_a_legal_card_and_repeats_it_for_a_seed(state, seed):
    for level in LEVELS:
        card = choice(level, state, seed)
        assert card in seat_view(state, state.turn).legal
        assert card == choice(level, state, seed)


@pytest.mark.parametrize("level", ["medium", "strong"])
@pytest.mark.parametrize(
    ("category", "held", "played", "card"),
    [
        ("king_of_spades", ("5C 2S 3S", "KS AD 2H", "9C 4S 3H"), "5C", "KS"),
        ("king_of_spades", ("AS 2C 3C", "KS 2S 4C", "4S 5C 6C"), "AS", "KS"),
        ("king_of_spades", ("5S 2C 3C", "KS 9C 4C", "AS 4S 6C"), "5S KS", "4S"),
        ("last_trick", ("5C 6C", "7C 8C", "AC 2C"), "5C 7C", "AC"),
    ],
    ids=["throws the king", "drops it under the ace", "ducks it", "keeps a low card for the end"],
)
def test_plain_good_plays(level, category, held, played, card):
    assert choice(level, after(small_game(category, *held), played.split())) == card


def test_strong_takes_a_trick_to_complete_a_sweep():
    state = small_game("hearts", "AH 9H 2H", "3H 4H 2C", "5H 3C 4C")
    state = after(state, ["AH", "3H", "5H"])
    assert (choice("medium", state), choice("strong", state)) == ("2H", "9H")


def test_cards_in_a_run_are_one_choice_unless_they_count_differently():
    state = small_game("queens", "2C 3C 5C JC QC", "4C 2D 3D 4D 5D", "2H 3H 4H 5H QH")
    position = position_of(seat_view(state, 0))
    assert [position.layout.cards[place] for place in position.choices()] == ["QC", "JC", "3C"]


def test_medium_beats_random():
    games = list(bot_games(make_rules(), ["medium", "random", "random", "random"], 20, 0))
    medium, *others = (sum(game.totals[seat] for game in games) for seat in range(4))
    assert medium < min(others) * 0.7


def test_a_game_under_house_rules_replays():
    (game,) = bot_games(house_rules(), LEVELS, 1, 0)
    assert game.finished
    assert replay(to_record(game)) == game


@pytest.mark.parametrize(
    ("level", "seat", "code"), [("wizard", 0, "unknown_bot"), ("strong", 1, "not_your_turn")]
)
def test_refusals(level, seat, code):
    with pytest.raises(RuleError) as refusal:
        choose_card(
            level, seat_view(small_game("tricks", "2C 3C", "4C 5C", "6C 7C"), seat), Random()
        )
    assert refusal.value.code == code
