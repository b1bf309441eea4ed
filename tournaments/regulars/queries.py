"""Reads a season's regulars and spares, and who of them is coming to a night."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Max, QuerySet

from salad_league.clubs.models import Player
from salad_league.clubs.queries import by_name
from tournaments.common.queries.entries import places_left, places_taken
from tournaments.models import Entry, Regular, Season, SpareAnswer, SpareCall, Tournament
from tournaments.notifications.queries import Reader, readers_of


def listed(season: Season, *, spares: bool) -> QuerySet[Regular]:
    """Lists the regulars or the spares, in the order that they joined."""
    return season.regulars.filter(is_spare=spares).select_related("player").order_by("pk")


def lists_for(night: Tournament) -> QuerySet[Regular]:
    """Lists the regulars and spares of a night. A final has none, since its players qualify."""
    if night.season_id is None or night.is_season_final:
        return Regular.objects.none()
    return Regular.objects.filter(season=night.season_id).select_related("player").order_by("pk")


def spares_wanted(night: Tournament) -> int:
    """Counts the places that are still open to spares. Any other entry takes one too."""
    call = SpareCall.objects.filter(tournament=night).first()
    if call is None or night.status != Tournament.Status.OPEN:
        return 0
    target = min(call.target, night.capacity or call.target)
    return max(target - places_taken(night), 0)


@dataclass(frozen=True)
class Availability:
    """Says where one regular or spare stands for one night."""

    night: Tournament
    player: Player
    is_spare: bool
    entry: Entry | None  # unless withdrawn
    is_wanted: bool  # a spare who could still take a place
    has_declined: bool


def availability_of(night: Tournament, player: Player) -> Availability | None:
    if (row := lists_for(night).filter(player=player).first()) is None:
        return None
    entry = night.entries.filter(player=player).exclude(status=Entry.Status.WITHDRAWN).first()
    said_no = SpareAnswer.objects.filter(call__tournament=night, player=player, coming=False)
    is_wanted = row.is_spare and spares_wanted(night) > 0
    return Availability(night, player, row.is_spare, entry, is_wanted, said_no.exists())


@dataclass(frozen=True)
class Spare:
    reader: Reader
    coming: bool | None
    is_asked: bool
    last_asked: datetime | None  # for another night

    @property
    def player(self) -> Player:
        return self.reader.player


@dataclass(frozen=True)
class Attendance:
    """Sums up who is coming to a night, for the desk."""

    taken: int
    wanted: int
    suggested: int  # how many spares would fill the last table
    regulars_in: list[Player]
    regulars_away: list[Player]
    spares: list[Spare]  # those asked least lately first


def attendance_of(night: Tournament) -> Attendance:
    rows = list(lists_for(night))
    standing = night.entries.exclude(status=Entry.Status.WITHDRAWN)
    entered, taken = set(standing.values_list("player", flat=True)), places_taken(night)
    regulars = by_name(row.player for row in rows if not row.is_spare)
    size, room = night.table_sizes[0], places_left(night)
    suggested = -taken % size if taken else size
    return Attendance(
        taken=taken,
        wanted=spares_wanted(night),
        suggested=suggested if room is None else min(suggested, room),
        regulars_in=[player for player in regulars if player.pk in entered],
        regulars_away=[player for player in regulars if player.pk not in entered],
        spares=_spares(night, [row.player for row in rows if row.is_spare], entered),
    )


def _spares(night: Tournament, players: list[Player], entered: set[int]) -> list[Spare]:
    answers = SpareAnswer.objects.filter(player__in=players)
    said = dict(answers.filter(call__tournament=night).values_list("player", "coming"))
    earlier = answers.exclude(call__tournament=night).values_list("player")
    last = dict(earlier.annotate(last=Max("asked_at")).order_by())

    def spare(reader: Reader) -> Spare:
        key = reader.player.pk
        coming = True if key in entered else False if said.get(key) is not None else None
        return Spare(reader, coming, key in said, last.get(key))

    spares = [spare(reader) for reader in readers_of(night.club, players)]
    return sorted(spares, key=lambda each: each.last_asked.timestamp() if each.last_asked else 0)
