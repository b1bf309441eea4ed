"""Whatever the rules, a sheet that play produced is never refused."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine.presets import DECK_NAMES, PRESET_NAMES, make_rules
from games.engine.rules import TABLE_SIZES
from games.engine.schemes import plans_of
from games.engine.selfplay import random_game
from games.engine.sheet import check_counts, check_points, check_totals
from tests.games.engine.samples import examples, seeds


def own_sizes(deck):
    """The sizes at which no other case already plays this deck."""
    pairs = zip(plans_of(deck), plans_of("standard"), strict=True)
    return [plan.players for plan, standard in pairs if plan != standard] or TABLE_SIZES


@pytest.mark.parametrize("deck", DECK_NAMES)
@pytest.mark.parametrize("preset", PRESET_NAMES)
@examples(2)
@given(dampened=st.booleans(), seed=seeds)
def test_games_on_every_preset_and_deck_pass_as_counts_points_and_totals(
    preset, deck, dampened, seed
):
    rules = make_rules(preset, deck, dampened)
    for players in own_sizes(deck):
        game = random_game(rules, players, Random(seed))
        assert game.finished
        for hand in game.hands:
            check_counts(rules, players, hand.number, hand.counts)
            check_points(rules, players, hand.number, hand.points)
        check_totals(rules, players, game.totals)
