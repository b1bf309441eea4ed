from random import Random
from statistics import correlation, fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rating_systems.replay import Replay
from games.rating_systems.salad import Salad
from games.rating_systems.skill import Pool, Skill


def test_a_first_game_worked_by_hand():
    # The spread is 100, so the winner performs 200 above a table of 1455.
    changes = dict(enumerate(Replay().learn({1: 100, 2: 200, 3: 300}).changes, 1))
    gain, recentring = 45**2 / (45**2 + 200**2), 0.01 * 45 / 100
    assert changes[1].performance == pytest.approx(1655)
    assert changes[1].after.rating == pytest.approx(1455 + 200 * gain + recentring)
    assert changes[3].after.rating == pytest.approx(1455 - 200 * gain + recentring)
    assert changes[2].after.variance == pytest.approx(45**2 * (1 - gain * 2 / 3) + 1.4**2)


@given(st.lists(st.tuples(st.floats(1000, 2000), st.integers(-900, 900)), min_size=3, max_size=12))
def test_a_win_never_costs_points(table):
    scores = [score for _, score in table]
    changes = Salad().rate(Pool(), [Skill(rating, 900) for rating, _ in table], scores).changes
    for score, change in zip(scores, changes, strict=True):
        assert change.after.variance > 0
        assert score > min(scores) or change.after.rating >= change.before.rating


def test_chances_add_up_and_doubt_draws_them_together():
    strong, weak, chance = Skill(1700, 0), Skill(1300, 0), Salad().chance
    assert chance(strong, weak) == pytest.approx(10 / 11)
    assert chance(strong, weak) + chance(weak, strong) == pytest.approx(1)
    assert 0.5 < chance(Skill(1700, 40000), weak) < chance(strong, weak)


def test_ratings_find_skill_under_luck_and_stay_centred():
    rng, replay = Random(1), Replay()
    skill = {player: rng.gauss(0, 40) for player in range(30)}
    for _ in range(3000):
        table = rng.sample(sorted(skill), 4)
        replay.learn({player: round(rng.gauss(280 - skill[player], 120)) for player in table})
    ratings = [replay.skills[player].rating for player in skill]
    assert correlation(ratings, list(skill.values())) > 0.9
    assert fmean(ratings) == pytest.approx(1500, abs=15)
