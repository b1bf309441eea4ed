"""Caches the pages that a whole hall opens at once. See docs/development/architecture.md."""

import gzip
from collections.abc import Callable, Hashable

from django.contrib.messages import get_messages
from django.http import HttpRequest, HttpResponse
from django.middleware.gzip import re_accepts_gzip
from django.templatetags.static import static
from django.utils.cache import patch_vary_headers
from django.utils.html import format_html
from django.utils.text import compress_string

from salad_league.clubs.access import Access
from salad_league.core.caching.memo import Memo
from salad_league.core.web.languages import current_language

# No longer, since a page says what time it is on the round's clock.
_PAGES: Memo[bytes] = Memo(max_size=16 * 2**20, seconds=10)


def shared_page(
    request: HttpRequest, access: Access, version: Hashable, draw: Callable[[], HttpResponse]
) -> HttpResponse:
    """Serves a page from the cache to an admitted visitor, drawing it once for each `version`.

    The version must change with whatever the page lists. The page may depend on the visitor's role,
    but not on who they are. It marks a player's rows with `data-player`, and the browser picks out
    the visitor's.
    """
    is_poll = bool(request.GET.get("seen"))  # which shows no messages, and knows its visitor
    if (key := _key(request, access, version)) is None or (not is_poll and get_messages(request)):
        page = _packed(draw())
    else:
        page = _PAGES.recall(key, lambda: _packed(draw()))
    own_rows = b"" if is_poll else _own_rows(access)
    if not own_rows and re_accepts_gzip.search(request.headers.get("Accept-Encoding", "")):
        response = HttpResponse(page, headers={"Content-Encoding": "gzip"})
    else:
        response = HttpResponse(gzip.decompress(page).replace(b"</body>", own_rows + b"</body>"))
    patch_vary_headers(response, ("Accept-Encoding",))
    return response


def _key(request: HttpRequest, access: Access, version: Hashable) -> Hashable | None:
    """Returns the cache key, or None if the answer cannot be reused, even for the same browser."""
    # An organiser's pages hold forms, whose token is good for one browser.
    browser = request.META.get("CSRF_COOKIE") if access.is_organiser else ""
    if request.method != "GET" or browser is None:
        return None
    club, user = access.club, access.user
    asked = request.GET
    query = tuple((n, bool(asked[n]) if n == "seen" else tuple(asked.getlist(n))) for n in asked)
    return (
        (request.path, query, current_language()),
        (access.role, user and user.is_staff, access.link is None, access.is_insider, browser),
        (club.pk, club.version, version),
    )


def _packed(response: HttpResponse) -> bytes:
    if response.status_code != 200:
        raise ValueError("Only a page can be shared. Its view refuses by raising.")
    return compress_string(response.content)


def _own_rows(access: Access) -> bytes:
    if access.player is None:
        return b""
    tag = '<script defer src="{}" data-visitor="{}"></script>'
    return format_html(tag, static("own-rows.js"), access.player.public_id).encode()
