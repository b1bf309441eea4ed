"""The desk by keyboard, against the real server."""

from playwright.sync_api import expect

from tests.browser.hall import Night
from tests.support import build


def type_cells(page, figures):
    for figure in figures:
        page.keyboard.type(str(figure or ""))
        page.keyboard.press("Enter")


def test_a_past_night_is_typed_in_and_corrected_by_keyboard(club_api, as_owner, visitor):
    api, desk = club_api, visitor(storage_state=as_owner)
    past = {"name": "Paper night", "rules": "classic", "rounds": 1, "starts_at": "2024-03-01T19:00"}
    night = api("POST", "tournaments/", past)["id"]
    desk.goto(f"{api.club_url}tournaments/{night}/desk/")
    expect(desk.get_by_role("link", name="Type in a round as played")).to_be_focused()
    desk.keyboard.press("Enter")
    expect(desk.get_by_label("Who sat where")).to_be_focused()
    desk.keyboard.type("Basil\nHazel\nKale\nSage\n\nDill\nCress\nBay\nPoppy")
    for key in ("Tab", "Tab", "Space", "Tab", "Enter"):
        desk.keyboard.press(key)

    expect(desk.get_by_role("link", name="Type in table 1")).to_be_focused()
    desk.keyboard.press("Enter")
    expect(desk.locator("[name=h1-tricks-0]")).to_be_focused()
    cells = [n for hand in build.counts().values() for row in hand.values() for n in row]
    type_cells(desk, [*cells[:8], cells[8] + 1, *cells[9:]])
    desk.keyboard.press("Enter")
    expect(desk.locator(".faulty")).to_contain_text("The queens add up to 5; there are 4.")
    expect(desk.locator("[name=h3-queens-0]")).to_be_focused()
    desk.keyboard.type(str(cells[8]))
    desk.keyboard.press("Control+Enter")

    expect(desk.get_by_role("link", name="Type in table 2")).to_be_focused()
    desk.keyboard.press("Enter")
    desk.get_by_role("link", name="Points").press("Enter")
    expect(desk.locator("[name=h1-points-0]")).to_be_focused()
    type_cells(desk, [n for hand in build.played(4, 1).hands for n in hand.points])
    desk.context.set_offline(True)
    desk.keyboard.press("Enter")
    expect(desk.get_by_text("That did not go through")).to_be_visible()
    desk.context.set_offline(False)
    desk.keyboard.press("Enter")
    expect(desk.get_by_role("button", name="Close round 1")).to_be_focused()

    games = sorted(api("GET", "games/")["results"], key=lambda game: game["table"])
    assert [(game["played_on"], game["totals"]) for game in games] == [
        ("2024-03-01", build.totals()), ("2024-03-01", build.totals(4, 1)),
    ]  # fmt: skip

    desk.goto(f"{api.club_url}games/{games[0]['id']}/totals/")
    desk.locator("[name=total0]").select_text()
    type_cells(desk, build.totals()[::-1])
    desk.keyboard.type("Read backwards")
    desk.keyboard.press("Enter")
    expect(desk.get_by_text("Ranks in the tournament")).to_be_visible()
    desk.get_by_role("button", name="Save the correction").press("Enter")
    expect(desk.get_by_text("Revision 2 confirmed")).to_be_visible()


def test_the_door_forgives_a_double_tap_and_a_hasty_enter(club_api, as_owner, visitor):
    api, door = club_api, visitor(phone=True, storage_state=as_owner)
    night = api("POST", "tournaments/", {"name": "Night", "rules": "classic"})["id"]
    for name in ("Basil Endive", "Joanne Leeson", "Hazel Crouton"):
        api("POST", f"tournaments/{night}/entries/", {"name": name})
    door.goto(f"{api.club_url}tournaments/{night}/desk/")
    for name in ("Dill Frisée", "Kale Radish"):
        api("POST", "players/", {"name": name})
    count = door.locator("#door-count")

    # The second click comes after the answer, and after the new buttons have settled.
    door.get_by_role("button", name="Check in Basil Endive").click()
    expect(count).to_contain_text("1 here")
    expect(door.get_by_role("button", name="Undo Basil")).to_have_css("pointer-events", "auto")
    door.mouse.down()
    door.mouse.up()
    # Kale's row moves up the list, which puts Dill's button where Kale's was.
    door.get_by_role("button", name="Check in Kale Radish").dblclick(delay=100)
    expect(count).to_contain_text("2 here")

    door.locator("#door-name").fill("hazel crouton")
    door.keyboard.press("Enter")
    expect(count).to_contain_text("3 here")
    expect(door.locator("#door-name")).to_have_value("")
    door.keyboard.type("Ann Lee")
    door.keyboard.press("Enter")
    expect(door.get_by_role("heading", name="Nobody is called exactly “Ann Lee”")).to_be_visible()
    expect(door.get_by_role("button", name="Check in Joanne Leeson")).to_be_visible()
    door.get_by_role("button", name="Add Ann Lee").click()
    expect(count).to_contain_text("4 here")
    here = api("GET", f"tournaments/{night}/entries/?status=checked_in")["results"]
    assert {row["name"] for row in here} == {
        "Basil Endive",
        "Kale Radish",
        "Hazel Crouton",
        "Ann Lee",
    }


def test_no_press_at_the_door_is_lost_on_a_slow_network(club_api, as_owner, visitor):
    api, door = club_api, visitor(phone=True, storage_state=as_owner)
    night = api("POST", "tournaments/", {"name": "Night", "rules": "classic"})["id"]
    names = ["Ann Endive", "Bo Endive", "Cy Endive", "Di Endive", "Ed Endive"]
    for name in names:
        api("POST", f"tournaments/{night}/entries/", {"name": name})
    door.goto(f"{api.club_url}tournaments/{night}/desk/")
    held = []
    door.route("**/door/", lambda route: route.continue_() if held else held.append(route))

    for name in names[:3]:
        door.get_by_role("button", name=f"Check in {name}").press("Enter")
    door.locator("#door-name").fill("Di Endive")
    door.keyboard.press("Enter")
    door.keyboard.type("Endive")
    held[0].continue_()

    expect(door.locator("#door-count")).to_contain_text("4 here")
    expect(door.locator("#door-name")).to_have_value("Endive")
    expect(door.locator(".htmx-settling")).to_have_count(0)
    expect(door.locator("#door-list")).to_have_class("filtered")  # the search outlives the answers
    door.locator("#door-name").fill("")
    expect(door.locator(".door li:visible")).to_contain_text(names)  # no row has moved


def test_a_double_tap_confirms_one_result(club_api, as_owner, visitor):
    night, desk = Night(club_api, "ABCDEFGH"), visitor(storage_state=as_owner, has_touch=True)
    night.seat()
    for table, player in zip(night.tables, night.players[::4], strict=True):
        token = club_api("POST", f"players/{player}/links/")["token"]
        path = f"games/{table['game']}/results/"
        club_api("POST", path, {"totals": build.totals()}, token=token)
    desk.goto(f"{night.url}desk/")
    desk.clock.set_fixed_time("2030-01-01")  # so that the second tap comes at once on any computer
    confirm = desk.get_by_role("button", name="Confirm").first
    box = confirm.bounding_box()

    def tap():
        expect(confirm).to_have_css("pointer-events", "auto")
        desk.touchscreen.tap(box["x"] + 20, box["y"] + 20)

    tap()
    expect(desk.get_by_role("heading", name="1 result to confirm")).to_be_visible()
    desk.evaluate("addEventListener('click', (event) => (window.ignored = event.defaultPrevented))")
    tap()
    desk.wait_for_function("() => window.ignored")
