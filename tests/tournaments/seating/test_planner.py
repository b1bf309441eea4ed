"""How good the plans are, on fields whose best is known."""

from collections.abc import Sequence

import pytest

from salad_league.core.errors import Invalid
from tests.tournaments.seating.counting import (
    byes_of,
    count_repeats,
    max_meetings,
    odd_turns,
    seat_turns,
    spread,
)
from tournaments.seating.planner import plan
from tournaments.seating.schedule import Seating


@pytest.mark.parametrize(
    ("players", "rounds"),
    [(16, 5), (20, 5), (22, 4), (23, 4), (24, 5), (100, 10), (400, 8), (2000, 2)],
)
def test_nobody_meets_twice(players: int, rounds: int) -> None:
    result = plan(range(players), rounds)

    assert len(result.rounds) == rounds
    assert count_repeats(result.rounds) == result.repeats == result.lower_bound == 0


@pytest.mark.parametrize(
    ("players", "rounds", "fewest", "most"),
    [(3, 50, 3675, 50), (8, 3, 12, 2), (8, 6, 60, 3), (12, 4, 18, 2), (18, 4, 12, 2)],
)
def test_forced_repeats_are_the_fewest_and_shared_out(
    players: int, rounds: int, fewest: int, most: int
) -> None:
    result = plan(range(players), rounds)

    assert count_repeats(result.rounds) == result.lower_bound == fewest
    assert max_meetings(result.rounds) == most


@pytest.mark.parametrize(("players", "rounds"), [(6, 3), (8, 4), (12, 3), (13, 4), (17, 4)])
def test_no_pair_is_together_in_every_round(players: int, rounds: int) -> None:
    assert max_meetings(plan(range(players), rounds).rounds) < rounds


@pytest.mark.parametrize(("players", "rounds"), [(30, 4), (41, 5), (50, 6)])
def test_odd_tables_go_round(players: int, rounds: int) -> None:
    result = plan(range(players), rounds)

    assert result.repeats == 0
    assert spread([odd_turns(player, result.rounds) for player in range(players)]) <= 1


def test_nobody_is_kept_at_the_odd_table_in_a_tight_field() -> None:
    # Any two tables of 5 must share a player here, but it need not always be the same one.
    result = plan(range(21), 4)

    assert result.repeats == 0
    assert max(odd_turns(player, result.rounds) for player in range(21)) == 2


def test_byes_go_round() -> None:
    result = plan(range(7), 7, sizes=(4,))

    assert [byes_of(player, result.rounds) for player in range(7)] == [3] * 7


def test_a_latecomer_is_not_greeted_with_a_bye() -> None:
    history = [Seating(((1, 2, 3, 4),))]

    byes = {plan(range(5), 1, sizes=(4,), history=history, seed=s).rounds[0].byes for s in range(9)}

    assert (0,) not in byes


def test_seats_make_up_for_those_already_had() -> None:
    history = [Seating(((1, 2, 3, 4),)), Seating(((1, 2, 4, 3),))]

    night = [*history, *plan([1, 2, 3, 4], 6, history=history).rounds]

    assert [seat_turns(player, night) for player in (1, 2, 3, 4)] == [[2, 2, 2, 2]] * 4


def test_the_seed_alone_decides_the_draw() -> None:
    draws = [plan(range(16), 3, seed=seed) for seed in range(5)]

    assert len({draw.rounds[0] for draw in draws}) == 5
    assert plan(range(16)[::-1], 3, seed=4) == draws[4]


@pytest.mark.parametrize(
    ("players", "rounds", "code"),
    [
        (range(8), 0, "bad_rounds"),
        (range(8), 51, "bad_rounds"),
        (range(2), 1, "too_few_players"),
        (range(2001), 1, "too_many_players"),
        ([1, 2, 3, 3], 1, "duplicate_player"),
    ],
)
def test_impossible_requests_are_refused(players: Sequence[int], rounds: int, code: str) -> None:
    with pytest.raises(Invalid) as refusal:
        plan(players, rounds)

    assert refusal.value.code == code
