"""The header leaves a phone's screen to the page, and hides no link for good."""

import pytest
from playwright.sync_api import expect

from salad_league.accounts.services import set_language
from tests.support.browsers import DESKTOP


@pytest.mark.parametrize("language", ["en", "fr-ca"])
def test_it_takes_two_rows_on_a_phone_and_the_keyboard_opens_the_rest(
    browse, inspector, club, owner, language
):
    set_language(owner, language)
    page = browse(owner)
    page.goto(club.get_absolute_url())
    header = page.get_by_role("banner")
    assert header.bounding_box()["height"] < 3 * 44
    expect(header.get_by_role("link")).to_have_count(6)

    header.get_by_role("button").press("Enter")
    page.keyboard.press("Tab")
    expect(header.locator(":focus")).to_have_attribute("href", "/clubs/hall/players/")
    expect(header.get_by_role("link")).to_have_count(9)
    inspector.check(page, f"the menu in {language}")

    page.keyboard.press("Escape")
    page.set_viewport_size(DESKTOP)
    expect(header.get_by_role("link")).to_have_count(9)
    expect(header.get_by_role("button")).to_have_count(0)
