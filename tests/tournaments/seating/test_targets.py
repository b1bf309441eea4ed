"""Fields too tight for search alone."""

import pytest

from tests.tournaments.seating.counting import max_meetings, seat_turns, spread
from tournaments.seating.planner import plan
from tournaments.seating.schedule import meetings

PROVEN_MOST = (16, 24, 28, 32, 36, 40, 48, 52, 60, 64, 72, 76, 84, 88, 96, 100)


@pytest.mark.parametrize(
    ("players", "rounds"),
    [
        *((players, (players - 1) // 3) for players in PROVEN_MOST),
        *((20, 5), (44, 13), (56, 17), (68, 21), (80, 23), (92, 27), (28, 7), (60, 16)),
    ],
)
def test_no_repeat_at_tables_of_four(players: int, rounds: int) -> None:
    night = plan(range(players), rounds, seed=players).rounds

    assert (len(night), max(meetings(night).values())) == (rounds, 1)
    assert all(spread(seat_turns(player, night)) <= 1 for player in range(players))


@pytest.mark.parametrize(
    ("players", "rounds", "sizes"),
    [
        *((players, 5, (4, 5)) for players in (21, 22, 23)),
        *((30, 7, (4, 5)), (33, 8, (4, 5)), (39, 9, (4, 5))),
        *((players, 5, (4, 3)) for players in (17, 18, 19)),
        *((27, 9, (4, 3)), (26, 8, (4, 3))),
        *((15, 7, (3,)), (25, 6, (5,)), (42, 7, (6,)), (49, 8, (7,)), (63, 9, (8, 7))),
    ],
)
def test_no_repeat_at_other_tables(players: int, rounds: int, sizes: tuple[int, ...]) -> None:
    assert max_meetings(plan(range(players), rounds, sizes=sizes).rounds) == 1


def test_past_a_perfect_design_everyone_meets_twice_at_new_tables() -> None:
    night = plan(range(28), 18)

    assert (night.repeats, max_meetings(night.rounds)) == (night.lower_bound, 2)
    assert len({frozenset(map(frozenset, seating.tables)) for seating in night.rounds}) == 18


def test_each_seed_draws_a_design_anew() -> None:
    firsts = [plan(range(28), 9, seed=seed).rounds[0] for seed in range(-2, 3)]

    assert len({frozenset(map(frozenset, seating.tables)) for seating in firsts}) == 5
