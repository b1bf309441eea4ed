"""Lists everyone whom the door might meet."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from games.ratings.queries import experience_of
from salad_league.clubs.models import Player
from salad_league.clubs.queries import by_name
from salad_league.core.text import name_key
from tournaments.common.queries.entries import places_left
from tournaments.models import Entry, Place, Round, Tournament
from tournaments.room.queries import ways_to_seat

# The door lists this many names unasked, and at least a few who have not entered.
MAX_LISTED, MIN_RECENT = 40, 4
AWAITED = (Entry.Status.REGISTERED, Entry.Status.WAITING)


@dataclass(frozen=True)
class Arrival:
    player: Player
    entry: Entry | None
    has_namesake: bool
    has_played: bool  # in this tournament
    queue: int | None


@dataclass(frozen=True)
class DoorList:
    entered: list[Arrival]
    others: list[Arrival]  # the rest of the club's players
    present: int
    paid: int
    expected: list[Player]
    full: bool
    tables: list[tuple[int, int]]  # size and number, were a round seated now
    byes: int
    staying: Collection[int] = ()  # players whose rows stay among the expected, for Paid and Undo

    @property
    def awaited(self) -> list[Arrival]:
        return [arrival for arrival in self.entered if self._is_awaited(arrival)]

    @property
    def dealt_with(self) -> list[Arrival]:
        return [arrival for arrival in self.entered if not self._is_awaited(arrival)]

    @cached_property
    def recent(self) -> list[Arrival]:
        """The others who played most lately, by name. In a small club, that is all of them."""
        room = max(MAX_LISTED - len(self.entered), MIN_RECENT)
        if len(self.others) <= room:
            return self.others
        rated = (each.player for each in self.others if each.player.ratings.all())
        chosen = {player.pk for player in sorted(rated, key=experience_of, reverse=True)[:room]}
        return [arrival for arrival in self.others if arrival.player.pk in chosen]

    @cached_property
    def rest(self) -> list[Arrival]:
        listed = {arrival.player.pk for arrival in self.recent}
        return [arrival for arrival in self.others if arrival.player.pk not in listed]

    def _is_awaited(self, arrival: Arrival) -> bool:
        entry = arrival.entry
        return entry is not None and (entry.status in AWAITED or entry.player_id in self.staying)


def door_list(tournament: Tournament, latest: Collection[int] = ()) -> DoorList:
    """Lists the door. The rows of the `latest` dealt with stay put, as do those who owe a fee."""
    entries = {entry.player_id: entry for entry in tournament.entries.all()}
    players = by_name(tournament.club.players.prefetch_related("ratings"))
    names = Counter(name_key(str(player)) for player in players)
    places = Place.objects.filter(round__tournament=tournament, round__status__in=Round.ANNOUNCED)
    played = set(places.values_list("entry__player", flat=True))
    waiting = (pk for pk, entry in entries.items() if entry.status == Entry.Status.WAITING)
    queue = {pk: place for place, pk in enumerate(waiting, 1)}
    arrivals = [
        Arrival(p, entries.get(p.pk), names[name_key(str(p))] > 1, p.pk in played, queue.get(p.pk))
        for p in players
    ]
    statuses = Counter(entry.status for entry in entries.values())
    present = statuses[Entry.Status.CHECKED_IN]
    owing = (pk for pk, e in entries.items() if e.status == Entry.Status.CHECKED_IN and not e.paid)
    here = [entry.pk for entry in entries.values() if entry.status == Entry.Status.CHECKED_IN]
    sizes = next(iter(ways_to_seat(tournament, here)), ())
    return DoorList(
        # By name, and then the waiting list in its order.
        entered=sorted((a for a in arrivals if a.entry), key=lambda arrival: arrival.queue or 0),
        others=[
            arrival
            for arrival in arrivals
            if not arrival.entry and not arrival.player.anonymised_at
        ],
        present=present,
        paid=sum(entry.paid for entry in entries.values()),
        expected=[a.player for a in arrivals if a.entry and a.entry.status == "registered"],
        full=places_left(tournament) == 0,
        tables=list(Counter(sizes).items()),
        byes=present - sum(sizes),
        staying={*latest, *(owing if tournament.fee else ())},
    )
