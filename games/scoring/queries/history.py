"""Tells in words who changed what, and why."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.models import Game, GameEvent, Result
from salad_league.clubs.models import FormerId, Player

Kind = GameEvent.Kind


@dataclass(frozen=True)
class Line:
    when: datetime
    who: str
    what: str
    reason: str = ""
    overruled: bool = False
    own_game: bool = False  # by an organiser who played in it
    at_table: bool = False


def history_of(game: Game, *, hands: bool = True) -> list[Line]:
    """Lists the history in order. Hands that one person first wrote in a row share a line."""
    events = list(game.events.select_related("actor", "player"))
    events = [event for event in events if hands or not event.data.get("hand")]
    names = names_in(game, events)
    lines = [
        Line(r.created_at, _("An import"), _("Imported as %(totals)s") % {"totals": _row(r.totals)})
        for r in game.results.all()
        if r.source == Result.Source.IMPORT
    ]
    points: dict[int, list[int]] = {}
    run: list[int] = []
    for event in events:
        data = event.data
        what, overruled = describe(event, points, names), data.get("overruled", False)
        line = Line(
            event.created_at,
            author_of(event),
            what,
            event.reason,
            overruled,
            event.own_game,
            event.at_table,
        )
        plain = event.kind == Kind.HAND and data["hand"] not in points and not event.reason
        run = [*(run if lines and lines[-1].who == line.who else []), data["hand"]] if plain else []
        if len(run) > 1:
            lines[-1] = replace(line, what=_("Hands %(hands)s recorded") % {"hands": _row(run)})
        else:
            lines.append(line)
        if event.kind == Kind.HAND:
            points[data["hand"]] = data["points"]
        elif event.kind == Kind.CLEARED:
            points.pop(data["hand"], None)
    return lines


def names_in(game: Game, events: list[GameEvent]) -> dict[str, str]:
    """Names those whom the events speak of, by a player's id or by a seat's position."""
    moved = [id_ for e in events if e.kind == Kind.RESEATED for id_ in e.data["players"]]
    names = {p.public_id: str(p) for p in Player.objects.filter(public_id__in=moved)}
    merged = FormerId.objects.filter(public_id__in=moved).select_related("player")
    if any(
        "revoke" in event.data.get("writing", ()) for event in events if event.kind == Kind.HAND
    ):
        names |= {str(seat.position): str(seat) for seat in game.seats.select_related("player")}
    return names | {former.public_id: str(former.player) for former in merged}


def author_of(event: GameEvent) -> str:
    if event.player and event.data.get("claimed"):
        return _("on the table's phone, as %(name)s") % {"name": event.player}
    if event.at_table:
        return str(event.player) if event.player else _("The table")
    return (event.actor and event.actor.name) or _("The desk")


def describe(event: GameEvent, points: dict[int, list[int]], names: dict[str, str]) -> str:
    data = event.data
    facts = data | {key: _row(data[key]) for key in ("points", "totals") if data.get(key)}
    text: str = {
        Kind.HAND: _("Hand %(hand)d recorded as %(points)s"),
        Kind.CLEARED: _("Hand %(hand)d rubbed out"),
        Kind.SUBMITTED: _("Revision %(revision)d sent in: %(totals)s"),
        Kind.RESULT: _("Revision %(revision)d confirmed: %(totals)s"),
        Kind.RESEATED: _("Seats changed to %(names)s"),
        Kind.SETTLED: _("Dispute closed"),
        Kind.DATED: _("Day set to %(day)s"),
    }.get(Kind(event.kind), str(event.get_kind_display()))
    match event.kind:
        case Kind.HAND if "revoke" in data["writing"]:
            facts["name"] = names.get(str(data["writing"]["revoke"]), "?")
            text = _("Hand %(hand)d: a revoke by %(name)s, scored %(points)s")
        case Kind.HAND if data["hand"] in points:
            facts["before"] = _row(points[data["hand"]])
            text = _("Hand %(hand)d changed from %(before)s to %(points)s")
        case Kind.RESEATED:
            facts["names"] = ", ".join(
                (_("%s (stand-in)") if player in data["stand_ins"] else "%s")
                % names.get(player, "?")
                for player in data["players"]
            )
        case Kind.HANDED_ON if "seat" in data:
            text = _("Seat %(seat)s was handed on")
            facts["seat"] = data["seat"] + 1 if isinstance(data["seat"], int) else "?"
        case Kind.DISPUTED if data["hand"]:
            text = _("Another version of hand %(hand)d arrived: %(points)s")
        case Kind.DISPUTED if data["points"]:
            text = _("Other totals arrived: %(points)s")
        case Kind.SETTLED if data["accepted"]:
            text = _("The other version was taken")
    return str(text % facts)


def _row(figures: list[int]) -> str:
    return ", ".join(map(str, figures))


class PastGame(NamedTuple):
    key: str
    label: str
    played_on: date
    players: Sequence[Player]
    totals: Sequence[int]
    start_time: time | None = None
    round: int | None = None
