"""A club on a laptop, with nothing but double clicks and the browser that they open."""

import re
import shlex
import shutil
import socket
from itertools import takewhile
from subprocess import PIPE, Popen

import pytest
from playwright.sync_api import expect

from tests.browser.test_night import follow, press, walk_in
from tests.support import build
from tests.support.site import Site, eventually


class Laptop(Site):
    """Its web browser only notes what it is asked to open."""

    def __init__(self, folder):
        self.history = folder / "opened"
        self.history.touch()
        note = shlex.join(["sh", "-c", 'echo "$1" >> "$0"', str(self.history)])
        super().__init__(folder, BROWSER=f"{note} %s")

    def opens(self, action):
        before = len(self.history.read_text().split())
        action()
        return eventually(lambda: self.history.read_text().split()[before:])[0]

    def double_click(self):
        return self.opens(lambda: self.launch("start", "--port", str(self.port)))


def listens_everywhere(port):
    try:
        socket.create_server(("127.0.0.2", port)).close()
    except OSError:
        return True
    return False


def play_a_night(desk):
    follow(desk, "New tournament")
    desk.get_by_label("Name", exact=True).fill("Friday night")
    desk.get_by_label("Rounds").fill("1")
    press(desk, "Create the tournament")
    for name in ("Zoë Łuk 李", "Basil", "Hazel", "Kale"):
        walk_in(desk, name)
    press(desk, "Seat round 1")
    press(desk, "Publish round 1")
    follow(desk, "Totals Table 1")
    for seat, total in enumerate(build.totals()):
        desk.locator(".totals input").nth(seat).fill(str(total))
    press(desk, "Save")
    press(desk, "Close round 1")
    press(desk, "Finish the tournament")
    follow(desk, "Standings")
    expect(desk.get_by_role("heading", name="Final standings")).to_be_visible()


def set_up(desk):
    desk.get_by_label("Your name").fill("Olive")
    desk.get_by_label("Your email address").fill("olive@example.org")
    desk.get_by_label("Choose a password").fill(build.PASSWORD)
    desk.get_by_label("Your club's name").fill("Hall Club")
    desk.get_by_label("Anyone. The web can see").check()
    press(desk, "Create my account and club")


def lose_and_bring_back_a_night(laptop, desk, stick):
    desk.goto(laptop.double_click())
    set_up(desk)
    club = desk.url
    assert laptop.double_click() == f"{laptop.url}/"
    assert laptop.processes[-1].wait(120) == 0

    follow(desk, "This computer")
    desk.get_by_label("Second folder").fill(f'"{stick}"')
    press(desk, "Save the folder")
    assert not listens_everywhere(laptop.port)
    press(desk, "Let phones in")
    expect(desk.get_by_role("button", name="Keep phones out")).to_be_visible()
    assert listens_everywhere(laptop.port)
    desk.goto(club)
    play_a_night(desk)
    standings, rows = desk.url, desk.locator(".standings").inner_text()
    follow(desk, "This computer")
    press(desk, "Stop Salad League")
    assert laptop.processes[0].wait(120) == 0

    shutil.rmtree(laptop.env["SALAD_DATA_DIR"])
    desk.goto(laptop.double_click())
    follow(desk, "Bring it back from a backup")
    desk.get_by_label("The folder that holds the backups").fill(str(stick))
    press(desk, "Bring it back")
    desk.get_by_label("Email").fill("olive@example.org")
    desk.get_by_label("Password").fill(build.PASSWORD)
    press(desk, "Sign In")
    expect(desk.get_by_text("The site is now as it was in")).to_be_visible()
    expect(desk.get_by_text("Every backup is also put in")).to_be_visible()
    desk.goto(standings)
    assert desk.locator(".standings").inner_text() == rows

    desk.context.clear_cookies()
    desk.goto(f"{laptop.url}/accounts/password/reset/")
    follow(desk, "I run the site on this computer")
    desk.goto(laptop.opens(lambda: press(desk, "Choose a new password")))
    desk.get_by_label("Choose a password").fill("another long one")
    press(desk, "Save and sign in")
    follow(desk, "This computer")
    assert "Traceback" not in laptop.output


@pytest.mark.slow
def test_a_night_is_played_lost_with_the_laptop_and_brought_back(visitor, tmp_path, migrated):
    (stick := tmp_path / "Clé USB").mkdir()
    with Laptop(tmp_path) as laptop:
        laptop.install_database(migrated)  # the replacement laptop starts from nothing
        lose_and_bring_back_a_night(laptop, visitor(), stick)


WITH_A_BOT_THAT_THOUGHT = """
from salad_league.settings import *
SWEEPS = {"thoughtful.think_once": 3600}
def think_once():
    from games.online.thinking import think
    print("Thought", think(abs, -1).result(), flush=True)
"""


@pytest.mark.slow
def test_start_takes_the_next_port_and_its_server_ends_with_it(site, tmp_path):
    (tmp_path / "thoughtful.py").write_text(WITH_A_BOT_THAT_THOUGHT)
    site.env |= {"DJANGO_SETTINGS_MODULE": "thoughtful", "PYTHONPATH": str(tmp_path)}
    with socket.create_server(("127.0.0.1", site.port)):
        command = site.command("start", "--no-browser", "--port", str(site.port))
        starter = Popen(command, env=site.env, stdout=PIPE, text=True)
        site.processes.append(starter)
        said = "".join(takewhile(lambda line: line != "Thought 1\n", starter.stdout))
    assert int(re.search(r"is at http://127.0.0.1:(\d+)", said)[1]) > site.port
    starter.kill()
    assert "Stopped." in starter.communicate(timeout=120)[0]  # once every process has ended
