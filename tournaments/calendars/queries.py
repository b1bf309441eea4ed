"""Writes tournaments as iCalendar text."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from icalendar import Calendar, Event, Timezone, TimezoneStandard

from salad_league.clubs.models import Club, Player
from salad_league.core.addresses import absolute_url
from tournaments.models import Entry, Tournament

LOOKS_BACK = timedelta(days=365)
REFRESH = timedelta(hours=1)


def club_calendar(club: Club) -> bytes:
    return _text(map(_event, _recent(club)), feed=club.name)


def player_calendar(club: Club, player: Player | None) -> bytes:
    entries = Entry.objects.filter(player=player).exclude(status=Entry.Status.WITHDRAWN)
    statuses = dict(entries.values_list("tournament", "status"))
    events = [
        _event(tournament, waiting=statuses[tournament.pk] == Entry.Status.WAITING)
        for tournament in _recent(club).filter(pk__in=statuses)
    ]
    return _text(events, feed=_("My games at %(club)s") % {"club": club})


def tournament_calendar(tournament: Tournament) -> bytes:
    return _text([_event(tournament)])


def _recent(club: Club) -> QuerySet[Tournament]:
    return club.tournaments.filter(starts_at__gte=timezone.now() - LOOKS_BACK).order_by("starts_at")


def _text(events: Iterable[Event], feed: str = "") -> bytes:
    calendar = Calendar()
    calendar.add("prodid", "-//Salad League//EN")
    calendar.add("version", "2.0")
    calendar.add("method", "PUBLISH")
    if feed:  # a named file would be imported as a calendar of its own
        calendar.add("name", feed)
        calendar.add("x-wr-calname", feed)
        calendar.add("refresh-interval", REFRESH, parameters={"VALUE": "DURATION"})
    for event in events:
        calendar.add_component(event)
    if not calendar.subcomponents:
        calendar.add_component(_utc())
    return bytes(calendar.to_ical())


def _utc() -> Timezone:
    """Builds a component that shows nothing, since RFC 5545 (3.6) wants at least one."""
    zone, always = Timezone(), TimezoneStandard()
    zone.add("tzid", "UTC")
    always.add("dtstart", datetime(1970, 1, 1))  # noqa: DTZ001 - local, as 3.6.5 requires
    always.add("tzoffsetfrom", timedelta())
    always.add("tzoffsetto", timedelta())
    zone.add_component(always)
    return zone


def _event(tournament: Tournament, *, waiting: bool = False) -> Event:
    start, page = tournament.starts_at.astimezone(UTC), absolute_url(tournament.get_absolute_url())
    minutes = tournament.planned_rounds * tournament.round_minutes
    status, summary = "CONFIRMED", tournament.name
    # Said in the title too, since some calendars show no status.
    if tournament.status == Tournament.Status.CANCELLED:
        status, summary = "CANCELLED", _("Cancelled: %(name)s") % {"name": summary}
    elif waiting:
        status, summary = "TENTATIVE", _("Waiting list: %(name)s") % {"name": summary}
    event = Event()
    event.add("uid", f"{tournament.public_id}@salad-league")  # the same if the site moves
    event.add("sequence", tournament.version)
    event.add("dtstamp", timezone.now())
    event.add("dtstart", start)
    event.add("dtend", start + timedelta(minutes=minutes))
    event.add("summary", summary)
    event.add("status", status)
    event.add("url", page)
    event.add("description", f"{_without_controls(tournament.description)}\n\n{page}".strip())
    if tournament.venue:
        event.add("location", tournament.venue)
    return event


def _without_controls(text: str) -> str:
    return "\n".join(
        "".join(c for c in line if c >= " " or c == "\t") for line in text.splitlines()
    )
