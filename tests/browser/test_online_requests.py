"""A page does not ask again for what the answer to its own card has brought."""

from playwright.sync_api import expect

from tests.browser.test_online import PLAYABLE, sit_down


def test_a_card_takes_one_request_and_another_players_card_is_still_fetched(club_api, visitor):
    api = club_api
    ann, bo = (api("POST", "players/", {"name": name})["id"] for name in ("Ann", "Bo"))
    links = [api("POST", f"players/{player}/links/")["url"] for player in (ann, bo)]
    seats = [{"bot": "medium"}, {"player": ann}, {"player": bo}, {"bot": "medium"}]
    api("POST", "games/", {"rules": "classic", "mode": "online", "seats": seats})
    first, second = (sit_down(visitor(), link) for link in links)
    for page in (first, second):
        expect(page.locator("html")).to_have_attribute("data-live", "")
    first.clock.set_fixed_time(first.evaluate("Date.now()") / 1000)  # so no check comes due
    asked = []
    first.on("request", lambda request: asked.append(request))

    first.locator(PLAYABLE).first.click()
    second.locator(PLAYABLE).first.click()

    expect(first.locator("ol.previous li")).to_have_count(4)
    answers = [(request.method, request.response().status) for request in asked[:2]]
    assert answers == [("POST", 200), ("GET", 200)]
