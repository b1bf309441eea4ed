"""How many tables of which size seat a field."""

from collections.abc import Sequence

from salad_league.core.errors import Invalid
from salad_league.core.i18n import gettext as _

SMALLEST_TABLE = 3
LARGEST_TABLE = 8
# Five comes before three because scores swing more widely at small tables.
DEFAULT_SIZES = (4, 5, 3)


def check_sizes(sizes: object) -> None:
    """Refuse anything but a list of distinct table sizes. It may come straight from JSON."""
    if not isinstance(sizes, Sequence) or not sizes:
        raise Invalid("bad_sizes", _("List at least one table size."), field="sizes")
    if not all(isinstance(size, int) and SMALLEST_TABLE <= size <= LARGEST_TABLE for size in sizes):
        message = _("A table size is a whole number from %(smallest)d to %(largest)d.")
        limits = {"smallest": SMALLEST_TABLE, "largest": LARGEST_TABLE}
        raise Invalid("bad_sizes", message % limits, field="sizes")
    if len(set(sizes)) < len(sizes):
        raise Invalid("bad_sizes", _("List each table size only once."), field="sizes")


def table_sizes(players: int, sizes: Sequence[int]) -> tuple[int, ...]:
    """The size of each table, preferred sizes first. Whoever is left over has a bye."""
    check_sizes(sizes)
    for seated in range(players, 0, -1):
        for allowed in range(1, len(sizes) + 1):
            if mix := _exact_mix(seated, sizes[:allowed]):
                return mix
    message = _("The smallest table needs %(needed)d players, and the field has %(players)d.")
    raise Invalid("too_few_players", message % {"needed": min(sizes), "players": players})


def _exact_mix(players: int, sizes: Sequence[int]) -> tuple[int, ...] | None:
    """The mix without byes that has the most tables of the first size, then of the next."""
    if not sizes:
        return None if players else ()
    first = sizes[0]
    most = players // first
    # Giving up more tables than this only brings the same remainders round again.
    fewest = max(0, most - LARGEST_TABLE)
    for count in range(most, fewest - 1, -1):
        rest = _exact_mix(players - count * first, sizes[1:])
        if rest is not None:
            return (first,) * count + rest
    return None
