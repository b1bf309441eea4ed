"""Works out how many tables of which size seat a field."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import permutations

from salad_league.core.errors import Invalid
from salad_league.core.i18n import gettext as _

MIN_TABLE_SIZE = 3
MAX_TABLE_SIZE = 8
# Five comes before three because scores swing more widely at small tables.
DEFAULT_SIZES = (4, 5, 3)
_MAX_MIXES = 6


def check_sizes(sizes: object) -> None:
    """Refuses anything but a list of distinct table sizes. It may come straight from JSON."""
    if not isinstance(sizes, Sequence) or not sizes:
        raise Invalid("bad_sizes", _("List at least one table size."), field="sizes")
    if not all(
        isinstance(size, int) and MIN_TABLE_SIZE <= size <= MAX_TABLE_SIZE for size in sizes
    ):
        message = _("A table size is a whole number from %(smallest)d to %(largest)d.")
        limits = {"smallest": MIN_TABLE_SIZE, "largest": MAX_TABLE_SIZE}
        raise Invalid("bad_sizes", message % limits, field="sizes")
    if len(set(sizes)) < len(sizes):
        raise Invalid("bad_sizes", _("List each table size only once."), field="sizes")


def table_sizes(
    players: int, sizes: Sequence[int], most_tables: int | None = None
) -> tuple[int, ...]:
    """Returns the size of each table, preferred sizes first. Whoever is left over has a bye."""
    check_sizes(sizes)
    if most_tables is not None and most_tables < 1:
        raise Invalid("no_tables", _("The room has no table in use."))
    room = players if most_tables is None else most_tables
    for seated in range(min(players, room * max(sizes)), 0, -1):
        for allowed in range(1, len(sizes) + 1):
            if _fewest_tables(seated, frozenset(sizes[:allowed])) <= room:
                return _exact_mix(seated, sizes[:allowed], room)
    message = _("The smallest table needs %(needed)d players, and the field has %(players)d.")
    raise Invalid("too_few_players", message % {"needed": min(sizes), "players": players})


def mixes(
    players: int, sizes: Sequence[int], most_tables: int | None = None
) -> list[tuple[int, ...]]:
    """Offers a few mixes, the default first. None has more byes than the default."""
    found = [table_sizes(players, sizes, most_tables)]
    for favourites in permutations(sizes, 2):
        order = [*favourites, *(size for size in sizes if size not in favourites)]
        found.append(tuple(sorted(table_sizes(players, order, most_tables), key=sizes.index)))
    return list(dict.fromkeys(found))[:_MAX_MIXES]


def chosen_mix(
    players: int, sizes: Sequence[int], mix: Sequence[int] | None, most_tables: int | None
) -> tuple[int, ...]:
    """Returns `mix`, checked against the field and the room, or else the default."""
    if not mix:
        return table_sizes(players, sizes, most_tables)
    check_sizes(sizes)
    check_sizes(list(set(mix)))
    if sum(mix) > players:
        message = _("These tables need %(needed)d players, and the field has %(players)d.")
        raise Invalid("bad_mix", message % {"needed": sum(mix), "players": players}, field="mix")
    if most_tables is not None and len(mix) > most_tables:
        message = _("This mix needs %(needed)d tables, and the room has %(tables)d.")
        raise Invalid("bad_mix", message % {"needed": len(mix), "tables": most_tables}, field="mix")
    return tuple(mix)


def _exact_mix(players: int, sizes: Sequence[int], room: int) -> tuple[int, ...]:
    """Picks the mix without byes that fits and has most of the first size, then of the next."""
    mix: list[int] = []
    for place, size in enumerate(sizes):
        later = frozenset(sizes[place + 1 :])
        count = players // size
        while len(mix) + count + _fewest_tables(players - count * size, later) > room:
            count -= 1
        mix += [size] * count
        players -= count * size
    return tuple(mix)


@lru_cache(maxsize=4096)
def _fewest_tables(players: int, sizes: frozenset[int]) -> float:
    """Returns the fewest tables of these sizes that seat exactly that many, or infinity."""
    if not sizes:
        return float("inf") if players else 0
    largest = max(sizes)
    most = players // largest
    # Giving up more tables than this only brings the same remainders round again.
    return min(
        count + _fewest_tables(players - count * largest, sizes - {largest})
        for count in range(max(0, most - largest), most + 1)
    )
