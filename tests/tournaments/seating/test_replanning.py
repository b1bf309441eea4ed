"""A night as it is really run: play the first round of a plan, then plan again."""

import pytest

from tests.tournaments.seating.counting import count_repeats
from tournaments.seating.planner import plan
from tournaments.seating.schedule import Seating
from tournaments.seating.search.order import cleanest_first


@pytest.mark.parametrize(
    ("players", "rounds"), [(16, 5), (20, 5), (30, 4), (8, 6), (28, 9), (23, 5)]
)
def test_a_night_ends_as_well_as_it_was_planned(players: int, rounds: int) -> None:
    first = plan(range(players), rounds)
    played, rest = [first.rounds[0]], first.rounds[1:]

    while rest:
        again = plan(range(players), len(rest), history=played, start=rest, seed=len(rest))
        assert again.repeats == first.repeats
        played.append(again.rounds[0])
        rest = again.rounds[1:]

    assert count_repeats(played) == first.lower_bound


def test_a_printed_plan_stands_unless_there_is_a_better_one() -> None:
    printed = plan(range(24), 4).rounds

    assert plan(range(24), 3, history=printed[:1], start=printed[1:], seed=1).rounds == printed[1:]


def test_a_poor_start_is_improved() -> None:
    same_every_round = plan(range(16), 1).rounds * 3

    assert plan(range(16), 3, start=same_every_round).repeats == 0


@pytest.mark.parametrize("rounds", [2, 5])
def test_a_night_may_be_shortened_or_lengthened(rounds: int) -> None:
    result = plan(range(24), rounds, start=plan(range(24), 3).rounds)

    assert (len(result.rounds), result.repeats) == (rounds, 0)


def test_a_start_at_other_table_sizes_is_dropped() -> None:
    result = plan(range(12), 1, sizes=(3,), start=plan(range(12), 1).rounds)

    assert [len(table) for table in result.rounds[0].tables] == [3, 3, 3, 3]


def test_a_start_that_gives_a_bye_out_of_turn_is_dropped() -> None:
    played = Seating(((1, 2, 3, 4),), byes=(0,))

    result = plan(range(5), 1, sizes=(4,), history=[played], start=[played])

    assert result.rounds[0].byes != (0,)


def test_repeats_are_put_off() -> None:
    played = Seating(((1, 2, 3), (4, 5, 6), (7, 8, 9)))
    clean = Seating(((1, 4, 7), (2, 5, 8), (3, 6, 9)))

    assert cleanest_first([played, clean], history=[played]) == [clean, played]


def test_repeats_are_not_put_off_at_the_cost_of_a_bye_out_of_turn() -> None:
    played = Seating(((1, 2, 3), (4, 5, 6)), byes=(0,))
    stale = Seating(((1, 2, 3), (4, 5, 0)), byes=(6,))
    fresher_but_out_of_turn = Seating(((1, 4, 6), (2, 3, 5)), byes=(0,))
    rounds = [stale, fresher_but_out_of_turn]

    assert cleanest_first(rounds, history=[played]) == rounds


def test_any_first_round_can_begin_a_design() -> None:
    typed_in = Seating(tuple(tuple(range(first, first + 4)) for first in range(0, 28, 4)))

    assert plan(range(28), 8, history=[typed_in]).repeats == 0


@pytest.mark.parametrize("present", [range(1, 28), range(1, 29)], ids=["leaver", "substitute"])
def test_a_design_survives_a_small_change_of_roster(present: range) -> None:
    night = plan(range(28), 9).rounds

    assert plan(present, 6, sizes=(4, 3), history=night[:3], start=night[3:]).repeats == 0
