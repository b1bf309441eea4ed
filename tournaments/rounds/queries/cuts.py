"""Finds who has earned a place in a knockout round or the final."""

from dataclasses import dataclass, replace

from django.db.models import QuerySet

from games.engine.cards import Card
from salad_league.clubs.models import Player
from tournaments.common.queries.entries import present
from tournaments.common.queries.rounds import rounds_of, totals_by_table
from tournaments.models import CardCut, Entry, Format, Round, Tournament
from tournaments.ranking.cuts import Cut, levels_of, qualify
from tournaments.seating.sizes import DEFAULT_SIZES, table_sizes
from tournaments.standings.queries import standings_of

SEEDING = 0  # the `round_number` of the cards that are cut before a final begins


def card_cuts(tournament: Tournament) -> QuerySet[CardCut]:
    cuts = CardCut.objects.filter(entry__tournament=tournament)
    return cuts.select_related("entry__player").order_by("round_number", "pk")


def last_knockout(tournament: Tournament) -> Round | None:
    """Returns the latest round announced, if the next one's players come out of it."""
    last = rounds_of(tournament, drafts=False).last()
    return last if last and last.format == Format.KNOCKOUT else None


def next_cut(tournament: Tournament, size: int) -> Cut:
    """Picks entries, by primary key: the best at each knockout table, or else the top `size`."""
    number = rounds_of(tournament, drafts=False).count() + 1
    cards = dict(card_cuts(tournament).filter(round_number=number).values_list("entry", "card"))
    here = set(present(tournament))
    entry_of = dict(tournament.entries.values_list("player", "pk"))
    ranks = {entry_of[row.player.pk]: row.standing.rank for row in standings_of(tournament)}
    if (knockout := last_knockout(tournament)) is None:
        return qualify(levels_of(ranks), size, present=here, cards=cards)
    whole = Cut()
    for totals in totals_by_table(knockout):
        whole += qualify(levels_of(totals), knockout.advance or 1, present=here, cards=cards)
    return replace(whole, through=tuple(sorted(whole.through, key=ranks.__getitem__)))


def cut_mix(tournament: Tournament, players: int, *, final: bool) -> tuple[int, ...]:
    """Sizes a cut's tables. It has no byes, so the usual sizes serve where its own do not fit."""
    sizes = list(dict.fromkeys([*tournament.table_sizes, *DEFAULT_SIZES]))
    return (players,) if final else table_sizes(players, sizes)


@dataclass(frozen=True)
class Seed:
    entry: Entry
    rank: int | None  # in the season's table
    card: Card | None  # that they cut, if they share that rank

    @property
    def player(self) -> Player:
        return self.entry.player

    @property
    def plays(self) -> bool:
        return self.entry.status in Entry.HOLDING_A_PLACE

    @property
    def is_away(self) -> bool:
        return self.entry.status == Entry.Status.WITHDRAWN
