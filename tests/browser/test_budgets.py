"""Pages stay calm at a real club's size: 40 players a night, 20 nights, 200 on the roster.

To hold another page to the rules, add it to `PAGES`.
"""

import re
from collections import Counter
from typing import NamedTuple

import pytest
from django.conf import settings
from django.test import Client
from django.urls import reverse

from tests.support import build
from tests.support.leagues import league_season
from tests.support.money import TERMS
from tournaments.entries.services import entries
from tournaments.money import services as money
from tournaments.news import services as news
from tournaments.regulars.services import lists
from tournaments.seasons.queries.seasons import nights_of
from tournaments.setup.demo import add_demo_club

PHONE, SMALL_PHONE = {"width": 390, "height": 800}, {"width": 360, "height": 640}
PHRASE_WORDS, MAX_REPEATS = 5, 4


class Page(NamedTuple):
    route: str
    of: str = "club"  # a key of `addresses`, which gives the route's arguments
    height: int | None = None  # of the main region on `PHONE`, in pixels
    controls: int | None = None  # visible links, buttons, folds and fields
    opened: tuple[str, ...] = ()  # selectors of what is pressed first
    first_screen: str = ""  # a selector, all of whose matches show without scrolling
    signed_in: bool = True  # as the club's owner


HANDS, DECK = "[data-fold=part]:has(.hand) > summary", "[data-fold=part]:has(.decks) > summary"
PAGES = [
    Page("desk", "tonight", 2400, 40, first_screen=".table-code"),
    Page("desk", "next", 3700),  # a row for each of the 44 expected
    Page("desk", "drafted", 3200),
    Page("desk", "scored", 2400, 40),
    Page("desk", "last", 2400, 40),
    Page("standings", "tonight", 3200),
    Page("standings", "last", 3200, first_screen="tbody tr:first-child .total"),
    Page("standings-embed", "last", 3200, signed_in=False),
    Page("tournament", "tonight", 2400),
    Page("tournament", "next", 2400, signed_in=False),
    Page("round", "round", 3200),
    Page("round-tables", "round", 3200),
    Page("round-choose", "next", 2400),
    Page("room", "tonight", 2400),
    Page("penalties", "tonight", 2400),
    Page("tournament-settings", "tonight", 2400),
    Page("paper", "tonight", 2400),
    Page("night-summary", "last", 3200),
    Page("season", "season", 3200),
    Page("season", "season", opened=("#by-night",)),
    Page("season-embed", "season", 3200, signed_in=False),
    Page("season-nights", "season", 2400),
    Page("season-race", "season", opened=("#figures",)),
    Page("season-final", "closed season", 2400),
    Page("season-settings", "season", 2400),
    Page("records", height=3200),
    Page("home", "site"),
    Page("home", "site", signed_in=False),
    Page("clubs", "site", signed_in=False),
    Page("club"),
    Page("my-games"),
    Page("players", height=3200),
    Page("season-regulars", "season", 2400),
    Page("call-round", "next", 2400, 40),
    Page("cash-box", "last", 2400, 40),
    Page("season-statement", "season", 2400),
    Page("standings", "league night", 3200),
    Page("teams", "league night", 2400),
    Page("season", "league", 3200),
    Page("season-teams", "league", 2400),
    Page("season-moves", "league", 2400),
    Page("season-league", "season", 2400, 25),
    Page("handicaps"),
    Page("news"),
    Page("player", "player"),
    Page("games"),
    Page("ratings"),
    Page("house-rules-new", controls=25),
    Page("house-rules-new", controls=25, opened=(HANDS, ".hand summary", ".hand + .hand summary")),
    Page("house-rules-new", controls=25, opened=(DECK,)),
]

MEASURE = """(wanted) => {
  const main = document.querySelector("main");
  const shown = (selector) => [...main.querySelectorAll(selector)].filter((each) =>
    each.checkVisibility() && each.getAttribute("aria-hidden") !== "true");
  return {
    height: Math.round(main.getBoundingClientRect().height),
    controls: shown("a[href], button, input, select, textarea, summary").length,
    primaries: shown(".primary").length,
    text: main.innerText,
    bottoms: wanted ? shown(wanted).map((each) => each.getBoundingClientRect().bottom) : [],
  };
}"""
SCROLLS_SIDEWAYS = """() => [document.documentElement, ...document.querySelectorAll("main div")]
  .filter((each) => each.tagName === "HTML" || getComputedStyle(each).overflowX === "auto")
  .some((each) => each.scrollWidth > each.clientWidth)"""
# Opening a fold closes the others of its kind on `toggle`, which the browser sends after the click.
FOLDS_HAVE_CLOSED = """() => {
  const kinds = [...document.querySelectorAll("[data-fold][open]")].map((f) => f.dataset.fold);
  return new Set(kinds).size === kinds.length;
}"""
TAB_LINES = (
    """() => new Set([...document.querySelectorAll(".tabs a")].map((a) => a.offsetTop)).size"""
)


def night_of_forty(club):
    night = build.tournament(club)
    for player in club.players.all()[:40]:
        entries.admit(night, player, here=True, by=None)
    return night


def switch_on_the_week(season, *charging):
    """The budgets hold with regulars, spares, fees and news in use."""
    roster = list(season.club.players.order_by("pk"))
    lists.add(season, roster[:38], as_spares=False, by=None)
    lists.add(season, roster[50:56], as_spares=True, by=None)
    news.publish(season.club, "No cards on the 14th", "The hall is being painted.", by=None)
    for night in charging:
        money.set_terms(night, by=None, **TERMS)
        for entry in night.entries.all()[:38]:
            money.set_paid(entry, True, by=None)


def addresses(club):
    closed, season = club.seasons.order_by("pk")
    nights = list(nights_of(season))
    at = [night.status for night in nights].index("running")
    named = {"last": nights[at - 1], "tonight": nights[at], "next": nights[at + 1]}
    named |= {"season": season, "closed season": closed, "player": club.players.earliest("pk")}
    switch_on_the_week(season, named["last"], named["tonight"])
    named["league night"] = league_season(club, list(club.players.all()[:40]))
    named["league"] = named["league night"].season
    named["drafted"] = build.draft(night_of_forty(club)).tournament
    named["scored"] = build.scored(build.published(night_of_forty(club))).tournament
    return {key: [club.slug, each.public_id] for key, each in named.items()} | {
        "site": [],
        "club": [club.slug],
        "round": [club.slug, nights[at].public_id, 2],
    }


def repeated_phrases(text):
    """Figures are skipped, so a sentence is the same whatever numbers it holds."""
    lines = [re.findall(r"[^\W\d]+", line) for line in text.splitlines()]
    phrases = Counter(
        " ".join(words[start : start + PHRASE_WORDS])
        for words in lines
        for start in range(len(words) - PHRASE_WORDS + 1)
    )
    return [phrase for phrase, times in phrases.items() if times > MAX_REPEATS]


def faults_of(tab, page):
    tab.set_viewport_size(PHONE)
    for selector in page.opened:
        tab.locator(selector).first.click()
        tab.wait_for_function(FOLDS_HAVE_CLOSED)
    found = tab.evaluate(MEASURE, page.first_screen)
    for measure, most in (("height", page.height), ("controls", page.controls), ("primaries", 1)):
        if most and found[measure] > most:
            yield f"{measure} is {found[measure]}, over {most}"
    if page.first_screen and max(found["bottoms"], default=float("inf")) > PHONE["height"]:
        yield f"{page.first_screen} is not in the first screen: {found['bottoms']}"
    if phrases := repeated_phrases(found["text"]):
        yield f"repeats {phrases[0]!r}"
    tab.set_viewport_size(SMALL_PHONE)
    if tab.evaluate(SCROLLS_SIDEWAYS):
        yield "scrolls sideways"
    if tab.evaluate(TAB_LINES) > 1:
        yield "wraps its tabs"


def test_a_phrase_may_stand_four_times_whatever_its_figures():
    rows = [f"Level on {points} points, ranked by wins" for points in range(5)]
    assert repeated_phrases("\n".join(rows[:4])) == []
    assert "Level on points ranked by" in repeated_phrases("\n".join(rows))


@pytest.mark.slow
def test_pages_keep_to_their_budgets(live_server, visitor, owner):
    arguments, client, faults = addresses(add_demo_club(owner)), Client(), []
    client.force_login(owner)
    name = settings.SESSION_COOKIE_NAME
    for locale in ("en-CA", "fr-CA"):
        staff, stranger = (visitor(base_url=live_server.url, locale=locale) for _ in range(2))
        cookie = {"name": name, "value": client.cookies[name].value, "url": live_server.url}
        staff.context.add_cookies([cookie])
        for tab in (staff, stranger):
            tab.add_init_script("window.EventSource = class { close() {} }")
        for page in PAGES:
            tab = staff if page.signed_in else stranger
            assert tab.goto(reverse(page.route, args=arguments[page.of])).ok, page
            assert tab.locator("html").get_attribute("lang").startswith(locale[:2]), page
            faults += [f"{page.route} of {page.of}, {locale}: {f}" for f in faults_of(tab, page)]
    assert not faults, "\n".join(faults)
