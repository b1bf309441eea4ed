"""Two people and two bots at one table, in real browsers."""

import json
import re
from dataclasses import replace

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from games.engine.cards import cards_of
from games.engine.records import replay
from games.engine.rules import DeckPlan
from games.engine.serial import rules_to_data
from tests.browser.test_night import fits_the_screen
from tests.games.online.tables import TWO_HANDS
from tests.support.site import eventually

PLAYABLE = "#hand:not(:has(.sending)) button:not([aria-disabled])"
SIX_EACH = DeckPlan(players=4, packs=1, removed=cards_of("2345678"))
SHORT_GAME = replace(TWO_HANDS, decks=(TWO_HANDS.decks[0], SIX_EACH, *TWO_HANDS.decks[2:]))


def sit_down(page, link):
    page.goto(link)
    page.get_by_role("link", name="Sit down").click()
    page.get_by_text("Colours, pace and keys").click()
    page.get_by_label("How fast").select_option(label="Quickly")
    page.get_by_text("Colours, pace and keys").click()
    return page


def held(page):
    return page.locator("#hand button").evaluate_all("cards => cards.map((card) => card.value)")


def take_turn(page, by_keyboard):
    """Does whatever the table asks for now, if anything."""
    # It does not wait for the control, which may be the other browser's to bring about.
    box = page.locator(f"{PLAYABLE}, #next-hand").evaluate_all(
        "([first]) => first && (first.focus(), first.getBoundingClientRect().toJSON())"
    )
    if box and by_keyboard:
        page.keyboard.press("Enter")
    elif box:
        page.mouse.dblclick(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


@pytest.mark.slow
def test_two_browsers_and_two_bots_finish_a_game_across_a_restart(site, visitor):
    api = site.club_api("hall")
    site.serve()
    rules = api("POST", "house-rules/", {"data": rules_to_data(SHORT_GAME)})["id"]
    ann, bo = (api("POST", "players/", {"name": name})["id"] for name in ("Ann", "Bo"))
    links = [api("POST", f"players/{player}/links/")["url"] for player in (ann, bo)]
    seats = [{"player": ann}, {"bot": "strong"}, {"player": bo}, {"bot": "medium"}]
    game = api("POST", "games/", {"rules": rules, "mode": "online", "seats": seats})["id"]
    phone, desktop = sit_down(visitor(phone=True), links[0]), sit_down(visitor(), links[1])

    def play_until(done):
        def step():
            if done():
                return True
            take_turn(phone, by_keyboard=False)
            take_turn(desktop, by_keyboard=True)
            return False

        eventually(step, 400, pause=0.3)  # looking more often would only slow the bots down

    play_until(lambda: len(held(desktop)) <= 4 and phone.locator(PLAYABLE).count())
    cards = held(phone)
    site.kill()
    phone.wait_for_timeout(700)
    phone.locator(PLAYABLE).first.click()
    expect(phone.get_by_text("Nothing is lost")).to_be_visible()
    site.serve()
    expect(phone.locator("#hand button")).to_have_count(len(cards) - 1)  # sent again, and once
    desktop.reload()

    play_until(lambda: all(page.locator("#game-over").count() for page in (phone, desktop)))
    result = api("GET", f"games/{game}/")
    assert result["status"] == "confirmed"
    for page in (phone, desktop):
        shown = page.locator("#game-over li b").all_inner_texts()
        assert list(map(int, shown)) == sorted(result["totals"])
    expect(desktop.get_by_role("log")).to_contain_text("The game is over")

    with desktop.expect_download() as download:
        desktop.get_by_role("link", name="Download the record").click()
    assert (
        list(replay(json.loads(download.value.path().read_text("utf-8"))).totals)
        == result["totals"]
    )
    phone.get_by_role("button", name="Review my play").click()
    expect(phone.locator("#review")).to_contain_text(re.compile("It saves about|Well played"))
    assert "Traceback" not in site.output


def test_the_aim_and_every_card_fit_a_small_phone_in_french(shared_site, visitor):
    phone = visitor(phone=True, locale="fr-CA")
    phone.set_viewport_size({"width": 360, "height": 640})
    for players in ("4", "8"):
        phone.goto(shared_site.url + reverse("online-new"))
        phone.get_by_label("Joueurs à la table").select_option(players)
        phone.get_by_role("button", name="Jouer contre des robots").click()
        expect(phone.locator(".my-turn")).to_be_attached()
        expect(phone.locator(".object")).to_contain_text("Le plus bas pointage gagne.")
        expect(phone.locator(".object")).to_contain_text("toutes les levées, 10 pts")
        for part in (*phone.locator(".stakes").all(), phone.locator("#hand button").last):
            expect(part).to_be_in_viewport(ratio=0.99)
        assert fits_the_screen(phone)
