"""Keeps a season's lists, and enters its regulars in every night that has not begun."""

from collections.abc import Iterator, Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from salad_league.accounts.models import User
from salad_league.clubs.models import Player
from salad_league.clubs.services import audit, players
from salad_league.core.db.locking import lock
from salad_league.core.errors import Invalid
from tournaments.common.services import lock_open, save_new_version
from tournaments.entries.services import entries
from tournaments.models import Entry, Regular, Season, Tournament
from tournaments.regulars.queries import lists_for


@transaction.atomic
def add(season: Season, joining: Sequence[Player], *, as_spares: bool, by: User | None) -> None:
    """Puts players on one list, and takes them off the other. Those already on it are left be."""
    lock(season.club)  # which merging and anonymising take
    players.require_present(joining)
    if any(player.club_id != season.club_id for player in joining):
        raise Invalid("unknown_player", _("That player is from another club."), field="player")
    on_list = lock_open(season).regulars.filter(is_spare=as_spares).values_list("player", flat=True)
    already = set(on_list)
    new = [player for player in dict.fromkeys(joining) if player.pk not in already]
    for player in new:
        entries.require_not_left(player)
    remove(season, new, from_spares=not as_spares, by=by)
    Regular.objects.bulk_create(Regular(season=season, player=p, is_spare=as_spares) for p in new)
    _log(season, new, by, "spare.added" if as_spares else "regular.added")
    for night in () if as_spares else _nights_to_come(season):
        entries.enter_all(night, new, by=by)


@transaction.atomic
def remove(
    season: Season, leaving: Sequence[Player], *, from_spares: bool, by: User | None
) -> None:
    """Takes players off a list. Regulars are withdrawn from the nights to come, unless there."""
    rows = lock_open(season).regulars.filter(player__in=leaving, is_spare=from_spares)
    gone = [row.player for row in rows.select_related("player")]
    rows.delete()
    _log(season, gone, by, "spare.removed" if from_spares else "regular.removed")
    expected = (Entry.Status.REGISTERED, Entry.Status.WAITING)
    for night in _nights_to_come(season) if gone and not from_spares else ():
        theirs = night.entries.filter(player__in=gone, status__in=expected)
        if night.status == Tournament.Status.OPEN:
            for entry in theirs.order_by("-position"):  # the last first, so that none moves up
                entries.withdraw(entry, by=by)
        elif theirs.update(status=Entry.Status.WITHDRAWN):
            save_new_version(night)


def enter_regulars(night: Tournament, *, by: User | None) -> None:
    """Enters the regulars in a night that has just joined their season. The caller locks both."""
    if night.status in Tournament.UNPLAYED:
        rows = lists_for(night).filter(is_spare=False).exclude(player__entries__tournament=night)
        entries.enter_all(night, [row.player for row in rows], by=by)


def copy_lists(source: Season, season: Season) -> None:
    """Gives a new season, which has no nights yet, the regulars and spares of another."""
    Regular.objects.bulk_create(
        Regular(season=season, player_id=row.player_id, is_spare=row.is_spare)
        for row in source.regulars.order_by("pk")
    )


def _nights_to_come(season: Season) -> Iterator[Tournament]:
    """Locks each in turn, in the order in which a merge locks them."""
    for night in season.nights.filter(
        status__in=Tournament.UNPLAYED, is_season_final=False
    ).order_by("pk"):
        if lock(night).status in Tournament.UNPLAYED:
            yield night


def _log(season: Season, who: Sequence[Player], by: User | None, action: str) -> None:
    audit.record_all(season.club, by, action, [(p, {"season": season.public_id}) for p in who])
