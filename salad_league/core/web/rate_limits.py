"""Counts rate limits in the cache."""

import time
from contextlib import suppress

from django.core.cache import cache
from django.http import HttpRequest
from django.utils.translation import gettext as _

from salad_league.core.errors import TooFast
from salad_league.core.ids import digest


def client_address(request: HttpRequest) -> str:
    """Returns the address that limits count by. The middleware makes an IPv6 /64 one address."""
    return str(request.META.get("REMOTE_ADDR", ""))


def count_against(key: str, *, limit: int, seconds: int) -> None:
    """Counts one use of `key`, and refuses it if that makes more than `limit` in this window."""
    counter = _counter(key, seconds)
    if cache.add(counter, 1, seconds + 1):
        return
    try:
        uses = cache.incr(counter)
    except ValueError:  # evicted since the line above
        return
    if uses > limit:
        raise _too_fast(seconds)


def count_guess(key: str, guess: str, *, seconds: int) -> None:
    """Counts a wrong guess for `check_limit`. Asking again for the same dead link counts once."""
    counter = _counter(key, seconds)
    is_new = cache.add(f"guess:{counter}:{digest(guess)}", True, seconds + 1)
    if is_new and not cache.add(counter, 1, seconds + 1):
        with suppress(ValueError):  # evicted meanwhile
            cache.incr(counter)


def check_limit(key: str, *, limit: int, seconds: int) -> None:
    """Refuses once `key` is used up, and counts nothing. It serves limits on failures alone."""
    if cache.get(_counter(key, seconds), 0) >= limit:
        raise _too_fast(seconds)


def _counter(key: str, seconds: int) -> str:
    return f"limit:{key}:{int(time.time()) // seconds}"


def _too_fast(seconds: int) -> TooFast:
    wait = seconds - int(time.time()) % seconds
    message = _("Too many requests. Try again in %(wait)d seconds.") % {"wait": wait}
    return TooFast("too_fast", message, retry_after=wait)
