"""Reads groups as they are today, or as a finished night or a closed season had them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, QuerySet
from django.utils.translation import gettext as _

from salad_league.clubs.models import Club, Group, Player
from salad_league.clubs.queries import by_name
from salad_league.core.text import name_key
from tournaments.models import FrozenGroup, Season, Tournament


@dataclass(frozen=True)
class Lineup:
    """Holds a group's name and its players' primary keys, at one moment."""

    public_id: str
    name: str
    players: frozenset[int]
    is_frozen: bool = False

    def __str__(self) -> str:
        return self.name


Lineups = Mapping[str, Lineup]  # by public id, in order of name


def club_groups(club: Club) -> list[Group]:
    """Lists the groups by name, each with its `size`."""
    groups = club.groups.annotate(size=Count("members"))
    return sorted(groups, key=lambda group: name_key(group.name))


def members_of(group: Group) -> list[Player]:
    return by_name(Player.objects.filter(in_groups__group=group))


def lineups_today(club: Club | int) -> Lineups:
    """Reads every group in one query, so that a move between two is never seen half made."""
    rows = Group.objects.filter(club=club).values_list("public_id", "name", "members__player")
    return _lineups(rows, is_frozen=False)


def lineups_of(subject: Tournament | Season) -> Lineups:
    """Returns the groups that a night or a season has frozen, and any others as they are today."""
    rows = subject.frozen_groups.values_list("group_public_id", "name", "members__player")
    return _by_name({**lineups_today(subject.club_id), **_lineups(rows, is_frozen=True)})


def lineups_by_night(nights: Collection[Tournament]) -> dict[int, Lineups]:
    """Acts as `lineups_of` for one club's nights, in two queries or, with no groups named, none."""
    naming = [night for night in nights if night.teams or night.divisions]
    found: dict[int, Lineups] = {night.pk: {} for night in nights}
    if naming:
        today, rows = lineups_today(naming[0].club_id), defaultdict(list)
        frozen = FrozenGroup.objects.filter(tournament__in=naming)
        for night, *row in frozen.values_list(
            "tournament", "group_public_id", "name", "members__player"
        ):
            rows[night].append(tuple(row))
        found |= {n.pk: {**today, **_lineups(rows[n.pk], is_frozen=True)} for n in naming}
    return found


def on_offer(subject: Tournament | Season, lineups: Lineups) -> list[Lineup]:
    """Lists the groups that its pages offer. One made after it was over changes none of them."""
    is_over = subject.is_closed if isinstance(subject, Season) else subject.is_over
    return [each for each in lineups.values() if each.players and (each.is_frozen or not is_over)]


def named(keys: Sequence[str], lineups: Lineups) -> list[Lineup]:
    """Returns teams or divisions in order. Someone who is in two belongs to the first."""
    found: list[Lineup] = []
    taken: set[int] = set()
    for each in (lineups[key] for key in keys if key in lineups):
        found.append(Lineup(each.public_id, each.name, each.players - taken, each.is_frozen))
        taken |= each.players
    return found


def divisions_of(subject: Tournament | Season) -> list[Lineup]:
    return named(subject.divisions, lineups_of(subject)) if subject.divisions else []


def teams_of(night: Tournament) -> list[Lineup]:
    return named(night.teams, lineups_of(night)) if night.teams else []


def less_deleted(club: Club, settings: Mapping[str, Any]) -> dict[str, Any]:
    """Returns settings that are being copied, less the teams and divisions that are no more."""
    lists = [name for name in ("divisions", "teams") if settings.get(name)]
    today = set(club.groups.values_list("public_id", flat=True)) if lists else ()
    return {**settings, **{name: [key for key in settings[name] if key in today] for name in lists}}


def doubles_in(subject: Tournament | Season, players: QuerySet[Player]) -> list[str]:
    """Names, in a sentence each, those of `players` who are in two teams or two divisions."""
    if not (subject.teams or subject.divisions):
        return []
    lineups, people, sentences = lineups_of(subject), by_name(players), []
    for keys, sentence in (
        (subject.divisions, _("%(name)s is in more than one division: %(groups)s.")),
        (subject.teams, _("%(name)s is in more than one team: %(groups)s.")),
    ):
        groups = [lineups[key] for key in keys if key in lineups]
        for player in people:
            if len(own := [each.name for each in groups if player.pk in each.players]) > 1:
                sentences.append(sentence % {"name": player, "groups": ", ".join(own)})
    return sentences


def _lineups(rows: Iterable[Sequence[Any]], *, is_frozen: bool) -> Lineups:
    players: dict[tuple[str, str], set[int]] = defaultdict(set)
    for key, name, player in rows:
        players[key, name].update([player] if player else [])
    return _by_name(
        {key: Lineup(key, name, frozenset(own), is_frozen) for (key, name), own in players.items()}
    )


def _by_name(lineups: Lineups) -> Lineups:
    return dict(sorted(lineups.items(), key=lambda pair: (name_key(pair[1].name), pair[0])))
