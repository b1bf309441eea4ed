"""Keeps a club's groups, and freezes them for a night that finishes or a season that closes."""

from collections.abc import Collection, Iterable, Sequence

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from salad_league.accounts.models import User
from salad_league.clubs.models import MAX_GROUPS, Club, Group, GroupMember, Player
from salad_league.clubs.queries import unknown_group
from salad_league.clubs.services import audit, players
from salad_league.clubs.services.clubs import renew_club
from salad_league.core.db.locking import lock, lock_all
from salad_league.core.errors import Conflict, Invalid
from salad_league.core.text import name_key
from salad_league.core.validation import assign
from tournaments.common.services import lock_open, lock_unfinished, save_new_version
from tournaments.groups.queries import lineups_of
from tournaments.models import FrozenGroup, FrozenMember, Season, Tournament


@transaction.atomic
def create_group(club: Club, name: str, *, by: User | None) -> Group:
    if lock(club).groups.count() >= MAX_GROUPS:
        message = _("A club has at most %(most)d groups.") % {"most": MAX_GROUPS}
        raise Conflict("too_many_groups", message)
    group = _save_named(Group(club=club), name)
    renew_club(club)
    audit.record(club, by, "group.created", group)
    return group


@transaction.atomic
def rename_group(group: Group, name: str, *, by: User | None) -> Group:
    if _lock(group).name != name:
        _renew(_save_named(group, name))
        audit.record(group.club, by, "group.renamed", group)
    return group


@transaction.atomic
def delete_group(group: Group, *, by: User | None) -> None:
    """Deletes a group. Finished nights and closed seasons have their own copies of it."""
    seasons = _lock(group).club.seasons.filter(is_closed=False)
    subjects: list[Tournament | Season] = [*seasons, *_unfinished(group.club)]
    for subject in subjects:
        if _names(subject, group):
            message = _("%(group)s is a team or a division in %(event)s. Take it out there first.")
            raise Conflict("group_in_use", message % {"group": group, "event": subject})
    renew_club(group.club)
    audit.record(group.club, by, "group.deleted", group)
    group.delete()


@transaction.atomic
def add_players(group: Group, joining: Sequence[Player], *, by: User | None) -> None:
    """Puts players in a group. Those already in it are left be."""
    already = set(_lock(group).members.values_list("player", flat=True))
    players.require_present(joining)
    if any(player.club_id != group.club_id for player in joining):
        raise Invalid("unknown_player", _("That player is from another club."), field="player")
    new = [player for player in dict.fromkeys(joining) if player.pk not in already]
    players.require_named(new)
    GroupMember.objects.bulk_create(GroupMember(group=group, player=player) for player in new)
    _log(group, new, by, "group.joined")


@transaction.atomic
def remove_players(group: Group, leaving: Sequence[Player], *, by: User | None) -> None:
    rows = _lock(group).members.filter(player__in=leaving)
    gone = [row.player for row in rows.select_related("player")]
    rows.delete()
    _log(group, gone, by, "group.left")


def check_named(subject: Tournament | Season, changed: Collection[str]) -> None:
    """Refuses new teams or divisions that are not groups of the club."""
    for field in sorted({"divisions", "teams"}.intersection(changed)):
        if not (keys := set(getattr(subject, field))):
            continue
        keys -= set(subject.club.groups.values_list("public_id", flat=True))
        if subject.pk:
            keys -= set(subject.frozen_groups.values_list("group_public_id", flat=True))
        if keys:
            raise unknown_group(min(keys), field)


def freeze_groups(subject: Tournament | Season, among: Iterable[int]) -> None:
    """Copies each group's name, and its members `among` some players. The caller holds the lock.

    A group that is frozen already stays so, since a night is reopened to correct a score.
    """
    owner = {"tournament" if isinstance(subject, Tournament) else "season": subject}
    lineups = [each for each in lineups_of(subject).values() if not each.is_frozen]
    if not lineups:
        return
    copies = FrozenGroup.objects.bulk_create(
        FrozenGroup(group_public_id=each.public_id, name=each.name, **owner) for each in lineups
    )
    took_part = set(among)
    FrozenMember.objects.bulk_create(
        FrozenMember(group=copy, player_id=player)
        for copy, each in zip(copies, lineups, strict=True)
        for player in sorted(each.players & took_part)
    )


@transaction.atomic
def thaw_groups(subject: Tournament | Season, *, by: User | None) -> None:
    """Makes a reopened night or season follow today's groups again."""
    if isinstance(subject, Tournament):
        save_new_version(lock_unfinished(subject))
    else:
        lock_open(subject)
    subject.frozen_groups.filter(
        group_public_id__in=subject.club.groups.values("public_id")
    ).delete()
    audit.record(subject.club, by, "groups.thawed", subject)


def _lock(group: Group) -> Group:
    lock(group.club)  # which merging and anonymising take
    return lock(group)


def _save_named(group: Group, name: str) -> Group:
    assign(group, {"name": name}, ["name"])
    others = group.club.groups.exclude(pk=group.pk).values_list("name", flat=True)
    if name_key(group.name) in map(name_key, others):
        raise Conflict("name_taken", _("The club already has a group of that name."), field="name")
    group.save()
    return group


def _unfinished(club: Club) -> QuerySet[Tournament]:
    return club.tournaments.exclude(status__in=Tournament.OVER)


def _names(subject: Tournament | Season, group: Group) -> bool:
    return group.public_id in (*subject.teams, *subject.divisions)


def _renew(group: Group) -> None:
    """Raises the versions that cached standings and open desks go by."""
    renew_club(group.club)
    for night in lock_all([each for each in _unfinished(group.club) if _names(each, group)]):
        save_new_version(night)


def _log(group: Group, who: Sequence[Player], by: User | None, action: str) -> None:
    if who:
        _renew(group)
        audit.record_all(group.club, by, action, [(p, {"group": group.public_id}) for p in who])
