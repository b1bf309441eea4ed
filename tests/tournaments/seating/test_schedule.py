import pytest

from tournaments.seating.schedule import Seating, repeats


@pytest.mark.parametrize(("meetings", "expected"), [(0, 0), (1, 0), (2, 1), (3, 3), (4, 6)])
def test_each_further_meeting_of_a_pair_counts_for_more(meetings: int, expected: int) -> None:
    rounds = [Seating(((1, 2, 10 + round_),)) for round_ in range(meetings)]

    assert repeats(rounds) == expected


def test_a_pair_is_the_same_in_any_seats() -> None:
    assert repeats([Seating(((1, 2, 3),)), Seating(((4, 2, 1),))]) == 1


def test_sitting_out_together_is_no_meeting() -> None:
    assert repeats([Seating(((1, 2, 3),), (7, 8)), Seating(((4, 5, 6),), (7, 8))]) == 0
