"""What a phone holds when the game has moved on without it, and the sheet on an old iPhone."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.phones import (
    expect_easy_to_read,
    expect_status,
    expect_totals,
    reopen,
    score,
    tap_counts,
)
from tests.browser.test_night import fits_the_screen, press
from tests.browser.test_table_sheet import CLASSIC, api, phone, site, table
from tests.crosscutting.test_old_safari import STATIC
from tests.support import old_safari
from tests.support.site import eventually

__all__ = ["api", "phone", "site", "table"]

SLIP, RIGHT = {"tricks": [1, 2, 4, 6]}, {"tricks": [3, 2, 4, 4]}


class Night:
    """A published round with one table of four."""

    def __init__(self, api):
        made = api("POST", "tournaments/", {"name": "Friday", "rules": "classic"})
        self.api, self.path = api, f"tournaments/{made['id']}/"
        for name in ("Ann", "Bea", "Cal", "Dee"):
            api("POST", f"{self.path}entries/", {"name": f"{name} {made['id']}", "check_in": True})
        api("POST", f"{self.path}rounds/")
        eventually(lambda: api("GET", f"{self.path}rounds/1/")["status"] == "draft")
        (seated,) = api("POST", f"{self.path}rounds/1/publish/")["tables"]
        self.game = api("GET", f"games/{seated['game']}/")

    def seat_a_latecomer(self):
        player = self.api("POST", "players/", {"name": f"Eve {self.game['id']}"})["id"]
        self.api("POST", f"{self.path}rounds/1/tables/1/sit/", {"player": player})


def hand_action(key, counts, replaces=None):
    writing, seen = {"counts": counts}, replaces and {"counts": replaces}
    return {"key": key, "kind": "hand", "hand": 1, "writing": writing, "replaces": seen}


def hold_as_the_first_release_did(page, game, items):
    page.goto(game["table_url"].replace(f"{game['code']}/", ""))
    for name, value in items.items():
        kind, key = name.split(":")
        stored = [f"salad:{kind}:/t/{game['code']}/:{key}", json.dumps(value)]
        page.evaluate("([key, value]) => localStorage.setItem(key, value)", stored)


def sent_by(page):
    actions = []
    page.on(
        "request",
        lambda request: (
            request.method == "POST" and actions.extend(request.post_data_json["actions"])
        ),
    )
    return actions


def test_hands_from_before_a_latecomer_stay_readable_until_discarded(api, visitor):
    night, phone = Night(api), visitor(phone=True)
    names = night.game["names"]
    phone.goto(night.game["table_url"])
    expect_status(phone, "Everything is saved")
    phone.context.set_offline(True)
    score(phone, SLIP, names)
    press(phone, "Score this hand")
    press(phone, "2")
    night.seat_a_latecomer()
    phone.context.set_offline(False)
    for _ in ("as it stands", "after a reload"):
        rows = phone.locator("#stranded tbody tr:first-child")
        expect(rows).to_have_text([f"{names[0]}Tricks 110", f"{names[0]}Hearts 2–"])
        expect(phone.locator("#stranded tbody tr")).to_have_count(8)
        expect(phone.locator("#next-hand")).to_contain_text("Hand 1 of 6")
        expect_easy_to_read(phone)
        phone.reload()
    press(phone, "Throw it away")
    expect(phone.locator("#stranded")).to_have_count(0)


def test_only_the_correction_of_an_unsent_hand_is_sent(table, phone, visitor):
    phone.context.set_offline(True)
    score(phone, SLIP)
    reopen(phone, 1)
    press(phone, "Clear these counts")
    tap_counts(phone, RIGHT["tricks"])
    press(phone, "Save this hand")
    expect_status(phone, "Waiting to be sent: 1")
    score(table.open_on(visitor(phone=True)), RIGHT)
    eventually(lambda: table.game["hands"])
    sent = sent_by(phone)
    phone.context.set_offline(False)
    expect_status(phone, "Everything is saved")
    assert {str(action["writing"]["counts"]) for action in sent} == {str(RIGHT)}
    expect(phone.locator(".conflict")).to_have_count(0)


def test_what_the_first_release_stored_is_read_and_sent(table, visitor):
    phone = visitor(phone=True)
    draft = {"hand": 2, "replaces": None, "tapped": {"hearts": [3, None, None, None]}}
    held = {
        "outbox:a": {"action": hand_action("a", SLIP), "order": 1},
        "outbox:b": {"action": hand_action("b", RIGHT, SLIP), "order": 2},
        "drafts:2": draft | {"step": 0, "seat": None, "isOpen": True},
    }
    hold_as_the_first_release_did(phone, table.game, held)
    phone.goto(table.url)
    expect(phone.get_by_role("button", name="Basil: 3")).to_be_visible()
    tap_counts(phone, [3, 10, 0, 0])
    press(phone, "Save this hand")
    expect_status(phone, "Everything is saved")
    assert (table.game["running_totals"], len(table.events)) == ([60, 120, 40, 40], 2)


def test_what_it_stored_before_a_latecomer_is_read_by_name(api, visitor):
    night, phone = Night(api), visitor(phone=True)
    refused = {"action": hand_action("a", SLIP), "order": 1, "refusal": "It needs 5 counts."}
    hold_as_the_first_release_did(phone, night.game, {"outbox:a": refused})
    night.seat_a_latecomer()
    phone.goto(night.game["table_url"])
    names = zip(night.game["names"], SLIP["tricks"], strict=True)
    rows = [f"{name}Tricks {count}{count * 10}" for name, count in names]
    expect(phone.locator("#stranded tbody tr")).to_have_text(rows)


@pytest.mark.parametrize("way", ["back to the sheet", "closing the page"])
def test_a_saved_hand_shows_and_the_old_draft_is_offered(table, phone, way):
    press(phone, "Score this hand")
    press(phone, "12")
    if way == "closing the page":
        phone.goto("about:blank")
    else:
        press(phone, "Back to the sheet")
    table.write_at_the_desk(1)
    phone.goto(table.url)
    expect(phone.locator("#draft-1")).to_contain_text("has since been saved")
    expect_easy_to_read(phone)
    reopen(phone, 1)
    expect(phone.locator("#takers b")).to_have_text([str(n) for n in CLASSIC[1]["tricks"]])
    press(phone, "Back to the sheet")
    press(phone, "Go on with my draft")
    expect(phone.locator("#takers b")).to_have_text(["12", "–", "–", "–"])


def test_a_refusal_clears_once_the_hand_is_put_right_elsewhere(table, visitor):
    phone, wrong = visitor(phone=True), hand_action("a", {"tricks": [9, 9, 9, 9]})
    hold_as_the_first_release_did(phone, table.game, {"outbox:a": {"action": wrong, "order": 1}})
    phone.goto(table.url)
    expect_status(phone, "Something was not accepted")
    table.write_at_the_desk(1)
    expect_status(phone, "Everything is saved")
    expect(phone.locator("#trouble")).to_be_empty()


def test_late_hands_are_one_panel(table, phone):
    phone.context.set_offline(True)
    score(phone, {"tricks": [13, 0, 0, 0]})
    score(phone, {"hearts": [13, 0, 0, 0]})
    table.write_at_the_desk(*CLASSIC)
    phone.context.set_offline(False)
    expect(phone.locator(".conflict")).to_have_count(1)
    expect(phone.locator(".conflict summary")).to_have_count(2)
    expect_easy_to_read(phone)


def test_a_site_that_cannot_save_says_why_and_the_hand_is_kept(table, phone):
    error = {"error": {"code": "disk_full", "message": "The disk may be full."}}
    phone.route("**/sync/", lambda route: route.fulfill(status=503, json=error))
    score(phone, SLIP)
    expect(phone.locator("#site-trouble")).to_have_text("The disk may be full.")
    expect(phone.locator("main")).not_to_contain_text("No connection")
    phone.unroute("**/sync/")
    expect_status(phone, "Everything is saved")
    expect_totals(phone, [10, 20, 40, 60])


def test_open_pages_say_that_the_round_was_taken_back(site, api, visitor):
    night, sheet, seats = Night(api), visitor(phone=True), visitor(phone=True)
    sheet.goto(night.game["table_url"])
    seats.goto(f"{site.env['SITE_URL']}/clubs/hall/{night.path}rounds/1/")
    api("POST", f"{night.path}rounds/1/take-back/")
    for page in (sheet, seats):
        expect(page.locator("main")).to_contain_text("This round was taken back")
        expect(page.locator("#offline")).to_be_hidden()
    api("POST", f"{night.path}rounds/1/publish/")
    expect(seats.locator("main")).to_contain_text(night.game["names"][0])


WITHOUT_NEWER_FUNCTIONS = """
  delete HTMLFormElement.prototype.requestSubmit; delete SubmitEvent.prototype.submitter;
  delete Element.prototype.replaceChildren; delete Array.prototype.at; delete Object.fromEntries;
  delete String.prototype.replaceAll; delete window.ResizeObserver; delete window.structuredClone;
"""


def old_iphone(visitor):
    """Chromium without the functions and styles that Safari 12 lacks, and so without htmx."""

    def stylesheet(route):
        css = (STATIC / route.request.url.split("/", 5)[5]).read_text("utf-8")
        route.fulfill(content_type="text/css", body=old_safari.as_safari_12_reads(css))

    page = visitor(phone=True)
    page.add_init_script(WITHOUT_NEWER_FUNCTIONS)
    page.route(re.compile(r"/static/\w+/(salad|sheet/sheet)\.css"), stylesheet)
    page.route("**/htmx*.js", lambda route: route.abort())
    return page


def test_an_old_iphone_registers_and_keeps_score(site, api, table, visitor, browser_data):
    phone = old_iphone(visitor)
    night = api("POST", "tournaments/", {"name": "Saturday", "rules": "classic"})
    phone.goto(f"{site.env['SITE_URL']}/clubs/hall/tournaments/{night['id']}/")
    phone.get_by_label("Your name").fill("Olive Romaine")
    assert fits_the_screen(phone)
    press(phone, "Register")
    expect(phone.locator("main")).to_contain_text("Olive Romaine")
    assert len(api("GET", f"tournaments/{night['id']}/entries/")["results"]) == 1

    press(table.open_on(phone), "Score this hand")
    expect_easy_to_read(phone)
    tap_counts(phone, SLIP["tricks"])
    press(phone, "Save this hand")
    expect_status(phone, "Everything is saved")
    expect_easy_to_read(phone)
    assert table.game["running_totals"] == [10, 20, 40, 60]
