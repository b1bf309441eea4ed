"""What holds for any roster and any history, however short the search."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations, combinations_with_replacement, permutations
from typing import Any

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.tournaments.seating.counting import byes_of, count_repeats, seat_turns, spread
from tournaments.seating import repair
from tournaments.seating.formats import progressive, snake, swiss
from tournaments.seating.planner import plan
from tournaments.seating.schedule import Plan, Seating, added_repeats
from tournaments.seating.search import tabu
from tournaments.seating.search.bounds import next_round_bound
from tournaments.seating.sizes import mixes, table_sizes
from tournaments.seating.wishes import Wishes, unmet

examples = settings(derandomize=True, deadline=None, max_examples=40)
IDS = range(100, 240, 7)


@pytest.fixture(autouse=True, scope="module")
def short_search() -> Iterator[None]:
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tabu, "_SEPARATING_BUDGET", 20_000)
        patch.setattr(tabu, "_EVENING_BUDGET", 10_000)
        patch.setattr(repair, "_WALK_BUDGET", 5_000)
        yield


@dataclass(frozen=True)
class Night:
    players: list[int]
    rounds: int
    sizes: list[int]
    history: list[Seating]
    seed: int

    def plan(self, start: tuple[Seating, ...] = ()) -> Plan:
        return plan(
            self.players,
            self.rounds,
            sizes=self.sizes,
            history=self.history,
            start=start,
            seed=self.seed,
        )


def cut(players: list[int], sizes: list[int]) -> Seating:
    queue = iter(players)
    mix = table_sizes(len(players), sizes)
    return Seating(tuple(tuple(next(queue) for _ in range(size)) for size in mix), tuple(queue))


@st.composite
def nights(draw: st.DrawFn, most_players: int = len(IDS), most_rounds: int = 6) -> Night:
    """Anyone may have come or gone between rounds, and sat anywhere."""
    a_size = st.integers(3, min(8, most_players))
    sizes = draw(st.lists(a_size, min_size=1, max_size=3, unique=True))

    def roster(most: int) -> list[int]:
        return draw(st.permutations(IDS[: most_players + 2]))[: draw(st.integers(min(sizes), most))]

    history = [cut(roster(most_players + 2), sizes) for _ in range(draw(st.integers(0, 4)))]
    rounds = draw(st.integers(1, most_rounds))
    return Night(roster(most_players), rounds, sizes, history, draw(st.integers()))


@examples
@given(nights())
def test_everyone_present_has_one_seat_or_a_bye(night: Night) -> None:
    result = night.plan()

    assert len(result.rounds) == night.rounds
    for seating in result.rounds:
        assert sorted(sum(seating.tables, seating.byes)) == sorted(night.players)
        assert tuple(map(len, seating.tables)) == table_sizes(len(night.players), night.sizes)


@examples
@given(nights())
def test_nobody_sits_out_while_someone_with_fewer_byes_plays(night: Night) -> None:
    played = list(night.history)

    for seating in night.plan().rounds:
        fewest = min(byes_of(player, played) for table in seating.tables for player in table)
        assert all(byes_of(player, played) <= fewest for player in seating.byes)
        played.append(seating)


@examples
@given(nights())
def test_the_figures_are_true(night: Night) -> None:
    result = night.plan()

    assert result.repeats == count_repeats([*night.history, *result.rounds])
    assert count_repeats(night.history) <= result.lower_bound <= result.repeats


@examples
@given(nights(most_players=6, most_rounds=2))
def test_no_plan_at_all_beats_the_lower_bound(night: Night) -> None:
    seatings = (cut(list(order), night.sizes) for order in permutations(night.players))
    distinct = {frozenset(map(frozenset, seating.tables)): seating for seating in seatings}
    every_plan = combinations_with_replacement(distinct.values(), night.rounds)

    fewest = min(count_repeats([*night.history, *rounds]) for rounds in every_plan)

    assert night.plan().lower_bound <= fewest
    mix = table_sizes(len(night.players), night.sizes)
    fewest_next = min(added_repeats(seating.tables, night.history) for seating in distinct.values())
    assert next_round_bound(night.players, mix, night.history) <= fewest_next


@examples
@given(nights())
def test_the_same_request_gives_the_same_plan(night: Night) -> None:
    assert night.plan() == night.plan()


@examples
@given(nights())
def test_a_start_that_fits_is_never_made_worse(night: Night) -> None:
    earlier = replace(night, seed=night.seed + 1).plan()

    assert night.plan(start=earlier.rounds).repeats <= earlier.repeats


@examples
@given(nights())
def test_a_start_for_another_roster_is_used_only_if_it_helps(night: Night) -> None:
    before_one_left = replace(night, players=[*night.players, 1]).plan()

    with_start, without = night.plan(start=before_one_left.rounds), night.plan()

    assert with_start == without or with_start.repeats < without.repeats


@examples
@given(size=st.integers(3, 8), players=st.integers(8, 30), rounds=st.integers(1, 12))
def test_at_equal_tables_turns_in_each_seat_differ_by_one_at_most(
    size: int, players: int, rounds: int
) -> None:
    result = plan(range(players), rounds, sizes=(size,))

    assert all(spread(seat_turns(player, result.rounds)) <= 1 for player in range(players))


def in_every_format(night: Night, **room: Any) -> list[Seating]:
    room |= {"sizes": night.sizes, "history": night.history, "seed": night.seed}
    planned = plan(night.players, night.rounds, **room)
    assert planned.lower_bound <= planned.repeats
    return [
        planned.rounds[0],
        *(swiss(night.players, reach=reach, **room) for reach in (None, 0, 3)),
        snake(night.players, **room),
        progressive(night.history[-1].tables if night.history else (), night.players, **room),
    ]


any_wishes = st.builds(
    Wishes,
    st.dictionaries(st.sampled_from(IDS), st.integers(-1, 6)),
    st.frozensets(st.frozensets(st.sampled_from(IDS), min_size=2, max_size=2)),
)


@examples
@given(nights(), any_wishes, st.none() | st.integers(1, 5), st.data())
def test_every_format_seats_any_room_whatever_is_wished(
    night: Night, wishes: Wishes, most_tables: int | None, data: st.DataObject
) -> None:
    mix = data.draw(st.sampled_from(mixes(len(night.players), night.sizes, most_tables)))
    bound = next_round_bound(night.players, mix, night.history)

    for seating in in_every_format(night, wishes=wishes, mix=mix, most_tables=most_tables):
        assert sorted(sum(seating.tables, seating.byes)) == sorted(night.players)
        assert sorted(map(len, seating.tables)) == sorted(mix)
        fewest = min(byes_of(player, night.history) for player in seating.seated())
        assert all(byes_of(player, night.history) <= fewest for player in seating.byes)
        added = count_repeats([*night.history, seating]) - count_repeats(night.history)
        assert bound <= added_repeats(seating.tables, night.history) == added

        broken = unmet(seating.tables, wishes)
        for number, table in enumerate(seating.tables):
            assert all(wishes.fixed.get(p, number) == number or p in broken.fixed for p in table)
            assert wishes.apart.intersection(map(frozenset, combinations(table, 2))) <= broken.apart


@examples
@given(nights(), st.data())
def test_a_few_wishes_that_can_be_met_are(night: Night, data: st.DataObject) -> None:
    witness = cut(data.draw(st.permutations(night.players)), night.sizes)
    night = replace(night, players=list(witness.seated()))
    at = {player: number for number, table in enumerate(witness.tables) for player in table}
    a_player = st.sampled_from(night.players)
    pairs = data.draw(st.lists(st.tuples(a_player, a_player), max_size=4))
    wishes = Wishes(
        {player: at[player] for player in data.draw(st.lists(a_player, max_size=4))},
        frozenset(frozenset((a, b)) for a, b in pairs if at[a] != at[b]),
    )

    for seating in in_every_format(night, wishes=wishes):
        assert not unmet(seating.tables, wishes)
