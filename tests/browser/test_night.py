"""A club night through the pages alone, against the real server and its worker."""

from fractions import Fraction

import pytest
from playwright.sync_api import expect

from tests.support import build

WALK_INS = ["Zoë Łuk 李", "<b>O'Bold</b>", "Basil", "Hazel", "Kale", "Sage"]


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def set_up(desk, site):
    desk.goto(site.setup_link)
    desk.get_by_label("Your name").fill("Olive")
    desk.get_by_label("Your email address").fill("olive@example.org")
    desk.get_by_label("Choose a password").fill(build.PASSWORD)
    desk.get_by_label("Your club's name").fill("Hall Club")
    desk.get_by_label("Anyone. The web can see").check()
    press(desk, "Create my account and club")
    follow(desk, "New tournament")
    desk.get_by_label("Name", exact=True).fill("Friday night")
    desk.get_by_label("Rounds").fill("1")
    desk.get_by_label("Places").fill("8")
    press(desk, "Create the tournament")


def find_the_night(page, site):
    page.goto(site.url)
    follow(page, "Hall Club")
    follow(page, "Register")


def sign_up_and_register(page, site):
    find_the_night(page, site)
    follow(page, "Create an account")
    page.get_by_label("Your name").fill("Poppy")
    page.get_by_label("Email").fill("poppy@example.org")
    page.get_by_label("Password").fill(build.PASSWORD)
    press(page, "Sign Up")
    press(page, "Register as Poppy")
    expect(page.get_by_text("Poppy is registered.")).to_be_visible()


def register_as_guest(page, site, name):
    find_the_night(page, site)
    page.get_by_label("Your name").fill(name)
    page.locator("#guest-name").press("Enter")


def walk_in(desk, name):
    desk.get_by_label("Find a name, or type a new one").fill(name)
    press(desk, "Add and check in")
    expect(desk.get_by_text(f"{name} is checked in.")).to_be_visible()


def enter_hands(desk, seed):
    """Gives each player's total."""
    follow(desk, "Hands Table 1")
    heads = desk.locator(".sheet thead th")
    expect(heads.first).to_be_visible()
    names = [text[1:] for text in heads.all_text_contents()]
    for number, counts in build.counts(len(names), seed).items():
        for category, row in counts.items():
            for seat, count in enumerate(row):
                if count:
                    desk.locator(f"[name=h{number}-{category}-{seat}]").fill(str(count))
    first = desk.locator("[name=h1-tricks-0]")
    right = first.input_value()
    first.fill(str(int(right or 0) + 1))
    press(desk, "Save")
    expect(desk.get_by_role("alert").filter(has_text="Hand 1: The tricks add up")).to_be_visible()
    first.fill(right)
    press(desk, "Save")
    return dict(zip(names, build.totals(len(names), seed), strict=True))


def enter_totals(desk, seed):
    follow(desk, "Totals Table 2")
    cells = desk.locator(".totals input")
    expect(cells.first).to_be_visible()
    names = [cell.get_attribute("aria-label") for cell in cells.all()]
    totals = build.totals(len(names), seed)
    for cell, total in zip(cells.all(), totals, strict=True):
        cell.fill(str(total))
    press(desk, "Save")
    return dict(zip(names, totals, strict=True))


@pytest.mark.slow
def test_a_night_from_the_first_start_to_final_standings(empty_site, visitor):
    empty_site.serve()
    desk, member = visitor(), visitor(phone=True)
    guest, hopeful = visitor(phone=True), visitor(phone=True)
    set_up(desk, empty_site)
    assert member.goto(empty_site.setup_link).status == 404

    sign_up_and_register(member, empty_site)
    register_as_guest(guest, empty_site, "Dill")
    for name in WALK_INS:
        walk_in(desk, name)
    register_as_guest(hopeful, empty_site, "Cress")
    expect(hopeful.get_by_text("Cress is number 1 on the waiting list.")).to_be_visible()
    press(guest, "Cancel this entry")
    expect(guest.get_by_text("Dill is no longer entered.")).to_be_visible()
    hopeful.reload()
    expect(hopeful.get_by_text("Cress is registered.")).to_be_visible()

    press(desk, "Check in Poppy")
    expect(desk.locator("#door-count")).to_contain_text("7 here")
    press(desk, "Seat round 1")
    expect(desk.get_by_role("button", name="Publish round 1")).to_be_visible()
    press(desk, "Check in Cress")
    expect(desk.get_by_text("The draft below is out of date")).to_be_visible()
    press(desk, "Seat again")

    press(desk, "Publish round 1")
    expect(member.get_by_text("Poppy: in round 1 you are at table")).to_be_visible()
    against_par = {}
    for table in (enter_hands(desk, seed=1), enter_totals(desk, seed=3)):
        par = Fraction(sum(table.values()), len(table))
        against_par |= {name: total - par for name, total in table.items()}
    press(desk, "Close round 1")
    press(desk, "Finish the tournament")

    follow(member, "Standings")
    expect(member.get_by_role("heading", name="Final standings")).to_be_visible()
    names = member.locator(".standings tbody th a").all_text_contents()
    figures = member.locator(".standings .key").all_text_contents()
    assert sorted(names) == sorted([*WALK_INS, "Poppy", "Cress"])
    shown = [float(figure.replace("−", "-")) for figure in figures]
    assert shown == [against_par[name] for name in names] == sorted(shown)
    assert fits_the_screen(member)

    follow(member, "Ratings")
    expect(member.get_by_text("8 players have a rating.")).to_be_visible()
    follow(member, "Poppy")
    expect(member.locator("#results tbody tr")).to_have_count(1)
    assert fits_the_screen(member)
    assert "Traceback" not in empty_site.output
