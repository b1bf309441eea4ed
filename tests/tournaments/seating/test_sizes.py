from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from salad_league.core.errors import Invalid
from tournaments.seating.sizes import DEFAULT_SIZES, check_sizes, mixes, table_sizes


@pytest.mark.parametrize(
    ("players", "sizes", "mix"),
    [
        (3, DEFAULT_SIZES, (3,)),
        (5, DEFAULT_SIZES, (5,)),
        (6, DEFAULT_SIZES, (3, 3)),
        (7, DEFAULT_SIZES, (4, 3)),
        (11, DEFAULT_SIZES, (4, 4, 3)),
        (15, DEFAULT_SIZES, (5, 5, 5)),
        (21, DEFAULT_SIZES, (4, 4, 4, 4, 5)),
        (23, DEFAULT_SIZES, (4, 4, 5, 5, 5)),
        (2000, DEFAULT_SIZES, (4,) * 500),
        (21, (4, 3), (4, 4, 4, 3, 3, 3)),
        (21, (5, 4), (5, 4, 4, 4, 4)),
        # No mix seats everyone.
        (7, (4,), (4,)),
        (5, (4, 3), (4,)),
        (11, (4, 5), (5, 5)),
    ],
)
def test_the_mix_for_a_field(players: int, sizes: tuple[int, ...], mix: tuple[int, ...]) -> None:
    assert table_sizes(players, sizes) == mix


@settings(derandomize=True, deadline=None)
@given(st.integers(8, 90), st.lists(st.integers(3, 8), min_size=1, max_size=3, unique=True))
def test_the_mix_is_the_best_of_all_mixes(players: int, sizes: list[int]) -> None:
    def merit(counts: tuple[int, ...]) -> tuple[int, int, tuple[int, ...]]:
        seated = sum(count * size for count, size in zip(counts, sizes, strict=True))
        last_size_used = max((place for place, count in enumerate(counts) if count), default=0)
        return seated if seated <= players else 0, -last_size_used, counts

    best = max(product(*(range(players // size + 1) for size in sizes)), key=merit)

    assert tuple(map(table_sizes(players, sizes).count, sizes)) == best


@pytest.mark.parametrize(("players", "sizes"), [(0, (4, 3)), (2, (4, 3)), (4, (6, 5))])
def test_too_small_a_field_is_told_what_it_lacks(players: int, sizes: tuple[int, ...]) -> None:
    with pytest.raises(Invalid, match=f"needs {min(sizes)} players.* has {players}") as refusal:
        table_sizes(players, sizes)

    assert refusal.value.code == "too_few_players"


@pytest.mark.parametrize("sizes", [[], None, 4, "4", [2], [9], [4, 4], [4.0], ["4"], [True], [[4]]])
def test_bad_sizes_are_refused(sizes: object) -> None:
    with pytest.raises(Invalid) as refusal:
        check_sizes(sizes)

    assert (refusal.value.code, refusal.value.details) == ("bad_sizes", {"field": "sizes"})


@settings(derandomize=True, deadline=None)
@given(
    st.integers(8, 60),
    st.lists(st.integers(3, 8), min_size=1, max_size=3, unique=True),
    st.integers(1, 12),
)
def test_a_small_room_seats_as_many_as_it_can(players: int, sizes: list[int], room: int) -> None:
    fitting = (c for c in product(range(room + 1), repeat=len(sizes)) if sum(c) <= room)
    seats = (sum(count * size for count, size in zip(c, sizes, strict=True)) for c in fitting)
    most = max(seated for seated in seats if seated <= players)

    choices = mixes(players, sizes, room)

    assert choices[0] == table_sizes(players, sizes, room)
    assert all(sum(mix) == most and len(mix) <= room and {*mix} <= {*sizes} for mix in choices)


def test_the_choice_of_mixes_is_short() -> None:
    assert mixes(9, DEFAULT_SIZES) == [(4, 5), (3, 3, 3)]
    assert len(set(mixes(1001, range(3, 9)))) == 6


def test_a_room_without_tables_is_refused() -> None:
    with pytest.raises(Invalid, match="no table"):
        mixes(8, DEFAULT_SIZES, 0)
