"""Every design is recounted here, the catalogue included."""

from collections.abc import Sequence
from itertools import combinations, product

import pytest

from tournaments.seating.designs.algebra import affine, doubled_planes, three_rings, transversal
from tournaments.seating.designs.cyclic import catalogue, catalogued
from tournaments.seating.designs.field import field_of
from tournaments.seating.schedule import Tables


def assert_flawless(design: list[Tables], mix: Sequence[int], rounds: int) -> None:
    assert len(design) == rounds
    for tables in design:
        assert sorted(sum(tables, ())) == list(range(sum(mix)))
        assert sorted(map(len, tables)) == sorted(mix)
    pairs = [frozenset(p) for tables in design for table in tables for p in combinations(table, 2)]
    assert len(set(pairs)) == len(pairs)


@pytest.mark.parametrize("order", [2, 3, 4, 7, 8, 9, 16, 25])
def test_a_field_obeys_the_laws(order: int) -> None:
    field = field_of(order)
    add, times = field.add, field.multiply

    assert sorted(field.powers) == list(range(1, order))
    for a, b, c in product(range(order), repeat=3):
        assert times(a, add(b, c)) == add(times(a, b), times(a, c))


@pytest.mark.parametrize(("players", "size"), sorted(catalogue()))
def test_the_catalogue(players: int, size: int) -> None:
    symmetry, base_rounds = catalogue()[players, size]

    design = catalogued(players, size)

    assert_flawless(design, [size] * (players // size), symmetry.order * len(base_rounds))


@pytest.mark.parametrize(
    ("players", "size"), [(9, 3), (27, 3), (16, 4), (64, 4), (25, 5), (49, 7), (64, 8)]
)
def test_in_an_affine_space_everyone_meets_once(players: int, size: int) -> None:
    assert_flawless(affine(players, size), [size] * (players // size), (players - 1) // (size - 1))


@pytest.mark.parametrize("players", [16, 28, 40, 52, 76, 88, 112, 148])
def test_on_three_rings_everyone_meets_once(players: int) -> None:
    assert_flawless(three_rings(players, 4), [4] * (players // 4), players // 3)


def test_doubled_planes() -> None:
    assert_flawless(doubled_planes(32, 4), [4] * 8, 10)


@pytest.mark.parametrize(
    "mix", [[4] * 5, [4] * 6 + [5] * 2, [4, 4, 3, 3, 3], [6] * 7, [8] * 5 + [7] * 4, [4] * 20]
)
def test_a_transversal_design_has_a_round_for_each_table(mix: list[int]) -> None:
    assert_flawless(transversal(mix, 50), mix, len(mix))


def test_a_design_declines_a_field_that_it_cannot_seat() -> None:
    assert affine(36, 6) == affine(20, 4) == three_rings(64, 4) == three_rings(28, 7) == []
    assert transversal([4] * 6, 5) == doubled_planes(32, 8) == catalogued(20, 4) == []
