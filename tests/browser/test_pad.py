"""A family keeps score on one phone, with no account."""

from playwright.sync_api import expect

from games.engine.presets import make_rules
from tests.browser.phones import (
    expect_easy_to_read,
    expect_status,
    expect_totals,
    reopen,
    score,
)
from tests.browser.test_night import follow, press
from tests.support import build

FAMILY = ["Basil", "Hazel", "Kale", "Sage", "Olive", "Zoë Łuk 李", "Mustard" * 6]


def test_seven_play_at_home_change_a_hand_and_play_again(plain_site, visitor):
    rules, phone = make_rules("short"), visitor(phone=True)
    phone.goto(plain_site.env["SITE_URL"])
    follow(phone, "Score pad")
    phone.get_by_text("More players").click()
    for number, name in enumerate(FAMILY, 1):
        phone.locator(f"#id_seat{number}").fill(name)
    phone.get_by_label("Rules").select_option("short")
    press(phone, "Start the game")

    expect(phone.locator("#next-hand")).to_contain_text("Use 2 packs. Take out: 2–A♣")
    hands, totals = build.counts(7, rules=rules), build.totals(7, rules=rules)
    for counts in hands.values():
        score(phone, counts, FAMILY)
        expect_easy_to_read(phone)
    expect(phone.locator("#result")).to_contain_text("The game is over")
    expect(phone.locator("#result h2")).to_contain_text(FAMILY[totals.index(min(totals))])
    expect_totals(phone, totals, FAMILY)

    taker = hands[6]["last_trick"].index(1)
    totals[taker] -= 75
    totals[taker - 1] += 75
    reopen(phone, 6)
    press(phone, FAMILY[taker - 1])
    press(phone, "Save this hand")
    expect_status(phone, "Everything is saved")

    follow(phone, "Other games")
    expect(phone.locator("#recent")).to_contain_text("hands played: 6 of 6")
    follow(phone, ", ".join(FAMILY))
    expect_totals(phone, totals, FAMILY)

    follow(phone, "Play again")
    press(phone, "Start the game")
    expect(phone.locator("#next-hand")).to_contain_text("Hand 1 of 6 Red cards")
    expect(phone.locator("#next-hand")).to_contain_text("Basil deals 13 cards each")


def test_back_from_a_pad_finds_a_fresh_form_and_not_an_old_refusal(plain_site, visitor):
    phone = visitor(phone=True)
    phone.goto(plain_site.env["SITE_URL"] + "/pad/")
    for number in (1, 2, 3):
        phone.locator(f"#id_seat{number}").fill(FAMILY[number % 2])
    press(phone, "Start the game")
    expect(phone.locator("#id_seat3_error")).to_contain_text("Two players have this name")
    phone.locator("#id_seat3").fill("Kale")
    phone.route("**/sync/?*", lambda route: route.abort())  # the pad is listed all the same
    press(phone, "Start the game")
    expect_status(phone, "No connection. Carry on.")
    phone.evaluate("history.back()")
    expect(phone.locator("#recent")).to_contain_text("Kale")
    expect(phone.locator(".errorlist")).to_have_count(0)
