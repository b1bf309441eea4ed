"""A night set up through the API, for pages that watch it."""

from random import Random

from playwright.sync_api import expect

from games.engine.presets import make_rules
from games.engine.selfplay import random_game
from tests.support import build
from tests.support.site import eventually


class Night:
    def __init__(self, api, names, name="Friday night"):
        self.api = api
        key = api("POST", "tournaments/", {"name": name, "rules": "classic", "rounds": 3})["id"]
        self.path = f"tournaments/{key}/"
        self.url = api.club_url + self.path
        self.players = [api("POST", "players/", {"name": each})["id"] for each in names]

    def post(self, path, body=None):
        return self.api("POST", self.path + path, body)

    def seat(self, overlap=False):
        """In the order of the names, in fours and then threes."""
        fours = len(self.players) - 3 * (-len(self.players) % 4)
        tables = [self.players[at : at + 4] for at in range(0, fours, 4)]
        tables += [self.players[at : at + 3] for at in range(fours, len(self.players), 3)]
        self.tables = self.post("rounds/", {"tables": tables, "overlap": overlap})["tables"]

    def score(self, number):
        table = self.tables[number - 1]
        totals = random_game(make_rules("classic"), len(table["players"]), Random(number)).totals
        self.api("POST", f"games/{table['game']}/results/", {"totals": totals})


def sign_in(page, api):
    page.goto(api.login_link)
    page.get_by_label("Your name").fill("Olive")
    page.get_by_label("Choose a password").fill(build.PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_text("Your password is set")).to_be_visible()
    expect(page.get_by_role("link", name="Account", exact=True)).to_be_visible()


def until_live(page):
    eventually(lambda: page.locator("html[data-live]").count())
