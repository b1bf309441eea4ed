"""Pages that a whole hall opens at once are drawn once. See "Shared pages" in docs/speed.md."""

import gzip
from collections.abc import Callable, Hashable

from django.contrib.messages import get_messages
from django.http import HttpRequest, HttpResponse
from django.middleware.gzip import re_accepts_gzip
from django.utils.cache import patch_vary_headers

from salad_league.clubs.access import Access
from salad_league.clubs.models import Player
from salad_league.core.languages import current_language
from salad_league.core.memo import Memo

# No longer, since a page says what time it is on the round's clock.
_PAGES: Memo[bytes] = Memo(most=32 * 2**20, seconds=10)


def shared_page(
    request: HttpRequest, access: Access, version: Hashable, draw: Callable[[], HttpResponse]
) -> HttpResponse:
    """For a visitor who has been admitted. `version` changes with whatever the page lists.

    The page may depend on the visitor's role, but not on who they are. It marks a player's rows
    with `data-player`, and those of the visitor are picked out here.
    """
    is_news = "seen" in request.GET
    player = None if is_news else access.player  # an open page picks out its own rows
    if (key := _key(request, access, version)) is None or (not is_news and get_messages(request)):
        response = draw()
        response.content = _marked(response.content, player)
        return response
    page = shared = _PAGES.recall(key, lambda: _packed(draw().content))
    if player:
        own = (key, player.pk)
        page = _PAGES.recall(own, lambda: _packed(_marked(gzip.decompress(shared), player)))
    if re_accepts_gzip.search(request.headers.get("Accept-Encoding", "")):
        response = HttpResponse(page, headers={"Content-Encoding": "gzip"})
    else:
        response = HttpResponse(gzip.decompress(page))
    patch_vary_headers(response, ("Accept-Encoding",))
    return response


def _key(request: HttpRequest, access: Access, version: Hashable) -> Hashable | None:
    """None if this answer is nobody else's, not even the same browser's next time."""
    # An organiser's pages hold forms, whose token is good for one browser.
    browser = request.META.get("CSRF_COOKIE") if access.is_organiser else ""
    if request.method != "GET" or browser is None:
        return None
    club, user = access.club, access.user
    query = tuple((name, name == "seen" or tuple(said)) for name, said in request.GET.lists())
    return (
        (request.path, query, current_language()),
        (access.role, user and user.is_staff, access.link is None, browser),
        (club.pk, club.version, version),
    )


def _marked(page: bytes, player: Player | None) -> bytes:
    if player is None:
        return page
    # Nobody's text can look like these, since its quotation marks are escaped.
    who = f'="{player.public_id}"'.encode()
    page = page.replace(b'data-visitor=""', b"data-visitor" + who)
    return page.replace(b"data-player" + who, b'class="me" data-player' + who)


def _packed(page: bytes) -> bytes:
    return gzip.compress(page, compresslevel=5)
