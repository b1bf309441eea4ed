"""Checking in a whole field at once, in a fixed number of queries."""

from collections.abc import Sequence

from django.db.models import Max
from django.utils.translation import gettext as _

from salad_league.accounts.models import User
from salad_league.clubs.models import Club, Player
from salad_league.clubs.services import audit, players
from salad_league.core.errors import Conflict, Invalid
from salad_league.core.text import tidy
from salad_league.core.validation import validate
from tournaments.models import Entry, Tournament
from tournaments.models.tournament import MOST_PLAYERS
from tournaments.services.entries import require_not_left
from tournaments.services.guards import save_new_version


def admit_all(
    tournament: Tournament, named: Sequence[Player | str], *, by: User | None
) -> list[Entry]:
    """Even if every place is taken. The caller holds the lock, and names nobody twice."""
    field = _known_or_new(tournament.club, named, by)
    entries = {entry.player_id: entry for entry in tournament.entries.filter(player__in=field)}
    arriving = [entry for entry in entries.values() if entry.status != Entry.Status.CHECKED_IN]
    for entry in arriving:
        entry.status = Entry.Status.CHECKED_IN
    Entry.objects.filter(pk__in=[e.pk for e in arriving]).update(status=Entry.Status.CHECKED_IN)
    added = _add_entries(tournament, [player for player in field if player.pk not in entries])
    if arriving or added:
        save_new_version(tournament)
        audit.record_each(tournament.club, by, "entry.checked_in", [*arriving, *added])
    entries |= {entry.player_id: entry for entry in added}
    return [entries[player.pk] for player in field]


def _known_or_new(club: Club, named: Sequence[Player | str], by: User | None) -> list[Player]:
    known = [who for who in named if isinstance(who, Player)]
    players.require_present(known)
    if any(player.club_id != club.pk for player in known):
        raise Invalid("unknown_player", _("That player is from another club."), field="player")
    if (
        left := club.players.filter(pk__in=[p.pk for p in known])
        .exclude(anonymised_at=None)
        .first()
    ):
        require_not_left(left)
    field = [who if isinstance(who, Player) else Player(club=club, name=tidy(who)) for who in named]
    new = [player for player in field if player.pk is None]
    for player in new:
        validate(player)
    audit.record_each(club, by, "player.added", Player.objects.bulk_create(new))
    return field


def _add_entries(tournament: Tournament, newcomers: Sequence[Player]) -> list[Entry]:
    if not newcomers:
        return []
    entered = tournament.entries.exclude(status=Entry.Status.WITHDRAWN).count()
    if entered + len(newcomers) > MOST_PLAYERS:
        message = _("A tournament takes at most %(most)d entries.") % {"most": MOST_PLAYERS}
        raise Conflict("too_many_entries", message)
    last = tournament.entries.aggregate(last=Max("position", default=0))["last"]
    return Entry.objects.bulk_create(
        Entry(tournament=tournament, player=player, status=Entry.Status.CHECKED_IN, position=number)
        for number, player in enumerate(newcomers, last + 1)
    )
