"""What an organiser does at the desk, with a tally of what the standings should then say."""

from collections import Counter
from fractions import Fraction

from playwright.sync_api import expect

from tests.browser.test_night import follow, press
from tests.support import build

NAMES_AT = "items => items.map((item) => item.querySelector('span').firstChild.textContent.trim())"


class Desk:
    def __init__(self, page):
        self.page, self.url = page, page.url
        self.games = {}  # (round, table) to each seat's name and total
        self.penalties, self.stand_ins = Counter(), set()

    def back(self):
        self.page.goto(self.url)

    def sees(self, text):
        expect(self.page.get_by_text(text).first).to_be_visible()

    def more(self):
        self.page.locator(".next-step summary").click()

    def tool(self, name):
        self.page.get_by_text("Print, projector and settings").click()
        follow(self.page, name)

    def find(self, name):
        self.page.get_by_label("Find a name, or type a new one").fill(name)

    def result(self, number):
        link = self.page.get_by_role("link", name=f"Table {number}")
        return self.page.locator(".settled li").filter(has=link)

    def card(self, number):
        heading = self.page.get_by_role("heading", name=f"Table {number}")
        return self.page.locator(".table-card").filter(has=heading)

    def table(self, number):
        expect(self.card(number)).to_be_visible()
        return self.card(number).locator("li").evaluate_all(NAMES_AT)

    def tables(self):
        expect(self.card(1)).to_be_visible()
        count = self.page.locator(".table-card").count()
        return {number: self.table(number) for number in range(1, count + 1)}

    def add(self, name, button="Add and check in"):
        self.find(name)
        press(self.page, button)

    def check_in(self, name):
        press(self.page, f"Check in {name}")
        expect(self.page.get_by_role("button", name=f"Paid {name}", exact=True)).to_be_visible()

    def draft(self, number, button=None):
        press(self.page, button or f"Seat round {number}")
        expect(self.page.get_by_role("button", name=f"Publish round {number}")).to_be_visible()
        return self.tables()

    def publish(self, number):
        press(self.page, f"Publish round {number}")
        self.sees("still out")

    def open_game(self, table):
        self.card(table).get_by_role("heading").get_by_role("link").click()

    def expect_result(self, round_, table, totals):
        self.games[round_, table] = list(zip(self.table(table), totals, strict=True))

    def type_totals(self, round_, table):
        totals = build.totals(len(self.table(table)), table)
        self.expect_result(round_, table, totals)
        self.card(table).get_by_role("link", name="Totals").click()
        self.fill_totals(totals)
        press(self.page, "Save")
        expect(self.page).to_have_url(self.url)

    def fill_totals(self, totals):
        cells = self.page.locator(".totals input")
        expect(cells).to_have_count(len(totals))
        for cell, total in zip(cells.all(), totals, strict=True):
            cell.fill(str(total))

    def change_tables(self, summary):
        self.more()
        follow(self.page, "Latecomer or stand-in")
        panel = self.page.locator("details").filter(has_text=summary)
        if panel.get_attribute("open") is None:
            panel.locator("summary").click()
        return panel

    def against_par(self):
        """Worked out afresh, with an average last place for each round that was missed."""
        rounds = {}
        for (number, _table), seats in self.games.items():
            par = Fraction(sum(total for _name, total in seats), len(seats))
            rounds.setdefault(number, []).append({name: total - par for name, total in seats})
        names = {name for seats in self.games.values() for name, _total in seats} - self.stand_ins
        sums = Counter(self.penalties)
        for tables in rounds.values():
            last_place = sum(max(table.values()) for table in tables) / len(tables)
            scored = {name: figure for table in tables for name, figure in table.items()}
            sums.update({name: scored.get(name, last_place) for name in names})
        return sums
