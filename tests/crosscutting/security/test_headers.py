"""What every answer tells browsers and caches."""

import re

import pytest
from django.urls import reverse

from salad_league.clubs.services.links import issue_link
from salad_league.core.web.middleware import SECRET_ARGUMENTS
from tests.crosscutting.access.test_every_route import walk
from tests.crosscutting.security.walking import addresses, text_of
from tests.support import build

FRAMES = {"season-embed", "standings-embed"}
INLINE_SCRIPT = re.compile(
    r'<script(?![^>]*(?: src=|type="application/json"))'
    r'|<[^>]+\s(?:on[a-z]+|hx-on[^=]*)="|"javascript:'
)
INLINE_STYLE = re.compile(r'<style|<[^>]+\sstyle="')


def faults_in(name, answer):
    policy = dict(part.split(" ", 1) for part in answer["Content-Security-Policy"].split("; "))
    caching = set(answer["Cache-Control"].split(", "))
    page = text_of(answer) if "html" in answer.get("Content-Type", "") else ""
    is_frame = name in FRAMES
    holds = {
        "runs only the site's scripts": policy["script-src"] == policy["default-src"] == "'self'",
        "has no inline script": not INLINE_SCRIPT.search(page),
        "has no style that is blocked": "style-src" in policy or not INLINE_STYLE.search(page),
        "is framed only if meant to be": ("frame-ancestors" not in policy) == is_frame,
        "is in no shared cache": "no-store" in caching or {"private", "no-cache"} <= caching,
        "varies by who asks": {"Cookie", "Authorization"} <= set(answer["Vary"].split(", ")),
        "keeps its address from referrers": answer["Referrer-Policy"] == "strict-origin",
    }
    return [f"{name} ({answer.status_code}): not {what}" for what, ok in holds.items() if not ok]


@pytest.mark.slow
def test_every_route_is_protected_for_a_stranger_and_for_an_operator(client, office, things):
    game = build.game(build.club("annex"))
    link = issue_link(game.seats.first().player, by=None)
    pages = [
        *addresses(things),
        ("table", game.table_path),
        ("player-link", reverse("player-link", args=[link.token])),
        ("missing", "/no/such/page/"),
        ("admin", "/admin/"),
        ("admin", "/admin/clubs/club/"),
        ("admin", f"/admin/clubs/club/{game.club.pk}/change/"),
    ]
    assert len(pages) > 200
    found = [
        fault
        for name, url in pages
        for browser in (client, office)
        for fault in faults_in(name, browser.get(url))
    ]
    assert found == []


def test_a_page_behind_a_secret_is_never_stored(client, things):
    secret = {name for name, needed in walk() if SECRET_ARGUMENTS & set(needed)}
    pages = [url for name, url in addresses(things) if name in secret]
    assert len(pages) > 10
    assert [url for url in pages if "no-store" not in client.get(url)["Cache-Control"]] == []


def test_a_members_page_is_not_served_to_whoever_asks_next(client, desk, club):
    night = build.tournament(club, 4)
    build.closed(night)
    type(club).objects.update(is_public=False)
    for url in (night.get_absolute_url(), reverse("ratings", args=[club.slug])):
        seen = desk.get(url)
        assert seen.status_code == 200
        assert client.get(url).status_code == 302
        assert client.get(url, headers={"If-None-Match": seen.get("ETag", "*")}).status_code == 302


def test_signing_out_empties_the_browsers_cache_of_the_site(desk):
    assert desk.post("/accounts/logout/")["Clear-Site-Data"] == '"cache"'
