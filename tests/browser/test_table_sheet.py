"""The score sheet on phones, against the real server over plain HTTP."""

import pytest
from playwright.sync_api import Error, expect

from games.engine.presets import make_rules
from games.engine.scoring import add_up, score_counts
from tests.browser.phones import (
    NAMES,
    expect_easy_to_read,
    expect_status,
    expect_totals,
    reopen,
    score,
    tap_counts,
    tap_hand,
)
from tests.browser.test_night import follow, press
from tests.support import build
from tests.support.site import eventually

CLASSIC = build.counts()


@pytest.fixture
def site(plain_site):
    return plain_site


@pytest.fixture
def api(site):
    return site.club_api("hall")


class Table:
    """A new game, with what the desk can see of it and do to it."""

    def __init__(self, api, rules="classic", names=NAMES):
        self.api = api
        seats = [{"player": self.api("POST", "players/", {"name": name})["id"]} for name in names]
        game = self.api("POST", "games/", {"rules": rules, "seats": seats})
        self.path = f"games/{game['id']}/"
        self.url = self.game["table_url"]

    def open_on(self, page):
        page.goto(self.url)
        expect_status(page, "Everything is saved")
        return page

    def write_at_the_desk(self, *numbers):
        for number in numbers:
            self.api("PUT", f"{self.path}hands/{number}/", {"counts": CLASSIC[number]})

    @property
    def game(self):
        return self.api("GET", self.path)

    @property
    def events(self):
        return self.api("GET", f"{self.path}events/")["results"]


@pytest.fixture
def table(api):
    return Table(api)


@pytest.fixture
def phone(table, visitor):
    return table.open_on(visitor(phone=True))


def test_a_typed_code_opens_the_sheet_without_a_secure_context(site, table, visitor):
    phone = visitor(phone=True)
    phone.goto(site.env["SITE_URL"])
    follow(phone, "A table's code")
    phone.get_by_label("The code").fill("no such code")
    press(phone, "Open the sheet")
    expect(phone.locator(".errorlist")).to_contain_text("No table has that code")
    phone.get_by_label("The code").fill(table.game["code"].upper())
    press(phone, "Open the sheet")
    expect(phone.locator("#next-hand")).to_contain_text("Basil deals")
    assert phone.url == table.url
    assert not phone.evaluate("isSecureContext || crypto.randomUUID || navigator.serviceWorker")


def test_a_full_game_with_sweeps_matches_the_engine(api, visitor):
    rules, table = make_rules("full"), Table(api, "full")
    hands = build.counts(rules=rules) | {7: {"aces": [0, 4, 0, 0]}}
    phone = table.open_on(visitor(phone=True))
    # Offline, so that the totals on the screen are the phone's own.
    phone.context.set_offline(True)
    for number, counts in hands.items():
        dealer = NAMES[(number - 1) % 4]
        expect(phone.locator("#next-hand")).to_contain_text(f"{dealer} deals 13 cards each")
        press(phone, "Score this hand")
        tap_hand(phone, counts)
        if number == 7:
            expect(phone.locator("#verdict")).to_contain_text(f"A sweep! {NAMES[1]} took")
        expect_easy_to_read(phone)
        press(phone, "Save this hand")
    totals = list(add_up(4, (score_counts(rules, 4, *hand) for hand in hands.items())))
    expect_totals(phone, totals)

    phone.context.set_offline(False)
    expect(phone.locator("#result")).to_contain_text("Waiting for the desk")
    expect_totals(phone, totals)
    assert (table.game["status"], table.game["running_totals"]) == ("submitted", totals)


def test_what_is_entered_offline_survives_a_reload_and_is_sent_later(site, table, phone):
    score(phone, {"tricks": [13, 0, 0, 0]})
    expect_status(phone, "Everything is saved")
    phone.context.set_offline(True)
    score(phone, {"hearts": [1, 2, 4, 6]})
    expect_status(phone, "Waiting to be sent: 1")
    expect(phone.locator("#hand-2")).to_contain_text("Waiting")
    press(phone, "Score this hand")
    press(phone, "3")

    # The page cannot load, and the player gives up and closes it. The server is down too,
    # because what a page sends as it unloads escapes the browser's pretended outage.
    context = phone.context
    site.kill()
    try:
        with pytest.raises(Error, match="ERR_INTERNET_DISCONNECTED"):
            phone.reload()
        phone.close()
    finally:
        site.serve()

    # The wifi is back for just long enough to load the page.
    context.route("**/sync/**", lambda route: route.abort())
    context.set_offline(False)
    phone = context.new_page()
    phone.goto(table.url)
    expect_status(phone, "Waiting to be sent: 1")
    expect(phone.get_by_role("button", name="Basil: 3")).to_be_visible()
    press(phone, "1")
    press(phone, "Save this hand")
    assert table.game["running_totals"] == [130, 0, 0, 0]

    context.unroute("**/sync/**")
    expect_status(phone, "Everything is saved")
    assert table.game["running_totals"] == [215, 45, 40, 60]


def test_a_hand_whose_reply_is_lost_is_sent_again_and_stored_once(site, table, phone):
    sent, before = [], len(table.events)

    def lose_the_first_reply(route):
        if route.request.method == "POST":
            sent.append(route.request.post_data_json["actions"])
            if len(sent) == 1:
                # Only the browser knows the hall's name.
                address = route.request.url.replace(site.env["SITE_URL"], site.url)
                assert route.fetch(url=address).json()["answers"][0]["outcome"] == "stored"
                return route.abort()
        return route.continue_()

    phone.route("**/sync/", lose_the_first_reply)
    score(phone, {"tricks": [1, 2, 4, 6]})
    expect(phone.locator("#hand-1")).to_contain_text("Saved")
    assert len(sent) > 1
    assert all(again == sent[0] for again in sent)
    assert len(table.events) == before + 1
    assert table.game["running_totals"] == [10, 20, 40, 60]


def test_two_phones_disagree_and_the_table_chooses(table, phone, visitor):
    other = table.open_on(visitor(phone=True))
    press(other, "Score this hand")
    press(other, "2")
    score(phone, {"tricks": [1, 2, 4, 6]})

    # The news arrives, and leaves the half-entered hand alone.
    expect(other.locator("#entry")).to_contain_text("saved from elsewhere")
    tap_counts(other, [2, 1, 4, 6])
    press(other, "Save this hand")
    for page in (other, phone):
        basil = page.locator(".conflict tbody tr").first.get_by_role("cell")
        expect(basil).to_have_text(["10Tricks 1", "20Tricks 2"])
        expect_easy_to_read(page)
    assert table.game["running_totals"] == [10, 20, 40, 60]

    press(phone, "The second is right")
    expect(other.locator(".conflict")).to_have_count(0)
    expect_totals(other, [20, 10, 40, 60])
    assert table.game["running_totals"] == [20, 10, 40, 60]


def test_a_hand_can_be_changed_before_it_was_ever_sent(table, phone):
    phone.context.set_offline(True)
    score(phone, {"tricks": [1, 2, 4, 6]})
    reopen(phone, 1)
    press(phone, "Basil: 1")
    press(phone, "3")
    expect(phone.locator("#verdict")).to_contain_text("add up to 15; there are 13")
    expect(phone.get_by_role("button", name="Save this hand")).to_have_count(0)
    press(phone, "Sage: 6")
    press(phone, "4")
    press(phone, "Save this hand")
    phone.context.set_offline(False)
    expect_status(phone, "Everything is saved")
    assert table.game["running_totals"] == [30, 20, 40, 40]


def test_the_combined_hand_offers_what_fits_and_a_refused_one_is_mended(table, phone):
    table.write_at_the_desk(1, 2, 3, 4, 5)
    expect(phone.locator("#next-hand")).to_contain_text("Hand 6 of 6")
    press(phone, "Score this hand")
    tap_counts(phone, [1, 0, 6, 6])
    press(phone, "Next: Hearts")
    expect(phone.locator(".numbers button")).to_have_text(["0", "1", "2", "3", "4"])
    tap_counts(phone, [4, 0, 4, 5])
    press(phone, "Next: Queens")
    tap_counts(phone, [0, 0, 2, 2])
    press(phone, "Next: King of spades")
    expect(phone.get_by_role("button", name=NAMES[1])).to_be_disabled()
    press(phone, "Basil")
    press(phone, "Next: Last trick")
    press(phone, "Sage")
    press(phone, "Save this hand")

    expect(phone.locator("#trouble")).to_contain_text("took one trick, which cannot hold")
    phone.reload()
    press(phone, "Correct hand 6")
    phone.get_by_text("Go to a category").click()
    press(phone, "King of spades ✓")
    press(phone, "Sage")
    press(phone, "Save this hand")
    expect(phone.locator("#result")).to_contain_text("Waiting for the desk")
    expect(phone.locator("#trouble")).to_be_empty()


def test_a_hand_that_arrives_after_confirmation_goes_to_the_desk(table, phone):
    phone.context.set_offline(True)
    score(phone, {"tricks": [13, 0, 0, 0]})
    table.write_at_the_desk(*CLASSIC)
    phone.context.set_offline(False)
    expect(phone.locator(".conflict")).to_contain_text("With the desk to decide")
    expect(phone.locator(".conflict tbody tr").first).to_contain_text("130")
    expect(phone.locator("#result")).to_contain_text("The result is confirmed")
    expect_totals(phone, build.totals())
    assert table.game["totals"] == build.totals()


def test_a_table_mate_confirms_on_another_phone_and_a_player_objects(site, visitor):
    api = site.add_club("mates")
    api("PATCH", "", {"confirmation": "tablemate"})
    table = Table(api)
    table.write_at_the_desk(1, 2, 3, 4, 5)
    scorer, mate = (table.open_on(visitor(phone=True)) for _ in range(2))
    score(scorer, CLASSIC[6])
    expect(scorer.locator("#result")).to_contain_text("Another player at this table")
    expect(scorer.locator("#confirm")).to_have_count(0)

    press(mate, "I am Sage: confirm")
    expect(scorer.locator("#result")).to_contain_text("The result is confirmed")
    assert table.game["totals"] == build.totals()

    mate.get_by_text("Something is wrong").click()
    mate.get_by_label("What is wrong?").fill("The king was <i>mine</i>")
    press(mate, "Tell the desk")
    expect(scorer.locator(".conflict")).to_contain_text("The king was <i>mine</i>")


def test_two_tabs_share_what_is_waiting(table, phone):
    tab = table.open_on(phone.context.new_page())
    phone.context.set_offline(True)
    score(phone, {"tricks": [1, 2, 4, 6]})
    expect(tab.locator("#next-hand")).to_contain_text("Hand 2 of 6")
    score(tab, {"hearts": [13, 0, 0, 0]})
    expect_status(phone, "Waiting to be sent: 2")
    tab.close()
    phone.context.set_offline(False)
    expect_status(phone, "Everything is saved")
    assert table.game["running_totals"] == [140, 20, 40, 60]


def test_a_browser_that_stores_nothing_still_keeps_score_and_says_so(table, visitor):
    phone = visitor(phone=True)
    phone.add_init_script(
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('off'); }})"
    )
    table.open_on(phone).context.set_offline(True)
    score(phone, {"tricks": [1, 2, 4, 6]})
    expect(phone.locator("#kept")).to_contain_text("Do not close or reload")
    phone.context.set_offline(False)
    expect_status(phone, "Everything is saved")
    assert table.game["running_totals"] == [10, 20, 40, 60]


def test_a_hand_is_entered_by_keyboard_alone(table, phone):
    phone.get_by_role("button", name="Score this hand").press("Enter")
    for tabs in (4 + 2, 3, 5):  # the first time, past the four names
        for _ in range(tabs):
            phone.keyboard.press("Tab")
        phone.keyboard.press("Enter")
    expect(phone.get_by_role("button", name="Save this hand")).to_be_focused()
    phone.keyboard.press("Enter")
    expect(phone.locator("#hand-1")).to_contain_text("Saved")
    assert table.game["running_totals"] == [10, 20, 40, 60]


def middle_of(button):
    box = button.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_double_tap_counts_once_and_a_deliberate_repeat_counts(table, visitor):
    phone = visitor(phone=True, has_touch=True)
    phone.clock.install(time=0)
    table.open_on(phone).get_by_role("button", name="Score this hand").press("Enter")
    phone.clock.pause_at(3600)
    three, four = (middle_of(phone.get_by_role("button", name=n, exact=True)) for n in "34")
    counts = phone.locator("#takers b")
    phone.touchscreen.tap(*three)
    phone.clock.run_for(200)
    phone.touchscreen.tap(*three)
    expect(counts).to_have_text(["3", "–", "–", "–"])
    phone.clock.run_for(300)
    phone.touchscreen.tap(*three)
    phone.touchscreen.tap(*four)  # another key does not wait
    expect(counts).to_have_text(["3", "3", "4", "3"])

    phone.clock.run_for(500)
    save = middle_of(phone.get_by_role("button", name="Save this hand"))
    phone.touchscreen.tap(*save)
    assert phone.evaluate("at => document.elementFromPoint(...at).className", save) == "just-tapped"


def test_back_leads_from_a_hand_to_the_overview_and_then_off_the_sheet(site, table, visitor):
    phone = visitor(phone=True)
    phone.goto(site.env["SITE_URL"])
    press(table.open_on(phone), "Score this hand")
    press(phone, "3")
    phone.evaluate("history.back()")
    press(phone, "Go on scoring this hand")
    tap_counts(phone, [3, 1, 4, 5])
    press(phone, "Save this hand")
    expect_totals(phone, [30, 10, 40, 50])
    phone.evaluate("history.back()")
    expect(phone).to_have_url(site.env["SITE_URL"] + "/")


def test_a_round_taken_back_stops_the_scoring_and_keeps_what_was_unsent(api, visitor):
    made = api("POST", "tournaments/", {"name": "Friday", "rules": "classic"})
    night = f"tournaments/{made['id']}/"
    for name in ("Ann", "Bea", "Cal", "Dee"):
        api("POST", f"{night}entries/", {"name": name, "check_in": True})
    api("POST", f"{night}rounds/")
    eventually(lambda: api("GET", f"{night}rounds/1/")["status"] == "draft")
    (seated,) = api("POST", f"{night}rounds/1/publish/")["tables"]
    phone = visitor(phone=True)
    phone.goto(api("GET", f"games/{seated['game']}/")["table_url"])
    expect_status(phone, "Everything is saved")
    phone.context.set_offline(True)
    press(phone, "Score this hand")
    first = phone.locator("#takers span").first.inner_text()
    for button in ("13", "Save this hand", "Score this hand", "2"):
        press(phone, button)
    api("POST", f"{night}rounds/1/take-back/")
    phone.context.set_offline(False)
    for _ in ("as it stands", "after a reload"):
        expect(phone.locator("main")).to_contain_text("This round was taken back")
        rows = phone.locator("#unsent tbody tr:first-child")
        expect(rows).to_have_text([f"{first}Tricks 13130", f"{first}Hearts 2–"])
        expect(phone.locator("#entry, #next-hand")).to_have_count(0)
        expect_easy_to_read(phone)
        phone.reload()


def test_counts_can_be_typed(table, phone):
    phone.get_by_role("button", name="Score this hand").press("Enter")
    phone.keyboard.type("10\n1\n")
    phone.keyboard.type("12\n")  # two are left: this is neither a 1 nor a 2
    expect(phone.locator("#question")).to_contain_text(NAMES[2])
    phone.keyboard.type("0\n\n")
    expect(phone.locator("#hand-1")).to_contain_text("Saved")
    assert table.game["running_totals"] == [100, 10, 0, 20]


def test_the_numbers_stay_put_at_a_table_of_eight_with_long_names(api, visitor):
    names = ["Ève Beauchamp", "Zoë Łukasiewicz", "Þóra Guðmundsdóttir", "Nguyễn Thị Thảo"]
    names += ["Seán Súilleabháin", "Françoise Côté", "Jean Villeneuve", "Mustard" * 6]
    phone = Table(api, "full", names).open_on(visitor(phone=True))
    press(phone, "Score this hand")
    places = set()
    for count in (10, 10, 10, 10, 10, 2):
        places.add(phone.locator(".numbers").evaluate("numbers => numbers.offsetTop"))
        expect_easy_to_read(phone)
        press(phone, str(count))
    assert len(places) == 1
    press(phone, "Save this hand")
    expect_totals(phone, [50, 50, 50, 50, 50, 10, 0, 0], names)
    expect_easy_to_read(phone)
