"""Who in a members-only club gets the same news. See "Open pages" in docs/speed.md."""

from collections.abc import Collection

from django.http import HttpResponse
from django.urls import Resolver404, resolve

from salad_league.accounts.queries import sessions_by_key
from salad_league.clubs.access import Access, accesses_to
from salad_league.clubs.models import Club
from salad_league.clubs.queries import links_by_digest
from salad_league.clubs.views.base import LINKS
from salad_league.core.live.audiences import AUDIENCE
from salad_league.core.lookups import find


def audiences(path: str, session_keys: Collection[str]) -> dict[str, str]:
    """What `club_page` would find for each, in the same few queries for any number."""
    try:
        slug = resolve(path).kwargs.get("slug", "")
    except Resolver404:
        return {}
    if (club := find(Club, slug=slug)) is None:
        return {}
    sessions = sessions_by_key(session_keys)
    held = {key: each.data.get(LINKS, {}).get(slug, "") for key, each in sessions.items()}
    links = links_by_digest(list(filter(None, held.values())))
    visitors = [(each.user, links.get(held[key])) for key, each in sessions.items()]
    return dict(zip(sessions, map(_audience_of, accesses_to(club, visitors)), strict=True))


def for_audience(access: Access, news: HttpResponse) -> HttpResponse:
    """Lets the news go to others of the visitor's audience who asked for it in the same words."""
    if audience := _audience_of(access):
        news[AUDIENCE] = audience
    return news


def _audience_of(access: Access) -> str:
    """Nothing for whoever sees less than a player does, or more, as the site's operators do."""
    if not access.sees_club or access.is_door:
        return ""
    ways_in = {"account": access.user, "member": access.role, "link": access.link}
    return "+".join(name for name, held in ways_in.items() if held)
