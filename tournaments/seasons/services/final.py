"""Seeds a season's final: the qualifiers hold its places, and the rest wait in the table's order.

So when the desk withdraws someone, the waiting list brings in the next of its own accord.
"""

from collections.abc import Mapping
from datetime import datetime

from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from games.engine.cards import Card
from salad_league.accounts.models import User
from salad_league.clubs.models import Player
from salad_league.clubs.services import audit
from salad_league.core.errors import Conflict, Invalid
from tournaments.common.queries.entries import entry_of
from tournaments.common.services import lock_open, lock_unfinished, save_new_version
from tournaments.entries.services import entries
from tournaments.lifecycle import services as tournaments
from tournaments.models import Entry, Season, Tournament
from tournaments.notifications.services import letters
from tournaments.rounds.services import card_cuts
from tournaments.seasons.queries.final import seeds_of
from tournaments.seasons.queries.seasons import final_of, league_nights
from tournaments.seasons.queries.table import SeasonTable, live_table
from tournaments.seasons.services.nights import join_season
from tournaments.seating.sizes import DEFAULT_SIZES, MIN_TABLE_SIZE

MAX_AT_ONE_TABLE = 6


@transaction.atomic
def create_final(
    season: Season, players: int, starts_at: datetime, *, rounds: int = 1, by: User | None
) -> Tournament:
    if final_of(lock_open(season)):
        raise Conflict("has_final", _("This season already has a final."))
    ranked = len(live_table(season).contenders)
    if ranked < MIN_TABLE_SIZE:
        raise Conflict("no_table", _("Too few players are ranked yet to seed a final."))
    if not MIN_TABLE_SIZE <= players <= ranked:
        message = _("Give a number from %(least)d to %(most)d, which is how many are ranked.")
        limits = {"least": MIN_TABLE_SIZE, "most": ranked}
        raise Invalid("invalid", message % limits, field="players")
    one_table = [players] if players <= MAX_AT_ONE_TABLE else []
    final = tournaments.create_tournament(
        season.club,
        _("%(season)s, final") % {"season": season},
        season.rules_or_game,
        by=by,
        starts_at=starts_at,
        venue=league_nights(season).values_list("venue", flat=True).last(),
        registration=Tournament.Registration.CLOSED,
        capacity=players,
        planned_rounds=rounds,
        table_sizes=list(dict.fromkeys([*one_table, *DEFAULT_SIZES])),
    )
    join_season(final, season, as_final=True, by=by)
    return seed_final(season, by=by)


@transaction.atomic
def seed_final(season: Season, *, by: User | None) -> Tournament:
    """Seeds from the table as it stands. Those who are away stay away, and cards stay as cut."""
    final, table = _lock_final(season), live_table(season)
    last = final.entries.aggregate(last=Max("position", default=0))["last"]
    entered = set(final.entries.values_list("player", flat=True))
    newcomers = [row.player for row in table.contenders if row.player.pk not in entered]
    Entry.objects.bulk_create(
        Entry(tournament=final, player=player, status=Entry.Status.WAITING, position=position)
        for position, player in enumerate(newcomers, last + 1)
    )
    card_cuts.cut_for_seeds(final, seeds_of(final, table), by)
    _line_up(final, table, last + len(newcomers))
    save_new_version(final)
    audit.record(season.club, by, "season.final_seeded", season)
    return final


@transaction.atomic
def mark_away(season: Season, player: Player, *, away: bool, by: User | None) -> Tournament:
    """Marks a finalist away or back. The next in the table moves up, or down again."""
    final = _lock_final(season)
    if (entry := entry_of(final, player)) is None:
        message = _("%(name)s is not in line for the final.") % {"name": player}
        raise Invalid("not_seeded", message, field="player")
    if away:
        return entries.withdraw(entry, by=by).tournament
    entries.require_not_left(player)
    if entry.status == Entry.Status.WITHDRAWN:
        entry.status = Entry.Status.WAITING
        entry.save(update_fields=["status"])
    return seed_final(season, by=by)


@transaction.atomic
def record_cards(season: Season, cards: Mapping[Player, Card], *, by: User | None) -> Tournament:
    """Records what tied players cut from a real pack, in place of the cards of chance."""
    final = _lock_final(season)
    card_cuts.record_for_seeds(final, seeds_of(final, live_table(season)), cards, by)
    return seed_final(season, by=by)


def _lock_final(season: Season) -> Tournament:
    if (final := final_of(lock_open(season))) is None:
        raise Conflict("no_final", _("This season has no final yet."))
    if lock_unfinished(final).status != Tournament.Status.OPEN:
        raise Conflict("already_playing", _("The final has begun, so its seeding stands."))
    return final


def _line_up(final: Tournament, table: SeasonTable, last: int) -> None:
    seeds = seeds_of(final, table)
    playing = [seed for seed in seeds if not seed.is_away][: final.capacity]
    promoted = [seed.entry for seed in playing if not seed.plays]
    demoted = [seed.entry for seed in seeds if seed.plays and seed not in playing]
    for entry in promoted:
        entry.status = Entry.Status.REGISTERED
    for entry in demoted:
        entry.status = Entry.Status.WAITING
    # Positions are unique and SQLite cannot defer that, so the new ones come after the old.
    for position, seed in enumerate(seeds, last + 1):
        seed.entry.position = position
    Entry.objects.bulk_update([seed.entry for seed in seeds], ["position", "status"])
    letters.tell_of_moves(final, promoted=promoted, demoted=demoted)
