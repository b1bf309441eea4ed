"""What a player does on the score sheet, and what they see there."""

from playwright.sync_api import expect

from tests.browser.test_night import fits_the_screen, press

NAMES = ["Basil", "Zoë Łuk 李", "<b>O'Bold</b>", "Sage"]

TOO_SMALL = """() => [...document.querySelectorAll("#table-sheet *")].filter((element) => {
  if (!element.checkVisibility()) return false;
  const { width, height } = element.getBoundingClientRect();
  if (element.matches("a, button, summary") && Math.min(width, height) < 44) return true;
  return parseFloat(getComputedStyle(element).fontSize) < 18;
}).map((element) => element.outerHTML)"""


def serve_in_a_hall(site):
    """Over plain HTTP, at an address where browsers withhold what needs a secure context."""
    address = site.env["SITE_URL"] = f"http://hall.test:{site.port}"
    site.serve()
    return address


def expect_easy_to_read(page):
    assert fits_the_screen(page)
    assert page.evaluate(TOO_SMALL) == []


def expect_status(page, text):
    expect(page.locator("#status")).to_have_text(text)


def expect_totals(page, totals, names=NAMES):
    for name, total in zip(names, totals, strict=True):
        row = page.locator("#totals tbody tr").filter(has_text=name)
        expect(row.get_by_role("cell").last).to_have_text(str(total))


def tap_counts(page, row, names=NAMES):
    """Answers what the sheet asks, and nothing that it can work out."""
    if sum(row) == 1:
        press(page, names[row.index(1)])
    while page.locator("#asking").count():
        question = page.locator("#question").inner_text()
        asked = max((name for name in names if name in question), key=len)  # namesakes
        press(page, str(row[names.index(asked)]))


def tap_hand(page, counts, names=NAMES):
    for step, key in enumerate(sorted(counts, key=lambda key: key != "tricks")):
        if step:
            page.get_by_role("button", name="Next:").click()
        tap_counts(page, counts[key], names)


def score(page, counts, names=NAMES):
    press(page, "Score this hand")
    tap_hand(page, counts, names)
    press(page, "Save this hand")


def reopen(page, number):
    page.locator(f"#hand-{number} summary").click()
    press(page, f"Change hand {number}")
