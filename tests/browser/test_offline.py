"""A sheet is reloaded while its server is stopped, stalled or upgraded."""

import shutil
import signal
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import Error, expect

from tests import ROOT
from tests.browser.phones import expect_status, score, tap_hand
from tests.browser.test_night import press
from tests.browser.test_table_sheet import CLASSIC, Table
from tests.support.site import eventually

CACHED = """async () => {
  const open = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
  const requests = (await Promise.all(open.map((cache) => cache.keys()))).flat();
  return requests.map(({ url }) => new URL(url).pathname);
}"""
LOADED = """() => performance.getEntriesByType("resource")
  .map(({ name }) => new URL(name).pathname).filter((path) => path.endsWith(".js"))"""


def versions(paths):
    return {path.split("/")[2] for path in paths if path.startswith("/static/")}


def until_kept(page):
    expect(page.locator("html[data-kept]")).to_be_attached()


def open_a_table(site, visitor):
    table = Table(site.club_api("hall"))
    phone = visitor(phone=True)
    phone.goto(site.url + urlsplit(table.url).path)
    until_kept(phone)
    return table, phone


def hands_stored(table):
    return sum(event["kind"] == "hand" for event in table.events)


def upgrade(site, folder):
    """Has the site start next from a copy of the package, in which one module differs."""
    shutil.copytree(ROOT / "salad_league", folder / "salad_league")
    shutil.copytree(ROOT / "templates", folder / "salad_league/templates")
    with (folder / "salad_league/static/sheet/outbox.js").open("a") as script:
        script.write("window.upgraded = true;")
    site.env |= {"PYTHONPATH": str(folder), "PYTHONSAFEPATH": "1"}


def test_a_sheet_survives_a_reload_with_no_server_and_an_upgrade(site, visitor, tmp_path):
    site.serve()
    table, phone = open_a_table(site, visitor)
    old = versions(phone.evaluate(CACHED))
    score(phone, CLASSIC[1])
    expect_status(phone, "Everything is saved")
    table.write_at_the_desk(2)
    expect(phone.locator("#next-hand")).to_contain_text("Hand 3 of")

    site.kill()
    phone.reload()
    expect_status(phone, "No connection. Carry on.")
    expect(phone.locator("#old-scores")).to_contain_text("They may have changed since")
    expect(phone.locator("#next-hand")).to_contain_text("Hand 3 of")
    score(phone, CLASSIC[3])
    phone.reload()
    expect_status(phone, "Waiting to be sent: 1")
    expect(phone.locator("#kept")).to_contain_text("is kept on this phone")
    expect(phone.locator("#kept")).not_to_contain_text("Do not reload")
    press(phone, "Score this hand")
    tap_hand(phone, CLASSIC[4])

    phone.context.clear_cookies()  # which makes the copy's CSRF token worthless
    upgrade(site, tmp_path / "next")
    site.serve()
    expect_status(phone, "This hand is not saved yet")
    assert hands_stored(table) == 3
    assert not phone.evaluate("window.upgraded")  # not in the middle of a hand
    with phone.expect_navigation():
        press(phone, "Save this hand")
    until_kept(phone)
    expect(phone.locator("#old-scores")).to_have_count(0)
    assert hands_stored(table) == 4

    site.kill()
    phone.reload()
    expect(phone.locator("#next-hand")).to_contain_text("Hand 5 of")
    assert phone.evaluate("window.upgraded")
    (new,) = versions(phone.evaluate(LOADED))
    assert versions(phone.evaluate(CACHED)) == {new} != old


def test_only_sheets_are_kept_and_a_stalled_server_is_not_waited_for(site, visitor):
    server = site.serve()
    table, phone = open_a_table(site, visitor)
    sheet = phone.url
    for path in ("/t/", "/t/0000000000/", "/rules/", "/pad/"):
        phone.goto(site.url + path)
    until_kept(phone)
    pages = [path for path in phone.evaluate(CACHED) if not path.startswith("/static/")]
    assert sorted(pages) == ["/pad/", urlsplit(sheet).path]

    table.write_at_the_desk(1)
    phone.goto(sheet)
    until_kept(phone)
    assert phone.locator("html").get_attribute("data-copy") is None
    devtools = phone.context.new_cdp_session(phone)
    manifest = devtools.send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["startUrl"]) == ([], sheet)

    server.send_signal(signal.SIGSTOP)
    phone.goto(f"{site.url}/pad/")
    expect(phone.get_by_role("heading", name="Score pad")).to_be_visible()
    phone.goto(sheet)
    expect(phone.locator("#old-scores")).to_be_visible()
    server.send_signal(signal.SIGCONT)
    expect_status(phone, "Everything is saved")
    expect(phone.locator("#old-scores")).to_have_count(0)


def test_over_plain_http_the_sheet_warns_and_a_reload_loses_nothing(plain_site, visitor):
    table = Table(plain_site.club_api("hall"))
    phone = table.open_on(visitor(phone=True))
    expect(phone.locator("#kept")).to_have_count(0)
    phone.context.set_offline(True)
    expect(phone.locator("#kept")).to_contain_text("Do not reload")
    expect(phone.locator("#kept")).to_be_in_viewport()
    score(phone, CLASSIC[1])
    with pytest.raises(Error, match="ERR_INTERNET_DISCONNECTED"):
        phone.reload()
    phone.context.set_offline(False)
    phone = table.open_on(phone.context.new_page())
    eventually(lambda: hands_stored(table) == 1)
    expect(phone.locator("#kept")).to_have_count(0)
