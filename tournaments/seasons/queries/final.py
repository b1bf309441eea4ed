"""Finds who plays in a season's final, and who is next in line."""

from collections import Counter

from tournaments.common.queries.entries import entries_of
from tournaments.models import CardCut, Tournament
from tournaments.ranking.cuts import card_height
from tournaments.rounds.queries.cuts import SEEDING, Seed
from tournaments.seasons.queries.table import SeasonTable


def seeds_of(final: Tournament, table: SeasonTable) -> list[Seed]:
    """Lists the final's entries in the table's order. In a shared rank the higher card is first."""
    ranks = {row.player: row.line.rank for row in reversed(table.ranked)}
    sharing = Counter(ranks.values())
    cuts = CardCut.objects.filter(entry__tournament=final, round_number=SEEDING)
    cards = dict(cuts.values_list("entry", "card"))
    seeds = []
    for entry in entries_of(final):
        rank = ranks.get(entry.player)
        seeds.append(Seed(entry, rank, cards.get(entry.pk) if sharing[rank] > 1 else None))
    return sorted(seeds, key=_order)


def follows_table(final: Tournament, table: SeasonTable, seeds: list[Seed]) -> bool:
    """Tells whether seeding it again would leave everyone where they are."""
    entered = {seed.player for seed in seeds}
    here = [seed for seed in seeds if not seed.is_away]
    reserves = [seed.entry.position for seed in here if not seed.plays]
    return (
        all(row.player in entered for row in table.contenders)
        and [seed for seed in here if seed.plays] == here[: final.capacity]
        and reserves == sorted(reserves)
    )


def _order(seed: Seed) -> tuple[bool, int, int, int]:
    high = card_height(seed.card) if seed.card else (0, 0)
    return seed.rank is None, seed.rank or 0, -high[0], -high[1]
