from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tournaments.ranking.standings import rank
from tournaments.ranking.tally import Kind, PlayedRound, place_points

A, B, C, D, E, F, G = range(7)
FIRST = PlayedRound([{A: 100, B: 200, C: 300, D: 520}, {E: 300, F: 400, G: 500}])


def by_player(rounds, **options):
    return {row.player: row for row in rank(rounds, **options)}


@pytest.mark.parametrize(
    ("totals", "points"),
    [
        ([1, 2, 3], [12, 6, 0]),
        ([1, 2, 3, 4], [12, 8, 4, 0]),
        ([1, 2, 3, 4, 5], [12, 9, 6, 3, 0]),
        ([1, 1, 3, 4], [10, 10, 4, 0]),
        ([5, 5, 5], [6, 6, 6]),
    ],
)
def test_place_points(totals, points):
    assert [place_points(total, totals) for total in totals] == points


def test_tables_of_different_sizes_are_compared_against_par():
    assert [(row.player, row.against_par) for row in rank([FIRST])] == [
        (A, -180), (E, -100), (B, -80), (F, 0), (C, 20), (G, 100), (D, 240),
    ]  # fmt: skip


@pytest.mark.parametrize(("charge", "cost"), [(None, 170), (0, 0), (50, 50)])
def test_a_missed_round_is_charged_and_is_no_game(charge, cost):
    late = 9
    row = by_player([FIRST, PlayedRound([{late: 10, A: 20, B: 30}])], charge=charge)[late]
    assert (row.against_par, row.games, row.total, row.place_points) == (cost - 10, 1, 10, 12)
    assert row.rounds[0].kind == Kind.MISSED


@pytest.mark.parametrize(("kind", "points"), [(Kind.BYE, 6), (Kind.VOID, 6), (Kind.PLAYING, 0)])
def test_a_round_without_a_result_counts_as_par(kind, points):
    row = by_player([FIRST, PlayedRound([{B: 1, C: 2, D: 6}], {A: kind})])[A]
    assert (row.against_par, row.place_points, row.wins) == (-180, 12 + points, 1)
    assert row.playing == (kind == Kind.PLAYING)


def test_someone_who_played_no_game_is_not_ranked():
    assert set(by_player([PlayedRound([{A: 1, B: 2, C: 3}], {D: Kind.BYE})])) == {A, B, C}


def test_raw_totals_never_take_an_absence_for_a_perfect_game():
    rounds = [PlayedRound([{A: 100, B: 200, C: 300}]), PlayedRound([{B: 100, C: 200, D: 300}])]
    rows = by_player(rounds, measures=["total"])
    assert (rows[A].total, rows[A].charged_total) == (100, 400)
    assert rows[B].rank == 1


def test_a_penalty_is_added_against_par():
    row = by_player([FIRST], penalties={A: 90})[A]
    assert (row.against_par, row.rank, row.total) == (-90, 2, 100)


def test_ties_are_broken_in_order_and_then_shared():
    played = PlayedRound([{A: 90, B: 90, C: 120}, {D: 80, E: 90, F: 130}])
    rows = [(row.player, row.rank, row.tied, row.tie_break) for row in rank([played])]
    assert rows[:4] == [
        (D, 1, False, None), (A, 2, True, None), (B, 2, True, None), (E, 4, True, "place_points"),
    ]  # fmt: skip
    assert by_player([played])[B].wins == 1


@given(st.lists(st.lists(st.integers(0, 900), min_size=3, max_size=8), min_size=1, max_size=5))
def test_a_round_hands_out_par_and_six_place_points_a_head(tables):
    numbered = [{10 * t + s: total for s, total in enumerate(row)} for t, row in enumerate(tables)]
    rows = rank([PlayedRound(numbered)])
    assert sum(row.against_par for row in rows) == Fraction(0)
    assert sum(row.place_points for row in rows) == 6 * len(rows)
    keys = [(row.against_par, -row.place_points, -row.wins) for row in rows]
    assert [row.rank for row in rows] == [1 + sum(k < key for k in keys) for key in keys]


def test_missing_a_round_whose_games_were_all_void_is_still_charged():
    rounds = [
        PlayedRound([{1: 100, 2: 200, 3: 600}]),
        PlayedRound([], {1: Kind.VOID}),
    ]
    absent = next(row for row in rank(rounds) if row.player == 3).rounds[1]
    assert (absent.against_par, absent.total) == (300, 600)
