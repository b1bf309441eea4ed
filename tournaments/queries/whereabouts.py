"""Where each of some entries sits or waits, in two queries for any number of them."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from tournaments.models import Entry, Place, Round


class Whereabouts(NamedTuple):
    entry: Entry
    queue: int  # their number on the waiting list, if they are on it
    place: Place | None  # in the latest round that is being played


def whereabouts_of(entries: Iterable[Entry]) -> list[Whereabouts]:
    entries = list(entries)
    in_play = Place.objects.filter(entry__in=entries, round__status=Round.Status.PUBLISHED)
    in_play = in_play.select_related("entry__tournament", "round__tournament", "table__game")
    places = {place.entry_id: place for place in in_play.order_by("round__number")}
    nights = {entry.tournament_id for entry in entries}
    waiting = Entry.objects.filter(tournament__in=nights, status=Entry.Status.WAITING)
    queues = defaultdict(list)
    for night, position in waiting.values_list("tournament", "position"):
        queues[night].append(position)
    return [
        Whereabouts(
            entry,
            sum(position <= entry.position for position in queues[entry.tournament_id]),
            places.get(entry.pk),
        )
        for entry in entries
    ]
