"""Rate limits, counted in the cache."""

import time

from django.core.cache import cache
from django.utils.translation import gettext as _

from salad_league.core.errors import TooFast


def count_against(key: str, *, limit: int, seconds: int) -> None:
    """Count one use of `key`, and refuse it if that makes more than `limit` in this window."""
    window, elapsed = divmod(int(time.time()), seconds)
    counter = f"limit:{key}:{window}"
    if cache.add(counter, 1, seconds + 1):
        return
    try:
        uses = cache.incr(counter)
    except ValueError:  # evicted since the line above
        return
    if uses > limit:
        wait = seconds - elapsed
        message = _("Too many requests. Try again in %(wait)d seconds.") % {"wait": wait}
        raise TooFast("too_fast", message, retry_after=wait)
