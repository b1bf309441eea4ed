"""The main journeys, in Firefox and WebKit. The other browser tests make them in Chromium."""

import signal
import time
from dataclasses import replace
from urllib.parse import urlsplit

import pytest

from games.engine.serial import rules_to_data
from tests.support import build, engines

ONE_HAND = replace(build.CLASSIC, key="one", name="One hand", hands=build.CLASSIC.hands[:1])
NAMES = ["Basil", "Zoë", "Kale", "Sage"]


@pytest.fixture(scope="module")
def site(shared_site):
    return shared_site


@pytest.fixture(scope="module")
def api(site):
    api = site.club_api("hall")
    api("PATCH", "", {"is_public": True})
    return api


@pytest.fixture(scope="module")
def owner_email(as_owner):
    """Signing in has set their password."""
    return "o@example.org"


@pytest.fixture(scope="module")
def rules(api):
    data = rules_to_data(ONE_HAND)
    return api("POST", "house-rules/", {"data": data})["id"]


@pytest.fixture(params=["firefox", "webkit"])
def phone(request, program, tmp_path):
    with getattr(engines, request.param)(program, tmp_path) as engine:
        yield engine


@pytest.mark.slow
def test_the_main_journeys(phone, site, api, rules, owner_email, request):
    """One test, so that parallel runs do not start a browser for each journey."""
    suffix = request.node.callspec.params["phone"].title()  # keeps the roster's names apart
    register_as_a_guest(phone, site, api, rules, suffix)
    score_and_reload_while_the_server_stalls(phone, site, api, rules, suffix)
    play_a_hand_online(phone, api, rules, suffix)
    run_a_round_at_the_desk(phone, site, api, owner_email, suffix)


def register_as_a_guest(phone, site, api, rules, suffix):
    night = api("POST", "tournaments/", {"name": "Friday", "rules": rules})["id"]
    phone.go(f"{site.url}/clubs/hall/tournaments/{night}/")
    phone.type("Your name", f"Dill {suffix}")
    phone.click("//input[@id='guest-name']/ancestor::form//button")
    phone.see(f"Dill {suffix} is registered.")


def score_and_reload_while_the_server_stalls(phone, site, api, rules, suffix):
    players = [api("POST", "players/", {"name": f"{name} {suffix}"})["id"] for name in NAMES]
    game = api("POST", "games/", {"rules": rules, "seats": [{"player": it} for it in players]})
    game = api("GET", f"games/{game['id']}/")
    phone.go(f"{site.url}/t/")
    phone.type("The code", game["code"])
    phone.press("Open the sheet")
    phone.texts("/html[@data-kept]")
    site.processes[0].send_signal(signal.SIGSTOP)
    try:
        phone.press("Score this hand")
        for count in (4, 3, 5):
            phone.click(f"//*[@class='numbers']/button[.='{count}']")
        phone.press("Save this hand")
        phone.go(site.url + urlsplit(game["table_url"]).path)
        phone.see("They may have changed since.")
        phone.see("Waiting to be sent: 1")
    finally:
        site.processes[0].send_signal(signal.SIGCONT)
    phone.see("Waiting for the desk to confirm it.")
    (result,) = api("GET", f"games/{game['id']}/results/")["results"]
    assert result["totals"] == [40, 30, 50, 10]


def play_a_hand_online(phone, api, rules, suffix):
    player = api("POST", "players/", {"name": f"Ann {suffix}"})["id"]
    link = api("POST", f"players/{player}/links/")["url"]
    seats = [{"player": player}, *[{"bot": "medium"}] * 3]
    game = api("POST", "games/", {"rules": rules, "mode": "online", "seats": seats})["id"]
    phone.go(link)
    phone.press("Sit down")
    phone.see("Lowest score wins.")
    phone.press("Colours, pace and keys")
    phone.run("document.getElementById('pace').selectedIndex = 2")

    for held in range(13, 0, -1):
        hand = f"//*[@id='hand'][count(button)={held}]"
        phone.texts(f"{hand}/button[not(@aria-disabled)]")
        time.sleep(0.6)  # or the table takes it for the second half of a double tap
        phone.click(f"{hand}/button[not(@aria-disabled)]")
    shown = phone.texts("//*[@id='game-over']//li/b")
    assert list(map(int, shown)) == sorted(api("GET", f"games/{game}/")["totals"])


def run_a_round_at_the_desk(phone, site, api, owner_email, suffix):
    night = api("POST", "tournaments/", {"name": "Sunday", "rules": "classic", "rounds": 1})["id"]
    for name in ("Cress", "Leek", "Chive"):
        entry = {"name": f"{name} {suffix}", "check_in": True}
        api("POST", f"tournaments/{night}/entries/", entry)
    phone.go(f"{site.url}/accounts/login/?next=/clubs/hall/tournaments/{night}/desk/")
    phone.type("Email", owner_email)
    phone.type("Password", build.PASSWORD)
    phone.press("Sign In")
    phone.type("Find a name, or type a new one", f"Hazel {suffix}")
    phone.press("Add and check in")
    phone.see(f"Hazel {suffix} is checked in.")
    phone.press("Seat round 1")
    phone.press("Publish round 1")
    phone.press("Totals")
    phone.texts("//*[contains(@class, 'totals')]//input")
    for seat, total in enumerate(build.totals(4), 1):
        phone.fill(f"(//*[contains(@class, 'totals')]//input)[{seat}]", str(total))
    phone.press("Save")
    phone.press("Close round 1")
    phone.see("Finish the tournament")
    (table,) = api("GET", f"tournaments/{night}/rounds/1/")["tables"]
    assert api("GET", f"games/{table['game']}/")["totals"] == build.totals(4)
