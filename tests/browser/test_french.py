"""A player turns the site to French and scores a hand on a phone."""

from playwright.sync_api import expect

from tests.browser.phones import NAMES, expect_easy_to_read, expect_status, tap_counts
from tests.browser.test_night import press
from tests.browser.test_table_sheet import Table
from tests.support import build


def test_a_hand_is_scored_in_french(club_api, visitor):
    table, counts = Table(club_api), build.counts()[1]
    phone = table.open_on(visitor(phone=True))
    press(phone, "Français")
    expect_status(phone, "Tout est enregistré")
    expect(phone.get_by_text("faite par une machine")).to_be_visible()
    expect_easy_to_read(phone)
    press(phone, "Compter cette manche")
    expect(phone.locator("#question")).to_contain_text("combien")
    expect_easy_to_read(phone)
    tap_counts(phone, counts["tricks"])
    press(phone, "Enregistrer la manche")
    expect(phone.get_by_text("Manche 2 sur 6")).to_be_visible()
    expect_status(phone, "Tout est enregistré")
    expect_easy_to_read(phone)
    assert [hand["counts"] for hand in table.game["hands"] if hand["counts"]] == [
        {"tricks": list(counts["tricks"])}
    ]
    expect(phone.locator("#totals")).to_contain_text(NAMES[0])


def test_the_language_is_chosen_without_a_script(shared_site, visitor):
    page = visitor(phone=True, java_script_enabled=False, locale="fr-CA")
    page.goto(f"{shared_site.url}/rules/")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Comment jouer")
    press(page, "English")
    expect(page.get_by_role("heading", level=1)).to_contain_text("How to play")
