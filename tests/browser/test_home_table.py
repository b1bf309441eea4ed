"""A home league's table uses its page on a phone."""

from datetime import date, timedelta

from playwright.sync_api import expect

from tests.browser.hall import Night

TOTALS = {"Ann": 220, "Bo": 350, "Cy": 410, "Di": 140}


def test_typed_totals_stay_through_the_other_buttons(club_api, visitor):
    api, phone = club_api, visitor(phone=True)
    night = Night(api, TOTALS)
    began = date.fromisoformat(api("GET", night.path)["starts_at"][:10]) - timedelta(days=5)
    played, due = began + timedelta(days=2), began + timedelta(days=20)
    api("PATCH", night.path, {"starts_at": f"{began}T19:00"})
    night.seat()
    api("PATCH", f"{night.path}rounds/1/", {"play_by": str(due)})
    phone.goto(api("POST", f"players/{night.players[0]}/links/")["url"])
    phone.get_by_role("link", name="Your table").first.click()
    phone.get_by_text("Played on paper?").click()
    for name, total in TOTALS.items():
        phone.get_by_label(name, exact=True).fill(str(total))

    phone.get_by_role("button", name="Show mine to my table").click()
    expect(phone.locator("#mates")).to_contain_text("Hide mine")
    phone.get_by_label("The day of the game").fill(str(played))
    phone.get_by_role("button", name="Save the day").click()
    expect(phone.locator("#day")).to_contain_text("Your table meets on")
    phone.get_by_role("button", name="Send in the result").click()

    expect(phone.locator("#messages")).to_contain_text("The result is sent in.")
    path = f"games/{night.tables[0]['game']}/"
    api("POST", f"{path}confirm/")
    game = api("GET", path)
    assert (game["totals"], game["played_on"]) == (list(TOTALS.values()), str(played))
