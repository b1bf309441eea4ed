"""A season's final: the qualifiers hold its places, and the rest of the table waits in order.

So when the desk withdraws someone, the waiting list brings in the next of its own accord.
"""

from collections.abc import Mapping
from datetime import datetime
from itertools import groupby
from random import SystemRandom

from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from games.engine.cards import PACK, Card, is_card
from salad_league.accounts.models import User
from salad_league.clubs.models import Player
from salad_league.clubs.services import audit
from salad_league.core.errors import Conflict, Invalid
from tournaments.models import CardCut, Entry, Season, Tournament
from tournaments.queries.entries import entry_of
from tournaments.queries.seasons import final_of, league_nights
from tournaments.queries.seasons_final import SEEDING, Seed, seeds_of
from tournaments.queries.seasons_table import SeasonTable, live_table
from tournaments.seating.sizes import DEFAULT_SIZES, SMALLEST_TABLE
from tournaments.services import entries, tournaments
from tournaments.services.guards import lock_unfinished, save_new_version
from tournaments.services.seasons import lock_open
from tournaments.services.seasons_nights import join_season

MOST_AT_ONE_TABLE = 6


@transaction.atomic
def create_final(
    season: Season, players: int, starts_at: datetime, *, rounds: int = 1, by: User | None
) -> Tournament:
    if final_of(lock_open(season)):
        raise Conflict("has_final", _("This season already has a final."))
    ranked = len(live_table(season).ranked)
    if ranked < SMALLEST_TABLE:
        raise Conflict("no_table", _("Too few players are ranked yet to seed a final."))
    if not SMALLEST_TABLE <= players <= ranked:
        message = _("Give a number from %(least)d to %(most)d, which is how many are ranked.")
        limits = {"least": SMALLEST_TABLE, "most": ranked}
        raise Invalid("invalid", message % limits, field="players")
    one_table = [players] if players <= MOST_AT_ONE_TABLE else []
    final = tournaments.create_tournament(
        season.club,
        _("%(season)s, final") % {"season": season},
        season.ruleset.rules,
        by=by,
        starts_at=starts_at,
        venue=league_nights(season).values_list("venue", flat=True).last(),
        registration=Tournament.Registration.CLOSED,
        capacity=players,
        planned_rounds=rounds,
        table_sizes=list(dict.fromkeys([*one_table, *DEFAULT_SIZES])),
    )
    join_season(final, season, by=by).is_season_final = True
    final.save(update_fields=["is_season_final"])
    return seed_final(season, by=by)


@transaction.atomic
def seed_final(season: Season, *, by: User | None) -> Tournament:
    """From the table as it now stands. Those who are away stay away, and cards stay as cut."""
    final, table = _lock_final(season), live_table(season)
    last = final.entries.aggregate(last=Max("position", default=0))["last"]
    entered = set(final.entries.values_list("player", flat=True))
    newcomers = [row.player for row in table.ranked if row.player.pk not in entered]
    Entry.objects.bulk_create(
        Entry(tournament=final, player=player, status=Entry.Status.WAITING, position=position)
        for position, player in enumerate(newcomers, last + 1)
    )
    _cut_by_chance(final, seeds_of(final, table), by)
    _line_up(final, table, last + len(newcomers))
    save_new_version(final)
    audit.record(season.club, by, "season.final_seeded", season)
    return final


@transaction.atomic
def mark_away(season: Season, player: Player, *, away: bool, by: User | None) -> Tournament:
    """The next in the table moves up, and moves down again if they can play after all."""
    final = _lock_final(season)
    if (entry := entry_of(final, player)) is None:
        message = _("%(name)s is not in line for the final.") % {"name": player}
        raise Invalid("not_seeded", message, field="player")
    if away:
        return entries.withdraw(entry, by=by).tournament
    if entry.status == Entry.Status.WITHDRAWN:
        entry.status = Entry.Status.WAITING
        entry.save(update_fields=["status"])
    return seed_final(season, by=by)


@transaction.atomic
def record_cards(season: Season, cards: Mapping[Player, Card], *, by: User | None) -> Tournament:
    """What players who share a rank cut from a real pack, in place of the cards of chance."""
    seeds = [seed for seed in seeds_of(_lock_final(season), live_table(season)) if seed.card]
    if not cards or not cards.keys() <= {seed.player for seed in seeds}:
        raise Invalid("bad_cards", _("Only those who share a rank cut a card."), field="cards")
    if not all(map(is_card, cards.values())):
        raise Invalid("bad_cards", _("A card is a rank and a suit, such as KS."), field="cards")
    if len({(seed.rank, cards.get(seed.player, seed.card)) for seed in seeds}) < len(seeds):
        raise Invalid("bad_cards", _("Two players cannot cut the same card."), field="cards")
    for seed in seeds:
        if seed.player in cards:
            seed.entry.card_cuts.filter(round_number=SEEDING).update(card=cards[seed.player])
    _log_cards(seeds[0].entry.tournament, cards, by, by_chance=False)
    return seed_final(season, by=by)


def _lock_final(season: Season) -> Tournament:
    if (final := final_of(lock_open(season))) is None:
        raise Conflict("no_final", _("This season has no final yet."))
    if lock_unfinished(final).status != Tournament.Status.OPEN:
        raise Conflict("already_playing", _("The final has begun, so its seeding stands."))
    return final


def _cut_by_chance(final: Tournament, seeds: list[Seed], by: User | None) -> None:
    """For every shared rank, since any of them may come to the cut as others drop out."""
    for rank, group in groupby(seeds, key=lambda seed: seed.rank):
        level = list(group)
        if rank is None or len(level) == 1:
            continue
        left = [card for card in PACK if card not in {seed.card for seed in level}]
        SystemRandom().shuffle(left)
        uncut = [seed.entry for seed in level if seed.card is None]
        if cuts := CardCut.objects.bulk_create(
            CardCut(entry=entry, round_number=SEEDING, card=card)
            for entry, card in zip(uncut, left, strict=False)
        ):
            _log_cards(final, {cut.entry.player: cut.card for cut in cuts}, by, by_chance=True)


def _log_cards(
    final: Tournament, cards: Mapping[Player, Card], by: User | None, *, by_chance: bool
) -> None:
    logged = {player.public_id: card for player, card in cards.items()}
    audit.record(final.club, by, "cards.cut", final, cards=logged, by_chance=by_chance)


def _line_up(final: Tournament, table: SeasonTable, last: int) -> None:
    seeds = seeds_of(final, table)
    playing = [seed for seed in seeds if not seed.is_away][: final.capacity]
    # Positions are unique and SQLite cannot defer that, so the new ones come after the old.
    for position, seed in enumerate(seeds, last + 1):
        seed.entry.position = position
        if seed in playing and not seed.plays:
            seed.entry.status = Entry.Status.REGISTERED
        elif seed.plays and seed not in playing:
            seed.entry.status = Entry.Status.WAITING
    Entry.objects.bulk_update([seed.entry for seed in seeds], ["position", "status"])
