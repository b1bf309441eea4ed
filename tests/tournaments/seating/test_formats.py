from itertools import permutations
from random import Random

import pytest

from salad_league.core.errors import Invalid
from tests.tournaments.seating.counting import byes_of, count_repeats, seat_turns, spread
from tournaments.seating.formats import progressive, seat_order, snake, swiss
from tournaments.seating.schedule import Seating, repeats
from tournaments.seating.wishes import Wishes, unmet

FINISHES = ((1, 2, 3, 4), (5, 6, 7, 8), (9, 10, 11, 12))


def groups(seating: Seating) -> list[list[int]]:
    return [sorted(table) for table in seating.tables]


def test_strict_swiss_cuts_the_ranking_whatever_the_repeats() -> None:
    seating = swiss(range(1, 14), reach=0, history=[Seating(FINISHES)])

    assert groups(seating) == [[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12, 13]]


def test_swiss_parts_a_pair_by_the_smallest_move() -> None:
    seating = swiss(range(12), history=[Seating(((0, 3, 50, 51),))])

    assert groups(seating) == [[0, 1, 2, 4], [3, 5, 6, 7], [8, 9, 10, 11]]


@pytest.mark.parametrize("reach", [1, 2, 5, 9])
@pytest.mark.parametrize("players", [24, 800])
def test_swiss_moves_nobody_beyond_the_reach(players: int, reach: int) -> None:
    played = [swiss(range(players))]
    for _ in range(3):
        played.append(swiss(range(players), reach=reach, history=played))

        for number, table in enumerate(played[-1].tables):
            assert all(4 * number - reach <= rank <= 4 * number + 3 + reach for rank in table)
    assert repeats(played) < repeats([played[0]] * 4)


def test_ten_swiss_rounds_have_no_repeat_and_narrow_tables() -> None:
    rng, totals = Random(0), [0.0] * 1000
    played: list[Seating] = []
    spreads = []
    for _ in range(10):
        ranking = sorted(range(1000), key=totals.__getitem__)
        played.append(swiss(ranking, history=played))
        spreads += [spread([ranking.index(p) for p in table]) for table in played[-1].tables]
        totals = [total + rng.gauss(0, 60) for total in totals]

    assert count_repeats(played) == 0
    assert sum(spreads) / len(spreads) < 3.5


def test_swiss_avoids_repeats_even_if_the_ranking_never_changes() -> None:
    played: list[Seating] = []
    for _ in range(6):
        played.append(swiss(range(1000), history=played))

    assert count_repeats(played) == 0


def test_the_others_close_ranks_around_a_fixed_player() -> None:
    seating = swiss(range(12), reach=0, wishes=Wishes({0: 2}))

    assert groups(seating) == [[1, 2, 3, 4], [5, 6, 7, 8], [0, 9, 10, 11]]


def test_byes_start_at_the_bottom_and_go_round() -> None:
    played: list[Seating] = []
    for _ in range(9):
        played.append(swiss(range(9), sizes=(4,), history=played))

    assert played[0].byes == (8,)
    assert [byes_of(player, played) for player in range(9)] == [1] * 9


def test_bad_requests_are_refused() -> None:
    with pytest.raises(Invalid, match="reach"):
        swiss(range(8), reach=-1)
    with pytest.raises(Invalid, match="twice"):
        snake([1, 2, 3, 3])


def test_a_snake_runs_along_the_tables_and_back() -> None:
    assert groups(snake(range(1, 13))) == [[1, 6, 7, 12], [2, 5, 8, 11], [3, 4, 9, 10]]


def test_a_larger_table_is_no_weaker_in_a_snake() -> None:
    assert [sum(table) / len(table) for table in snake(range(1, 14)).tables] == [7, 7, 7]


def test_a_snake_grants_wishes_with_the_nearest_seeds() -> None:
    wishes = Wishes({1: 1}, frozenset({frozenset((9, 10))}))

    seating = snake(range(1, 13), wishes=wishes)

    assert not unmet(seating.tables, wishes)
    assert spread([sum(table) for table in seating.tables]) <= 2


def test_winners_move_up_and_losers_down() -> None:
    seating = progressive(FINISHES, range(1, 13))

    assert groups(seating) == [[1, 2, 3, 5], [4, 6, 7, 9], [8, 10, 11, 12]]


def test_a_newcomer_starts_at_the_bottom_and_a_leaver_makes_room() -> None:
    seating = progressive(FINISHES, {*range(1, 14)} - {7})

    assert groups(seating) == [[1, 2, 3, 5], [4, 6, 8, 9], [10, 11, 12, 13]]


def test_a_player_returns_from_a_bye_to_their_old_table() -> None:
    history = [
        Seating(((0, 1, 2, 3), (4, 5, 6, 7), (8, 9, 10, 11)), (12,)),
        Seating(FINISHES, (0,)),
    ]

    assert 0 in progressive(FINISHES, range(13), sizes=(4,), history=history).tables[0]


@pytest.mark.parametrize("size", [3, 4, 5, 6])
def test_no_seat_order_repeats_fewer_seats(size: int) -> None:
    rng = Random(size)
    history = [Seating((tuple(rng.sample(range(size), size)),)) for _ in range(7)]

    def had_before(table: tuple[int, ...]) -> int:
        return sum(seat_turns(player, history)[seat] for seat, player in enumerate(table))

    (table,) = seat_order([range(size)], history, 0)

    assert sorted(table) == list(range(size))
    assert had_before(table) == min(map(had_before, permutations(range(size))))
