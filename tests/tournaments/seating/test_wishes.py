"""Wishes, the room and the season, in the planner."""

import pytest

from salad_league.core.errors import Invalid
from tests.tournaments.seating.counting import byes_of, odd_turns, pairs_in
from tournaments.seating.planner import plan
from tournaments.seating.wishes import Wishes, unmet


def apart(*pairs: tuple[int, int]) -> frozenset[frozenset[int]]:
    return frozenset(map(frozenset, pairs))


def test_only_broken_wishes_of_seated_players_are_unmet() -> None:
    wishes = Wishes({1: 0, 2: 1, 3: 7, 99: 0}, apart((1, 2), (1, 4), (1, 99), (98, 99)))

    assert unmet([(1, 2, 3), (4, 5, 6)], wishes) == Wishes({2: 1, 3: 7}, apart((1, 2)))
    assert not unmet([], wishes)


@pytest.mark.parametrize(
    ("players", "rounds", "wishes"),
    [
        (28, 9, Wishes({3: 2})),
        (28, 8, Wishes({3: 2, 4: 0}, apart((1, 2), (7, 9)))),
        (32, 10, Wishes(apart=apart((0, 1), (2, 3), (4, 5)))),
        (20, 5, Wishes({0: 0, 1: 1, 2: 2}, apart((7, 12)))),
        (30, 4, Wishes({0: 6, 99: 1}, apart((1, 2), (1, 99)))),
    ],
)
def test_wishes_cost_no_repeat_where_there_is_room(
    players: int, rounds: int, wishes: Wishes
) -> None:
    night = plan(range(players), rounds, wishes=wishes)

    assert night.repeats == 0
    assert not any(unmet(seating.tables, wishes) for seating in night.rounds)


def test_a_wish_outranks_a_perfect_design_and_costs_it_one_swap() -> None:
    night = plan(range(28), 9, wishes=Wishes(apart=apart((1, 2))))

    assert all({1, 2} not in pairs_in(seating) for seating in night.rounds)
    assert night.repeats <= 6


def test_the_repeats_of_players_fixed_together_count_in_the_bound() -> None:
    wishes = Wishes({player: player // 2 for player in range(10)})

    night = plan(range(200), 4, wishes=wishes)

    assert not any(unmet(seating.tables, wishes) for seating in night.rounds)
    assert night.repeats == night.lower_bound == 5 * 6


def test_of_too_many_fixed_to_a_table_as_many_as_fit_have_it() -> None:
    wishes = Wishes({**dict.fromkeys(range(6), 1), 6: 9, 7: -1})

    (seating,) = plan(range(12), 1, wishes=wishes).rounds

    assert set(seating.tables[1]) <= set(range(6))
    assert len(unmet(seating.tables, wishes).fixed) == 4


def test_a_wish_made_during_the_night_changes_the_plan() -> None:
    first, *rest = plan(range(24), 4).rounds
    a, b, *_ = rest[0].tables[0]
    wishes = Wishes({a: 5}, apart((a, b)))

    again = plan(range(24), 3, history=[first], start=rest, wishes=wishes)

    assert again.repeats == 0
    assert not any(unmet(seating.tables, wishes) for seating in again.rounds)


def test_a_chosen_mix_is_used() -> None:
    night = plan(range(21), 3, mix=(4, 4, 4, 3, 3, 3))

    assert {tuple(map(len, seating.tables)) for seating in night.rounds} == {(4, 4, 4, 3, 3, 3)}


@pytest.mark.parametrize(
    ("mix", "most_tables", "code"),
    [((5, 5, 5), None, "bad_mix"), ((4, 4, 4), 2, "bad_mix"), ((10, 2), None, "bad_sizes")],
)
def test_a_mix_that_cannot_be_seated_is_refused(
    mix: tuple[int, ...], most_tables: int | None, code: str
) -> None:
    with pytest.raises(Invalid) as refusal:
        plan(range(12), 1, mix=mix, most_tables=most_tables)

    assert refusal.value.code == code


def test_in_a_small_room_byes_go_round() -> None:
    night = plan(range(20), 4, most_tables=3).rounds

    assert [byes_of(player, night) for player in range(20)] == [1] * 20


@pytest.mark.parametrize(("players", "rounds"), [(16, 2), (24, 2), (40, 4)])
def test_last_weeks_opponents_are_avoided(players: int, rounds: int) -> None:
    last_week = set().union(*map(pairs_in, plan(range(players), rounds).rounds))

    night = plan(range(players), rounds, met_before=dict.fromkeys(last_week, 1))

    assert night.repeats == 0
    assert not any(pairs_in(seating) & last_week for seating in night.rounds)


def test_the_night_comes_before_the_season() -> None:
    assert plan(range(16), 5, met_before={frozenset((0, 1)): 10**6}).repeats == 0


def test_odd_tables_spare_those_who_have_had_them_this_season() -> None:
    night = plan(range(41), 3, odd_before=dict.fromkeys(range(20), 2)).rounds

    assert [odd_turns(player, night) for player in range(20)] == [0] * 20
    assert max(odd_turns(player, night) for player in range(41)) == 1
