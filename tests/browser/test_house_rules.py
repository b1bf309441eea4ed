"""An organiser writes house rules on a phone, with the preview following."""

from playwright.sync_api import expect


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_the_editor_and_its_live_preview(club_api, as_owner, visitor):
    page = visitor(phone=True, storage_state=as_owner)
    page.goto(f"{club_api.club_url}house-rules/")
    press(page, "Open the editor")
    preview = page.get_by_role("region", name="Preview")
    expect(preview).to_contain_text("1120")

    page.get_by_label("Name of these rules").fill("Friday <b>rules</b>")
    press(page, "Add a category")
    category = page.locator(".category[open]")
    expect(category.locator("summary")).to_be_focused()
    expect(preview).to_contain_text("Tick the cards that count.")
    category.get_by_label("Name").fill("Knaves")
    category.get_by_label("Points").fill("45")
    category.get_by_label("the jack of clubs").check()
    category.get_by_label("the jack of spades").check()
    expect(preview).to_contain_text("1210")
    expect(category.locator("summary")).to_contain_text("Knaves 45 each: the black jacks")
    expect(category.get_by_label("the jack of spades")).to_be_focused()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    page.get_by_role("heading", name="The hands, in order").click()
    expect(category).to_be_hidden()
    page.locator(".hand summary").first.click()
    page.locator(".hand summary").filter(has_text="Knaves").click()
    expect(page.locator(".hand [open]")).to_have_count(1)
    page.get_by_role("button", name="Move up Knaves").focus()
    for place in (5, 4):
        page.keyboard.press("Enter")
        expect(preview).to_contain_text(f"{place}. Knaves")

    page.get_by_role("heading", name="The deck").click()
    deck = page.get_by_label("5 players: Take out")
    deck.fill("2c")
    expect(preview).to_contain_text("The deck for 5 has 51 cards")
    press(page, "Save the rules")
    expect(page.locator("main").get_by_role("alert")).to_contain_text("cannot be dealt evenly")
    expect(deck).to_have_value("2c")
    deck.fill("3♣, 10♦")
    deck.press("Enter")

    page.get_by_role("link", name="Friday <b>rules</b>", exact=True).click()
    expect(page.get_by_role("row", name="4. Knaves")).to_contain_text("The black jacks: 45 each")
    (saved,) = club_api("GET", "house-rules/")["results"]
    assert saved["data"]["decks"][2]["removed"] == ["3C", "TD"]
