"""Gathers what the seating of a night should remember of the season's other nights."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import combinations

from tournaments.models import Place, Round, Tournament


def season_memory(
    tournament: Tournament,
) -> tuple[Mapping[frozenset[int], int], Mapping[int, int]]:
    """Counts how often each pair of entries has met, and each has sat at an odd table.

    A table is odd if it was not of the size that its own night preferred.
    """
    if tournament.season_id is None:
        return {}, {}
    places = Place.objects.filter(
        round__tournament__season=tournament.season_id,
        round__status__in=Round.ANNOUNCED,
        table__isnull=False,
    ).exclude(round__tournament=tournament)
    tables: dict[tuple[int, int], list[int]] = defaultdict(list)
    for night, table, player in places.values_list("round__tournament", "table", "entry__player"):
        tables[night, table].append(player)
    nights = Tournament.objects.filter(season=tournament.season_id)
    preferred = {night: sizes[0] for night, sizes in nights.values_list("pk", "table_sizes")}
    entry_of = dict(tournament.entries.values_list("player", "pk"))

    met: Counter[frozenset[int]] = Counter()
    odd: Counter[int] = Counter()
    for (night, _table), seated in tables.items():
        here = [entry_of[player] for player in seated if player in entry_of]
        met.update(map(frozenset, combinations(here, 2)))
        if len(seated) != preferred.get(night):
            odd.update(here)
    return dict(met), dict(odd)
