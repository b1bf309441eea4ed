"""Every paper, printed by Chromium on both sizes and shown on a phone."""

import re
from itertools import product
from math import ceil

import pytest
from playwright.sync_api import expect

from games.engine.presets import PRESET_NAMES, make_rules
from games.engine.schemes import DECK_NAMES
from tests.support import build
from tests.support.site import eventually

SIZES = ("Letter", "A4")
A4_WIDTH = 703  # CSS pixels inside the margins; Letter is wider
NAMES = [
    ("Łłóżć Ééàü-Ñøß Longname " * 4)[:80],
    "李" * 80,
    "W" * 80,
    "Łettuce Émincée",
    "李 Radish",
    *(f"Player {number}" for number in range(6, 18)),
]
SMALLEST_TYPE = """all => Math.min(...all
  .filter(each => [...each.childNodes].some(node => node.nodeType === 3 && node.data.trim()))
  .map(each => Math.round(parseFloat(getComputedStyle(each).fontSize) * 7.5) / 10))"""
CUT_AT_THE_TOP = """names => names.filter(name => {
  const pen = document.createElement("canvas").getContext("2d"), text = new Range();
  pen.font = getComputedStyle(name).font;
  text.selectNodeContents(name);
  const ink = pen.measureText(name.innerText);
  const baseline = text.getBoundingClientRect().top + ink.fontBoundingBoxAscent;
  return baseline - ink.actualBoundingBoxAscent < name.getBoundingClientRect().top;
}).map(name => name.innerText)"""
LONG_RULES = """
from dataclasses import replace
from games.engine.presets import make_rules
from games.house_rules.services import store_rules
full = make_rules("full")
again = tuple(replace(hand, key=f"{hand.key}-again") for hand in full.hands)
print(store_rules(replace(full, key="twice", name="Twice over", hands=full.hands + again)).digest)
"""


class Hall:
    """A `full` night for 17 at tables of 8, with one round scored and someone waiting."""

    def __init__(self, site):
        self.site, self.api = site, site.add_club("paper")
        api = self.api
        settings = {"rules": "full", "table_sizes": [8], "capacity": len(NAMES)}
        self.id = api("POST", "tournaments/", {"name": NAMES[0], **settings})["id"]
        night = f"tournaments/{self.id}/"
        entries = [
            api("POST", f"{night}entries/", {"name": name, "check_in": True})
            for name in (*NAMES, "Waiting Player")
        ]
        api("POST", f"{night}rounds/")
        eventually(lambda: api("GET", f"{night}rounds/1/")["status"] == "draft")
        totals = build.totals(8, rules=make_rules("full"))
        for table in api("POST", f"{night}rounds/1/publish/")["tables"]:
            api("POST", f"games/{table['game']}/results/", {"totals": totals})
        penalty = {"entry": entries[3]["id"], "points": 50, "reason": "Late to the table"}
        api("POST", f"{night}penalties/", penalty)
        self.paper = f"{api.club_url}{night}paper/"
        seats = [{"player": entry["player"]} for entry in entries[:8]]
        game = api("POST", "games/", {"rules": "full", "seats": seats})["id"]
        self.longest_names = f"{api.club_url}games/{game}/paper/"


@pytest.fixture(scope="module")
def hall(shared_site):
    return Hall(shared_site)


@pytest.fixture
def page(as_owner, visitor):
    return visitor(phone=True, storage_state=as_owner, color_scheme="dark")


def sides(rules):
    return [2, 2] if rules == "full" else [1, 1]


def overflow(page):
    return page.evaluate("document.documentElement.scrollWidth - innerWidth")


def printed(page, folder, name):
    """The pages on Letter and on A4, having checked that nothing is too wide anywhere."""
    assert overflow(page) <= 0
    phone = page.viewport_size
    page.set_viewport_size({"width": A4_WIDTH, "height": 960})
    page.emulate_media(media="print")
    assert overflow(page) <= 0  # or Chromium would shrink the page to fit, and hide the fault
    spilling = "cells => cells.filter(c => c.scrollWidth > c.clientWidth + 1).map(c => c.innerText)"
    assert page.locator(".paper :is(th, td, li)").evaluate_all(spilling) == []
    pdfs = [page.pdf(format=size, path=folder / f"{name}-{size}.pdf") for size in SIZES]
    page.emulate_media(media="screen")
    page.set_viewport_size(phone)
    return [len(re.findall(rb"/Type\s*/Page\b", pdf)) for pdf in pdfs]


@pytest.mark.parametrize(
    ("path", "pages"),
    [("rounds/1/seating", 1), ("rounds/1/sheets", 4), ("door", 1), ("standings", 2)],
)
def test_a_tournaments_papers_fit_both_sizes(hall, page, tmp_path, path, pages):
    page.goto(f"{hall.paper}{path}/")
    assert printed(page, tmp_path, path.split("/")[-1]) == [pages, pages]


def test_every_rounds_seats_fit_a_phone_and_both_sizes(hall, page, tmp_path):
    page.goto(f"{hall.paper}plan/")
    page.get_by_role("button", name="Plan for the").click()
    expect(page.locator(".plan tbody tr")).to_have_count(len(NAMES))
    assert printed(page, tmp_path, "plan") == [1, 1]


def test_a_full_game_for_eight_with_the_longest_names_takes_two_sides_at_11_pt(
    hall, page, tmp_path
):
    page.goto(hall.longest_names)
    page.emulate_media(media="print")
    assert page.locator(".paper *").evaluate_all(SMALLEST_TYPE) >= 11
    assert printed(page, tmp_path, "sheet") == [2, 2]


def test_the_accent_on_a_dealers_capital_is_printed(hall, page):
    names = ["Éloi Chou", "Åsa Dill", "Ömer Cress"]
    seats = [{"player": hall.api("POST", "players/", {"name": name})["id"]} for name in names]
    game = hall.api("POST", "games/", {"rules": "classic", "seats": seats})["id"]
    page.goto(f"{hall.api.club_url}games/{game}/paper/")
    page.emulate_media(media="print")
    expect(page.locator(".dealer .name").first).to_have_text("Éloi Chou")
    assert page.locator(".grid .name").evaluate_all(CUT_AT_THE_TOP) == []


@pytest.mark.parametrize("rules", ["classic", "full", "medium1", "medium2", "short"])
def test_a_blank_sheet_of_any_preset_but_full_fits_one_side(hall, page, tmp_path, rules):
    for players in (3, 6, 12):
        page.goto(f"{hall.site.url}/paper/blank/?rules={rules}&players={players}&deck=whole-suits")
        assert printed(page, tmp_path, f"blank-{rules}-{players}") == sides(rules)


@pytest.mark.parametrize("rules", ["classic", "full", "medium1", "medium2", "short"])
def test_ordinary_names_are_printed_whole(hall, page, tmp_path, rules):
    names = ["Margaret Olafsson", "Christopher Bell", "Ann Lee", "Jean Villeneuve", "Zoë Łuk"]
    seats = [{"player": hall.api("POST", "players/", {"name": name})["id"]} for name in names]
    game = hall.api("POST", "games/", {"rules": rules, "seats": seats})["id"]
    page.goto(f"{hall.api.club_url}games/{game}/paper/")
    cut = "names => names.filter(n => n.scrollWidth > n.clientWidth).map(n => n.innerText)"
    assert page.locator(".grid .name").evaluate_all(cut) == []
    assert printed(page, tmp_path, f"names-{rules}") == sides(rules)


def test_long_house_rules_flow_on_to_more_pages(hall, page, tmp_path):
    digest = hall.site.run("shell", "--no-imports", "-c", LONG_RULES).stdout.strip()
    page.goto(f"{hall.site.url}/paper/blank/?ruleset={digest}")
    letter, a4 = printed(page, tmp_path, "house-rules")
    assert letter == 3
    assert a4 in (2, 3)  # it is taller, and whether the last hand fits depends on the fonts


def test_cards_are_ticked_made_and_printed_eight_to_a_page(hall, page, tmp_path):
    page.goto(hall.paper)
    page.get_by_role("link", name="Players' cards").click()
    ticked = page.locator("[name=player]:checked")
    expect(ticked).to_have_count(len(NAMES))
    assert overflow(page) <= 0
    page.get_by_role("button", name="Tick all").click()
    page.get_by_label("Waiting Player").uncheck()
    page.get_by_label("Player 17").uncheck()
    cards = page.locator("[name=player]").count() - 2  # other tests add players to this club
    page.get_by_role("button", name="Make the cards").click()
    expect(page.locator(".cut-outs li")).to_have_count(cards)
    assert printed(page, tmp_path, "cards") == [ceil(cards / 8)] * 2


def test_ticking_all_takes_only_the_names_found(hall, page):
    page.goto(f"{hall.api.club_url}paper/cards/?tournament={hall.id}")
    page.get_by_label("Find a name").fill("radish")
    page.get_by_role("button", name="Tick none").click()
    page.get_by_role("button", name="Tick all").click()
    expect(page.locator("[name=player]:checked")).to_have_count(1)


def test_a_list_is_filtered_however_a_name_is_typed(hall, page):
    hall.api("POST", "players/", {"name": "Søren O\u2019Leek-Weiß"})
    page.goto(f"{hall.api.club_url}players/")
    page.get_by_label("Find a name").fill("soren o'leek-weiss")
    expect(page.locator("[data-name]:visible")).to_have_count(1)


def test_the_print_button_prints(hall, page):
    page.goto(f"{hall.paper}door/")
    page.evaluate("window.print = () => { document.title = 'printed' }; 0")
    page.get_by_role("button", name="Print").click()
    expect(page).to_have_title("printed")


@pytest.mark.parametrize("locale", ["en", "fr-CA"])
def test_the_rules_of_each_preset_print_on_one_sheet(hall, visitor, tmp_path, locale):
    page, sheets = visitor(phone=True, locale=locale), {}
    # A preset and a deck fill separate parts of the sheet, so each deck goes with the longest.
    longest = max(PRESET_NAMES, key=lambda rules: len(make_rules(rules).hands))
    for rules, deck in {*product(PRESET_NAMES, ["standard"]), *product([longest], DECK_NAMES)}:
        page.goto(f"{hall.site.url}/rules/?rules={rules}&deck={deck}&dampened=on")
        expect(page.locator("html")).to_have_attribute("lang", locale.lower())
        expect(page.locator(".hands tbody tr")).to_have_count(len(make_rules(rules).hands))
        sheets[rules, deck] = printed(page, tmp_path, f"rules-{rules}-{deck}")
    assert sheets == {each: [1, 1] for each in sheets}
