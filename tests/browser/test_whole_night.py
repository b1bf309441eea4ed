"""A club night with every mishap, through the pages, against the real server and its worker."""

import pytest
from playwright.sync_api import expect

from tests.browser.evening import Desk
from tests.browser.hall import sign_in
from tests.browser.phones import expect_status, score, serve_in_a_hall
from tests.browser.test_night import fits_the_screen, follow, press
from tests.support import build

REGULARS = [
    "Ann Arugula", "Basil Endive", "Bea Beet", "Cal Caper", "Dee Dill", "Eve Escarole",
    "Fay Fennel", "Gus Garlic", "Hazel Crouton", "Ida Iceberg", "Jo Jicama", "Kay Kale",
    "Lou Leek", "Mia Mint", "Ned Nettle", "Pia Pepper", "Rex Radish", "Zoë Łuk-Sorrel",
]  # fmt: skip
OTHERS, BY_HAND = REGULARS[:-3], REGULARS[-3:]  # the others come in through the API
WHEELCHAIR, COUPLE = "Ida Iceberg", ("Lou Leek", "Mia Mint")


@pytest.mark.slow
def test_a_whole_night(site, visitor):
    serve_in_a_hall(site)
    api, page = site.club_api("hall"), visitor()
    sign_in(page, api)
    desk = the_week_before(page, api, site, visitor(phone=True))
    the_door(desk, api, visitor(phone=True))
    wishes(desk)
    the_first_draft(desk)
    wall = visitor()
    wall.goto(desk.url.replace("/desk/", "/standings/"))
    latecomers(desk)
    phones_and_paper(desk, visitor(phone=True), visitor(phone=True))
    expect(wall.locator(".standings tbody th")).to_have_count(22 - len(desk.table(4)))
    one_slow_table(desk)
    one_goes_home(desk)
    a_correction(desk)
    site.kill()
    site.serve()
    prizes(desk, wall)
    a_night_on_paper(desk, api, site)
    assert "Traceback" not in site.output


def path_of(desk):
    return desk.url.partition("/hall/")[2].removesuffix("desk/")


def the_week_before(page, api, site, member):
    hall = site.env["SITE_URL"]
    ids = {name: api("POST", "players/", {"name": name})["id"] for name in REGULARS}
    last = api("POST", "tournaments/", {"name": "Last week", "rules": "classic", "rounds": 2})
    api("POST", f"tournaments/{last['id']}/finish/")
    page.goto(f"{hall}/clubs/hall/")
    page.get_by_role("link", name="Copy the last").click()
    page.get_by_label("Name", exact=True).fill("Tonight")
    press(page, "Create the copy")
    follow(page, "Desk")
    desk = Desk(page)

    member.goto(desk.url.removesuffix("desk/"))
    expect(member.get_by_role("link", name="Add to calendar")).to_be_visible()
    member.get_by_label("Your name").fill("Poppy Seed")
    member.locator("#guest-name").press("Enter")
    expect(member.get_by_text("Poppy Seed is registered.")).to_be_visible()
    page.get_by_label("Show the full list").check()
    for name in BY_HAND:
        press(page, f"Register {name}")
        expect(page.get_by_role("button", name=f"Remove {name}")).to_be_visible()
    for name in OTHERS:
        api("POST", f"{path_of(desk)}entries/", {"player": ids[name]})

    desk.tool("Print")
    follow(page, "Every round's seats")
    press(page, "Plan for the 19 who have entered")
    expect(page.locator(".plan tbody tr")).to_have_count(19)
    desk.back()
    return desk


def the_door(desk, api, phone):
    page = desk.page
    desk.tool("Self check-in by QR code")
    press(page, "Switch it on")
    phone.goto(page.locator(".poster a").get_attribute("href"))
    desk.back()
    page.get_by_label("Find a name").fill("Half a na")
    press(phone, "I am here : Poppy Seed")
    expect(phone.get_by_text("Welcome, Poppy Seed.")).to_be_visible()
    assert fits_the_screen(phone)
    expect(page.locator("#door-count")).to_contain_text("1 here")
    expect(page.get_by_label("Find a name")).to_have_value("Half a na")
    page.get_by_label("Find a name").fill("")

    for entry in api("GET", f"{path_of(desk)}entries/")["results"]:
        if entry["name"] in OTHERS:
            api("POST", f"{path_of(desk)}entries/{entry['id']}/check-in/")
    for name in BY_HAND:
        desk.check_in(name)
    desk.find("Kay")
    press(page, "Paid Kay Kale")
    expect(page.get_by_label("Find a name")).to_have_value("")
    desk.add("Wes Walnut")
    desk.sees("Wes Walnut is checked in.")
    desk.add("Basil Endive")
    page.get_by_label("Someone else with the same name").check()
    page.get_by_label("Known as").fill("junior")
    press(page, "Check in")
    expect(page.locator("#door-count")).to_contain_text("21 here, 1 paid")


def wishes(desk):
    page = desk.page
    desk.tool("Room and wishes")
    page.locator("#fixed").get_by_label("Player").select_option(label=WHEELCHAIR)
    page.get_by_label("Always at table").fill("2")
    press(page, "Fix their table")
    desk.sees(f"{WHEELCHAIR} stays at table 2")
    page.locator("#apart").get_by_label("Player").select_option(label=COUPLE[0])
    page.get_by_label("Never at a table with").select_option(label=COUPLE[1])
    press(page, "Keep them apart")
    desk.sees("sit apart")
    page.get_by_label("Table number").fill("2")
    page.locator("#table").get_by_label("Name").fill("By the ramp")
    press(page, "Save the table")
    desk.sees("Table 2 · By the ramp")
    desk.back()


def expect_wishes_met(tables):
    assert WHEELCHAIR in tables[2]
    assert not any(set(COUPLE) <= set(table) for table in tables.values())


def the_first_draft(desk):
    page = desk.page
    tables = desk.draft(1)
    assert sorted(map(len, tables.values())) == [4, 4, 4, 4, 5]
    expect_wishes_met(tables)
    desk.sees("differ from the printed plan")

    page.locator(".draft").get_by_label(WHEELCHAIR).check()
    desk.card(1).get_by_role("checkbox").first.click()
    expect(page.locator(".attention")).to_contain_text(f"{WHEELCHAIR} stays at table 2")
    assert desk.table(1)[0] == WHEELCHAIR

    desk.more()
    follow(page, "Other tables or format")
    page.get_by_label("3 tables of 4, 3 tables of 3").check()
    assert sorted(map(len, desk.draft(1, "Draw the seats").values())) == [3, 3, 3, 4, 4, 4]

    desk.find("Wes")
    press(page, "Undo Wes Walnut")
    desk.sees("The draft below is out of date")
    expect(page.get_by_role("button", name="Publish round 1")).to_have_count(0)
    expect_wishes_met(desk.draft(1, "Seat again"))
    desk.publish(1)
    desk.change_tables("Take the whole round back")
    press(page, "Take it back")
    desk.find("Wes")
    desk.check_in("Wes Walnut")
    expect_wishes_met(desk.draft(1, "Seat again"))
    desk.publish(1)
    press(page, "Start the clock")
    desk.sees("left in this round")
    follow(page, "Print the sheets")
    expect(page.locator(".score-sheet .qr")).to_have_count(5)
    desk.back()


def latecomers(desk):
    before = desk.tables()
    panel = desk.change_tables("Seat a latecomer")
    panel.get_by_label("Who sits down").fill("Tess Tardy")
    panel.get_by_label("new to the club").check()
    panel.get_by_label("At", exact=True).select_option("3")
    press(desk.page, "Seat them")
    desk.sees("Tess Tardy is at table 3.")
    assert desk.tables() == before | {3: [*before[3], "Tess Tardy"]}
    desk.add("Lee Later")
    desk.sees("Lee Later is checked in.")


def open_sheet(desk, table, phone):
    desk.open_game(table)
    phone.goto(desk.page.get_by_label("This opens the table's sheet").input_value())
    expect_status(phone, "Everything is saved")
    desk.back()
    return desk.table(table)


def phones_and_paper(desk, phone, other):
    page, names = desk.page, open_sheet(desk, 1, phone)
    hands = list(build.counts(len(names)).values())
    score(phone, hands[0], names)
    expect(desk.card(1)).to_contain_text("At hand 2 of 6")
    phone.context.set_offline(True)
    for counts in hands[1:]:
        score(phone, counts, names)
    expect_status(phone, "Waiting to be sent: 5")
    onward = phone.get_by_role("link", name="Next table and standings")
    expect(onward).to_be_hidden()
    phone.context.set_offline(False)
    desk.games[1, 1] = list(zip(names, build.totals(len(names)), strict=True))
    desk.card(1).get_by_role("button", name="Confirm").click()
    expect(desk.result(1)).to_contain_text(str(min(build.totals(len(names)))))
    onward.click()
    expect(phone.get_by_role("link", name="Find your table in round 1")).to_be_visible()

    # The other phone's first hand arrives after the desk has typed in the paper.
    names = open_sheet(desk, 2, other)
    other.context.set_offline(True)
    hands = list(build.counts(len(names)).values())
    tricks = sum(hands[0]["tricks"])
    score(other, {"tricks": [tricks] + [0] * (len(names) - 1)}, names)
    desk.expect_result(1, 2, build.totals(len(names)))
    desk.card(2).get_by_role("link", name="Hands").click()
    for number, counts in enumerate(hands, 1):
        for category, row in counts.items():
            for seat, count in enumerate(row):
                page.locator(f"[name=h{number}-{category}-{seat}]").fill(str(count))
    page.locator("[name=h3-queens-0]").fill(str(hands[2]["queens"][0] + 1))
    press(page, "Save")
    expect(page.locator(".faulty")).to_contain_text("The queens add up to 5")
    page.locator("[name=h3-queens-0]").fill(str(hands[2]["queens"][0]))
    press(page, "Save")
    expect(desk.result(2)).to_contain_text(str(min(build.totals(len(names)))))
    other.context.set_offline(False)
    page.locator(".attention").get_by_role("link", name="table 2").click()
    expect(page.locator(".attention")).to_contain_text(str(10 * tricks))
    press(page, "Keep what stands")
    expect(page.get_by_role("button", name="Keep what stands")).to_have_count(0)
    desk.back()

    desk.tool("Penalties")
    page.get_by_label("Player").select_option(label="Rex Radish")
    page.get_by_label("Points").fill("50")
    page.get_by_label("Reason").fill("A revoke")
    press(page, "Add the penalty")
    desk.sees("Rex Radish: +50")
    desk.penalties["Rex Radish"] += 50
    desk.back()
    for table in (3, 5):
        desk.type_totals(1, table)


def one_slow_table(desk):
    desk.sees("1 table is still out")
    expect(desk.card(4).locator(".table-code")).to_be_visible()
    expect(desk.page.get_by_role("button", name="Close round 1")).to_have_count(0)
    desk.more()
    expect_wishes_met(desk.draft(2, "Seat round 2 meanwhile"))
    desk.publish(2)
    desk.type_totals(1, 4)
    press(desk.page, "Close round 1")
    desk.sees("Round 2 of 2")


def one_goes_home(desk):
    gone = next(name for name in desk.table(1) if name != "Lee Later")
    panel = desk.change_tables("Someone leaves")
    panel.get_by_label("Who gives up their seat").select_option(label=gone)
    panel.get_by_label("Who sits down").fill("Cy Caretaker")
    panel.get_by_label("new to the club").check()
    panel.get_by_label("As a stand-in: the game").check()
    press(desk.page, "Hand over the seat")
    expect(desk.card(1)).to_contain_text("Cy Caretaker Stand-in")
    desk.find(gone)
    expect(desk.page.get_by_role("button", name=f"Bring back {gone}", exact=True)).to_be_visible()
    desk.stand_ins.add("Cy Caretaker")
    for table in desk.tables():
        desk.type_totals(2, table)
    press(desk.page, "Close round 2")
    desk.sees("That was the last round")


def a_correction(desk):
    page = desk.page
    follow(page, "Tables")
    seated = desk.tables()
    follow(page, "Round 1")
    expect(page.get_by_role("heading", name="Round 1")).to_be_visible()
    names, totals = zip(*desk.games[1, 4], strict=True)
    desk.games[1, 4] = list(zip(names, totals[::-1], strict=True))
    desk.open_game(4)
    follow(page, "Correct the result")
    desk.fill_totals(totals[::-1])
    page.get_by_label("Reason").fill("The king was written against the wrong player")
    page.get_by_label("Reason").press("Enter")
    desk.sees("Ranks in the tournament")
    press(page, "Save the correction")
    desk.sees("Revision 2 confirmed")
    desk.back()
    follow(page, "Tables")
    assert desk.tables() == seated


def prizes(desk, wall):
    desk.back()
    press(desk.page, "Finish the tournament")
    expect(wall.get_by_role("heading", name="Final standings")).to_be_visible()
    names = wall.locator(".standings tbody th a").all_text_contents()
    figures = wall.locator(".standings .key").all_text_contents()
    shown, expected = [float(text.replace("−", "-")) for text in figures], desk.against_par()
    assert sorted(names) == sorted(expected)
    assert len(names) == 23
    assert shown == sorted(shown) == pytest.approx([expected[name] for name in names], abs=0.051)
    level = [name for name in names if list(expected.values()).count(expected[name]) > 1]
    expect(wall.locator(".standings .tie")).to_have_count(len(level))
    follow(wall, "Print the standings")
    expect(wall.locator(".paper .standings tbody th")).to_have_count(23)


def a_night_on_paper(desk, api, site):
    page = desk.page
    page.goto(f"{site.env['SITE_URL']}/clubs/hall/")
    follow(page, "New tournament")
    page.get_by_label("Name", exact=True).fill("On paper")
    page.get_by_label("Date and time").fill("2024-03-01T19:00")
    press(page, "Create the tournament")
    follow(page, "Type in a round as played")
    page.get_by_label("Who sat where").fill("\n".join(REGULARS[2:6]))
    press(page, "Go on to the scores")
    desk.sees("The seating is in.")
    Desk(page).type_totals(1, 1)
    assert api("GET", "games/")["results"][-1]["played_on"] == "2024-03-01"
