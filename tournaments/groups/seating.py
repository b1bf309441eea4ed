"""Says how a night's teams and divisions bear on who sits with whom. It knows players by entry."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from salad_league.clubs.models import Player
from salad_league.clubs.queries import by_name
from salad_league.core.errors import Conflict
from tournaments.groups.queries import Lineup, divisions_of, doubles_in, teams_of
from tournaments.models import Round, Tournament
from tournaments.seating.divisions import keeps_divisions
from tournaments.seating.schedule import Seating

MAX_NAMED = 10


class Mates(NamedTuple):
    table: int
    team: Lineup
    players: list[Player]


def fields_of(night: Tournament, entries: Sequence[int]) -> list[list[int]]:
    """Parts entries into the fields that are seated among themselves, the top division first.

    Those in no division are a field of their own or, if too few for a table, join the last.
    """
    if not night.divisions:
        return [list(entries)]
    *divisions, others = _parted(night, entries, divisions_of(night))
    fields = [field for field in divisions if field]
    if fields and len(others) < min(night.table_sizes):
        return [*fields[:-1], fields[-1] + others]
    return [*fields, others]


def team_entries(night: Tournament, entries: Sequence[int]) -> tuple[tuple[int, ...], ...]:
    return tuple(map(tuple, _parted(night, entries, teams_of(night))[:-1])) if night.teams else ()


def obstacles(night: Tournament, entries: Sequence[int]) -> list[str]:
    """Names whoever is in two teams or divisions, and each division that cannot fill a table."""
    if not (night.teams or night.divisions):
        return []
    found = doubles_in(night, night.club.players.filter(entries__in=entries))
    if found or not night.divisions:
        return found
    least, divisions = min(night.table_sizes), divisions_of(night)
    seated = {entry: len(field) for field in fields_of(night, entries) for entry in field}
    sentence = _("%(group)s has %(players)d here, and a table needs %(least)d.")
    return [
        sentence % {"group": division, "players": seated[own[0]], "least": least}
        for division, own in zip(divisions, _parted(night, entries, divisions), strict=False)
        if own and seated[own[0]] < least
    ]


def mixes_divisions(night: Tournament, seating: Seating) -> bool:
    """Tells whether a seating that was made earlier has a table of two of today's divisions."""
    fields = fields_of(night, [*seating.seated(), *seating.byes])
    return not keeps_divisions(seating, fields)


def require_none(found: Sequence[str]) -> None:
    if found:
        raise Conflict("groups_clash", " ".join(found[:MAX_NAMED]))


def in_no_division(night: Tournament, entries: Sequence[int]) -> list[Player]:
    if not night.divisions:
        return []
    others = _parted(night, entries, divisions_of(night))[-1]
    return by_name(night.club.players.filter(entries__in=others))


def mates_together(round_: Round) -> list[Mates]:
    """Lists the team-mates who share a table."""
    if round_.is_cut or not (teams := teams_of(round_.tournament)):
        return []
    team_of = {player: team for team in teams for player in team.players}
    together: dict[tuple[int, Lineup], list[Player]] = defaultdict(list)
    for place in round_.places.select_related("table", "entry__player").order_by("table", "pk"):
        if place.table and (team := team_of.get(place.entry.player_id)):
            together[place.table.number, team].append(place.entry.player)
    return [Mates(*where, players) for where, players in together.items() if len(players) > 1]


def _parted(night: Tournament, entries: Sequence[int], groups: Sequence[Lineup]) -> list[list[int]]:
    """Lists the entries of each group, and then those in none."""
    player_of = dict(night.entries.values_list("pk", "player"))
    place = {player: at for at, group in enumerate(groups) for player in group.players}
    parts: list[list[int]] = [[] for _part in range(len(groups) + 1)]
    for entry in entries:
        parts[place.get(player_of.get(entry, 0), -1)].append(entry)
    return parts
