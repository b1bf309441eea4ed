"""Open pages follow the night, against the real server."""

import re
import signal
from datetime import UTC, datetime
from urllib.error import HTTPError

import pytest
from playwright.sync_api import expect

from tests.browser.hall import Night, until_live
from tests.support.site import OPENER

NAMES = ["Basil", "Hazel", "Kale", "Sage", "Dill", "Cress", "Bay", "Poppy"]
HIDE = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def night(club_api):
    night = Night(club_api, NAMES)
    night.seat()
    return night


def test_a_score_reaches_every_page_and_disturbs_no_typing(night, as_owner, visitor):
    desk, standings, own = visitor(storage_state=as_owner), visitor(), visitor(phone=True)
    desk.goto(f"{night.url}desk/")
    standings.goto(f"{night.url}standings/")
    own.goto(night.api("POST", f"players/{night.players[0]}/links/")["url"])
    desk.locator("#door-name").press_sequentially("Ha")
    for page in (desk, standings, own):
        until_live(page)

    night.score(1)  # while live, a page would not ask by itself for a minute
    expect(desk.locator("#step .settled li")).to_have_count(1)
    expect(standings.get_by_role("link", name="Hazel")).to_be_visible()
    expect(own.get_by_text("Your rating is")).to_be_visible()
    desk.keyboard.type("z")
    expect(desk.locator("#door-name")).to_have_value("Haz")
    expect(desk.locator("#door-list [data-name]:visible")).to_have_count(1)


def test_a_members_only_page_follows_scores_until_its_link_is_revoked(night, visitor):
    night.api("PATCH", "", {"is_public": False})
    page, links = visitor(phone=True), f"players/{night.players[0]}/links/"
    page.goto(night.api("POST", links)["url"])
    page.goto(f"{night.url}standings/")
    until_live(page)
    with page.expect_response(lambda answer: "seen=" in answer.url and answer.status == 200):
        night.score(1)
    expect(page.locator("#standings tbody tr")).not_to_have_count(0)
    night.api("DELETE", links)
    night.score(2)
    expect(page).to_have_url(re.compile("/accounts/login/"))


def test_a_phone_sheet_listens_to_its_game(night, visitor):
    phone = visitor(phone=True)
    phone.clock.install(time=0)
    phone.clock.pause_at(3600)  # so that it never polls
    phone.goto(night.api("POST", f"players/{night.players[0]}/links/")["url"])
    phone.get_by_role("link", name="Keep score").click()
    expect(phone.locator("#table-sheet[data-stream]")).to_be_visible()
    until_live(phone)
    phone.clock.run_for(10)
    with phone.expect_response(lambda answer: "seen=" in answer.url and answer.status == 200):
        night.score(1)


def test_controls_inside_a_region_keep_their_state(night, visitor):
    page = visitor()
    page.goto(f"{night.url}standings/")
    form = """<details><summary>Move</summary><form action="/move"><input name="why">
        <select name="to"><option>1<option>2</select><p>{}</p></form></details>"""
    other = """<details><summary>New</summary><form action="/new"><input name="why"></form>
        </details>"""
    draw = """async (html) => {
        const { morph } = await import("/static/live/morph.js");
        const fresh = Object.assign(document.createElement("footer"), { innerHTML: html });
        morph(document.querySelector("footer"), fresh);
    }"""
    page.evaluate(draw, form.format("before"))
    page.get_by_text("Move", exact=True).click()
    page.locator("[name=to]").select_option("2")
    page.locator("[name=why]").press_sequentially("lte")
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("ArrowLeft")
    page.evaluate(draw, other + form.format("after"))
    page.keyboard.type("a")
    expect(page.locator("[action='/move'] p")).to_have_text("after")
    expect(page.locator("[action='/move'] input")).to_have_value("late")
    expect(page.locator("[name=to]")).to_have_value("2")
    expect(page.locator("[action='/new'] input")).to_be_hidden()


def test_a_page_polls_while_its_stream_is_blocked(night, visitor):
    page = visitor()
    page.route("**/live/results*", lambda route: route.abort())
    page.goto(f"{night.url}standings/")
    night.score(1)
    expect(page.get_by_role("link", name="Hazel")).to_be_visible()
    expect(page.locator("html[data-live]")).to_have_count(0)
    expect(page.locator("#offline")).to_be_hidden()


def test_a_page_replaces_a_refused_token_and_rests_while_hidden(night, visitor):
    page = visitor()
    page.goto(f"{night.url}standings/")
    until_live(page)
    page.evaluate(HIDE, True)
    expect(page.locator("html[data-live]")).to_have_count(0)
    page.locator("#poll").evaluate("poll => poll.dataset.stream += 'spoilt'")
    page.evaluate(HIDE, False)
    until_live(page)
    page.evaluate(HIDE, True)
    night.score(1)
    page.evaluate(HIDE, False)
    expect(page.get_by_role("link", name="Hazel")).to_be_visible()


def test_a_members_only_clubs_stream_is_refused_to_outsiders(shared_site, night, as_owner, visitor):
    night.api("PATCH", "", {"is_public": False})
    member, outsider = visitor(storage_state=as_owner), visitor()
    member.goto(f"{night.url}projector/")
    until_live(member)
    outsider.goto(f"{night.url}projector/")
    assert "/login/" in outsider.url
    assert "/live/" not in outsider.content()
    unsigned = member.locator("#poll").get_attribute("data-stream").rpartition(":")[0]
    with pytest.raises(HTTPError, match="403") as refused:
        OPENER.open(shared_site.url + unsigned)
    refused.value.close()


def test_the_server_stops_cleanly_and_pages_come_back_with_it(site, visitor):
    site.serve()
    night = Night(site.club_api("hall"), NAMES)
    night.seat()
    page = visitor()
    page.goto(f"{night.url}standings/")
    until_live(page)
    site.processes[0].send_signal(signal.SIGINT)
    site.processes[0].wait(120)
    assert "Stopped." in site.output
    assert "ERROR" not in site.output
    expect(page.locator("#offline")).to_be_visible()
    site.serve()
    night.score(1)
    expect(page.get_by_role("link", name="Hazel")).to_be_visible()
    expect(page.locator("#offline")).to_be_hidden()


def test_the_clock_ticks_on_a_phone_whose_own_time_is_wrong(night, as_owner, visitor):
    desk, phone = visitor(storage_state=as_owner), visitor(phone=True)
    desk.goto(f"{night.url}rounds/1/")
    phone.clock.install(time=datetime(2001, 1, 1, tzinfo=UTC))
    phone.goto(f"{night.url}rounds/1/")
    until_live(phone)
    desk.get_by_role("button", name="Start the clock").press("Enter")
    face = phone.get_by_role("timer")
    expect(face).to_have_text(re.compile(r"^44:\d\d"))
    expect(desk.get_by_role("button", name="Pause")).to_be_focused()
    desk.get_by_role("button", name="+5 min").click()
    expect(face).to_have_text(re.compile(r"^49:\d\d"))

    phone.context.set_offline(True)
    phone.clock.fast_forward("52:00")
    expect(face).to_have_text(re.compile(r"^\+2:\d\d"))
    expect(phone.get_by_text("Time is up")).to_be_visible()
    phone.context.set_offline(False)  # the server knows that no such time has passed
    expect(face).to_have_text(re.compile(r"^4[89]:\d\d"))


@pytest.mark.parametrize("is_public", [True, False])
def test_shared_news_keeps_a_players_row_and_language(night, visitor, is_public):
    night.api("PATCH", "", {"is_public": is_public})
    phone = visitor(phone=True)
    phone.goto(night.api("POST", f"players/{night.players[1]}/links/")["url"])
    phone.goto(f"{night.url}standings/")
    phone.get_by_role("button", name="Français").click()
    expect(phone.locator("html")).to_have_attribute("lang", "fr-ca")
    until_live(phone)
    for table in (1, 2):
        night.score(table)
        expect(phone.locator("#standings tbody th")).to_have_count(4 * table)
        expect(phone.locator("#standings .me th a")).to_have_text("Hazel")
        expect(phone.get_by_role("columnheader", name="Rang")).to_be_visible()
