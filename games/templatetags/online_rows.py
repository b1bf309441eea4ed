"""Draws the parts of a card table from the row cache. A card changes few of them."""

from typing import NamedTuple

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.engine.cards import Card
from games.engine.scoring import Stake
from games.online.queries.frames import Chair, Face, Frame
from salad_league.core.caching.fragment_cache import draw_rows

register = template.Library()


class ObjectRow(NamedTuple):
    hand_name: str
    hand: int
    hands: int
    trick: int
    tricks: int
    stakes: tuple[Stake, ...]


class ChairRow(NamedTuple):
    name: str
    place: int
    points: int
    played: Face | None
    laid: str  # names the card, so that it slides in only once
    away: bool
    deals: bool
    led: bool
    took: bool
    to_play: bool


class HeldRow(NamedTuple):
    face: Face
    is_skipped: bool  # by the Tab key


class PreviousRow(NamedTuple):
    name: str
    card: Card
    won: bool


class SheetRow(NamedTuple):
    names: tuple[str, ...]
    hands: tuple[tuple[str, tuple[int, ...]], ...]
    totals: tuple[int, ...]


@register.simple_tag
def object_of_hand(frame: Frame) -> SafeString:
    row = ObjectRow(*(getattr(frame, name) for name in ObjectRow._fields))
    return draw_rows("online/rows/object.html", [row])


@register.simple_tag
def felt(frame: Frame) -> SafeString:
    rows = [
        ChairRow(
            _name(frame, chair),
            chair.place,
            chair.points,
            chair.played,
            f"{chair.position}-{frame.hand}-{frame.trick}" if chair.played else "",
            chair.away and chair is not frame.me,
            *(chair.deals, chair.led, chair.took, chair.to_play),
        )
        for chair in frame.chairs
    ]
    return format_html(
        '<ol class="felt of-{}{}" aria-label="{}">{}</ol>',
        *(len(rows), " taken" if frame.taken else "", _("The table")),
        draw_rows("online/rows/chair.html", rows),
    )


@register.simple_tag
def held_cards(frame: Frame) -> SafeString:
    my_turn = frame.my_turn
    rows = (HeldRow(face, my_turn or at > 0) for at, face in enumerate(frame.cards))
    return draw_rows("online/rows/held.html", rows)


@register.simple_tag
def previous_trick(frame: Frame) -> SafeString:
    rows = (PreviousRow(_name(frame, who), card, won) for who, card, won in frame.previous_plays)
    return draw_rows("online/rows/previous.html", rows)


@register.simple_tag
def online_sheet(frame: Frame) -> SafeString:
    names = tuple(_name(frame, chair) for chair in frame.chairs)
    row = SheetRow(names, tuple(frame.sheet), tuple(chair.total for chair in frame.chairs))
    return draw_rows("online/rows/sheet.html", [row])


def _name(frame: Frame, chair: Chair) -> str:
    return _("You") if chair is frame.me else chair.name
