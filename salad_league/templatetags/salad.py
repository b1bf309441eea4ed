"""Provides the template tags that any page may use: figures, QR codes and live streams."""

from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

import segno
from django import template
from django.db import connection
from django.http import HttpRequest
from django.utils.formats import number_format
from django.utils.safestring import SafeString

from salad_league.core.backups import second_folder
from salad_league.core.db import disk
from salad_league.core.live.topics import Topic, stream_path
from salad_league.core.serving import control

register = template.Library()


@register.filter
def figure(number: float | Fraction) -> str:
    """Formats a number to one decimal place, where it has any, with a true minus sign."""
    rounded = _to_tenths(number)
    return number_format(rounded, 0 if rounded.is_integer() else 1).replace("-", "−")


@register.filter
def signed(number: float | Fraction) -> str:
    return f"+{figure(number)}" if _to_tenths(number) > 0 else figure(number)


def _to_tenths(number: float | Fraction) -> float:
    """Rounds as people do by hand: 8.25 is 8.3, and -8.25 is -8.3."""
    return float(Decimal(str(float(number))).quantize(Decimal("0.1"), ROUND_HALF_UP)) + 0.0


@register.simple_tag
def qr_code(url: str, title: str) -> SafeString:
    svg = segno.make_qr(url, error="m").svg_inline(
        title=title, omitsize=True, light="#fff", svgclass="qr", lineclass=None
    )
    return SafeString(svg)  # segno escapes the title, and the address is only drawn


@register.simple_tag
def disk_is_low() -> bool:
    return disk.is_low()


@register.simple_tag
def second_folder_problem() -> str:
    return second_folder.problem()


@register.simple_tag
def is_embedded() -> bool:
    return connection.vendor == "sqlite"


@register.filter
def seems_at_the_computer(request: HttpRequest) -> bool:
    return control.seems_at_the_computer(request)


@register.simple_tag
def live_stream(kind: str, key: str) -> str:
    """Returns a topic's stream address. Use it only on a page whose visitor may see the topic."""
    return stream_path(Topic(kind, key))
