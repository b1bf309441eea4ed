from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from tournaments.ranking.records import Played, game_records
from tournaments.ranking.seasons import Finish, Method, Scoring, race, score, season_table


def finish(points=0, par=0, rank=2, games=3):
    return Finish(rank, games, Fraction(points), Fraction(par))


def ranks(lines):
    return [(line.player, line.rank) for line in lines]


def test_only_the_best_nights_count_and_the_later_of_two_alike_is_dropped():
    nights = [{1: finish(8)}, {1: finish(20)}, {2: finish(27)}, {1: finish(8)}]
    scoring = Scoring(best_nights=2)
    first, second = season_table(nights, scoring)
    assert (first.player, first.points, second.points) == (1, 28, 27)
    assert [cell and cell.dropped for cell in first.cells] == [False, False, None, True]
    assert race(first, scoring) == [8, 28, 28, 28]
    assert race(second, scoring) == [None, None, 27, 27]


def test_an_average_is_by_games_and_needs_enough_of_them():
    nights = [
        {1: finish(par=-30), 2: finish(par=-100, games=2), 3: finish(par=10)},
        {1: finish(par=20, games=1), 3: finish(par=-30)},
    ]
    lines = season_table(nights, Scoring(Method.AVERAGE, best_nights=1, qualifying_games=4))
    assert ranks(lines) == [(3, 1), (1, 2), (2, None)]
    assert [line.average for line in lines] == [Fraction(-10, 3), Fraction(-5, 2), -50]
    assert not any(cell.dropped for line in lines for cell in line.played)


def test_those_who_share_a_position_share_its_points():
    night = {player: finish(rank=rank) for player, rank in enumerate([1, 2, 2, 2, 5])}
    lines = season_table([night], Scoring(Method.POSITIONS, position_points=(10, 6, 4)))
    assert [line.points for line in lines] == [10, *[Fraction(10, 3)] * 3, 0]


def test_thirds_add_up_exactly_and_each_tie_names_what_parted_it():
    third = Fraction(1, 3)
    nights = [
        {1: finish(third, 5), 2: finish(1, -9), 3: finish(1, 5, rank=1), 4: finish(1, 5)},
        {1: finish(third), 2: finish(), 3: finish(), 4: finish()},
        {1: finish(third), 2: finish(), 3: finish(), 4: finish(), 5: finish()},
    ]
    lines = season_table(nights, Scoring())
    assert ranks(lines) == [(2, 1), (3, 2), (1, 3), (4, 3), (5, 5)]
    assert [line.tie_break for line in lines] == ["average", "nights_won", None, None, None]
    assert [line.tied for line in lines] == [True, True, True, True, False]


finishes = st.builds(finish, st.integers(0, 3), st.integers(-2, 2), st.integers(1, 3))
seasons = st.lists(st.dictionaries(st.integers(1, 6), finishes), max_size=5)


@given(seasons, st.sampled_from(Method), st.integers(1, 4))
def test_a_better_score_is_a_better_rank_and_the_race_ends_at_the_table(nights, method, best):
    scoring = Scoring(method, best)
    lines, sign = season_table(nights, scoring), 1 if method == Method.AVERAGE else -1
    assert {line.player for line in lines} == {player for night in nights for player in night}
    for line in lines:
        mine = sign * score(line, scoring)
        ahead = sum(sign * score(other, scoring) < mine for other in lines)
        level = sum(sign * score(other, scoring) == mine for other in lines)
        assert ahead < line.rank <= ahead + level
        assert line.rank == 1 + sum(other.rank < line.rank for other in lines)
        assert line.tied == (level > 1)
        assert race(line, scoring)[-1] == score(line, scoring)


def test_records_compare_tables_of_different_sizes_by_par_and_leave_out_stand_ins():
    records = game_records(
        [
            Played(1, [100, 500, 600], {0: 1, 1: 2, 2: 3}),
            Played(2, [40, 280, 400, 400], {0: 1, 1: 2, 2: 3, 3: 4}),
            Played(3, [0, 320, 400, 400], {1: 1, 2: 3, 3: 4}),
            Played(4, [40, 40, 520, 520], {0: 1, 1: 2, 2: 3, 3: 4}),
        ]
    )
    found = {key: [(r.figure, r.holders) for r in group] for key, group in records.items()}
    assert found["best_game"] == [(-300, [(1, 1)])]
    assert found["lowest_total"] == [(100, [(1, 1)]), (40, [(1, 2), (1, 4), (2, 4)])]
    assert found["most_wins"] == [(3, [(1, None)])]
    assert found["winning_run"] == [(2, [(1, None)])]
    assert found["most_games"] == [(4, [(1, None), (3, None)])]
