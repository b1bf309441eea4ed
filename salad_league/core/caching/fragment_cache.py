"""Caches each drawn row of a long list, since a score changes only a few of a thousand."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from salad_league.core.web.languages import current_language

MAX_CACHED = 20_000  # 50 MB at most


def draw_rows(template: str, rows: Iterable[NamedTuple], between: str = "") -> SafeString:
    return SafeString(between.join(draw_each(template, rows)))


def draw_each(template: str, rows: Iterable[NamedTuple]) -> list[SafeString]:
    """Draws each row, or takes it from the cache.

    The template sees a row's fields and nothing else, so what is cached cannot be stale. Fields are
    plain values. A model would not do: it equals itself after a change.
    """
    draw, language = _draw.__wrapped__ if settings.DEBUG else _draw, current_language()
    return [draw(template, language, row) for row in rows]


@lru_cache(maxsize=MAX_CACHED)
def _draw(template: str, language: str, row: NamedTuple) -> SafeString:
    lines = render_to_string(template, row._asdict()).splitlines()
    return SafeString(" ".join(filter(None, map(str.strip, lines))))
