from math import log
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rating_systems.elo import Elo
from games.rating_systems.fitting import COIN, candidates, fit, try_system
from games.rating_systems.replay import Replay
from games.rating_systems.salad import Salad
from games.rating_systems.skill import Pool, Skill
from games.rating_systems.systems import make_system
from salad_league.core.errors import Invalid

TABLES = st.lists(st.tuples(st.floats(1000, 2000), st.integers(-900, 900)), min_size=2, max_size=12)


def league(spread, games=600):
    """Players whose skill differs by `spread` points a game, under luck of 100."""
    rng = Random(2)
    skill = [rng.gauss(0, spread) for _ in range(24)]
    tables = (rng.sample(range(24), 4) for _ in range(games))
    return [{player: round(rng.gauss(skill[player], 100)) for player in seats} for seats in tables]


def test_elo_shares_k_over_the_opponents_and_halves_a_tie():
    changes = Replay(Elo(24)).learn({1: 0, 2: 50, 3: 50, 4: 90}).changes
    assert [change.after.rating for change in changes] == [1512, 1500, 1500, 1488]


def test_an_upset_in_elo_worked_by_hand():
    weak, strong = Elo().rate(Pool(), [Skill(1300, 0), Skill(1700, 0)], [10, 20]).changes
    assert weak.after.rating == pytest.approx(1300 + 16 * 10 / 11)
    assert strong.after.rating == pytest.approx(1700 - 16 * 10 / 11)


@given(TABLES)
def test_elo_only_moves_points_between_players(table):
    changes = Elo().rate(Pool(), [Skill(r, 0) for r, _ in table], [s for _, s in table]).changes
    steps = [change.after.rating - change.before.rating for change in changes]
    assert sum(steps) == pytest.approx(0, abs=1e-9)
    assert max(map(abs, steps)) <= 16


@given(TABLES, st.sampled_from([Salad(), Salad(4, False), Elo()]))
def test_seat_order_and_the_unit_of_score_change_nothing(table, system):
    skills, scores = [Skill(r, 400) for r, _ in table], [score for _, score in table]
    plain = system.rate(Pool(), skills, scores).changes
    turned = system.rate(Pool(), skills[::-1], [10 * s + 7 for s in scores[::-1]]).changes
    assert [c.after.rating for c in plain] == pytest.approx([c.after.rating for c in turned[::-1]])


def test_the_scale_multiplies_the_gap_and_the_uncertainty():
    assert Salad(2).newcomer == Skill(1410, 90**2)
    assert Salad(0.5, gap=False).newcomer == Skill(1500, 22.5**2)


def test_a_game_is_forecast_before_it_is_learned():
    game = {1: 0, 2: 10}
    assert try_system(Elo(), [game]).loss == pytest.approx(COIN)
    assert try_system(Elo(), [game] * 2, skip=1).loss == pytest.approx(log(1 + 10 ** (-16 / 400)))


def test_fitting_follows_how_much_skill_counts():
    lucky, skilful = league(0), league(150)
    assert (fit("salad", lucky).system.scale, fit("salad", skilful).system.scale) == (0.5, 4)
    assert fit("elo", lucky).system.k < 16 < fit("elo", skilful).system.k


def test_with_nothing_to_go_by_fitting_keeps_the_defaults():
    tied = [{1: 5, 2: 5, 3: 5}] * 3
    assert (fit("salad", tied).system, fit("elo", []).system) == (Salad(), Elo())
    assert len(set(candidates("salad"))) == 8


@pytest.mark.parametrize(
    ("name", "settings", "field"),
    [
        ("glicko", {}, "system"),
        ("elo", {"k": 0}, "k"),
        ("elo", {"gap": False}, "gap"),
        ("salad", {"k": 16}, "k"),
        ("salad", {"scale": 3}, "scale"),
    ],
)
def test_wrong_settings_are_refused(name, settings, field):
    with pytest.raises(Invalid) as refusal:
        make_system(name, **settings)
    assert refusal.value.details["field"] == field
