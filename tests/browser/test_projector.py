"""The projector in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.hall import Night, until_live

SCREENS = [{"width": 1920, "height": 1080}, {"width": 1024, "height": 768}]
LONG = ["Wolfeschlegel-Featherstonehaugh, Maximiliana Bartholomea of Upper Slaughter", "W" * 80]

# Walks the cycle by keyboard, and notes what each page holds and what does not fit on it.
WALK = """() => {
    const seen = [];
    const stage = document.getElementById("stage");
    do {
        const frame = stage.getBoundingClientRect(), root = document.documentElement;
        const outside = [...stage.querySelectorAll("section *:not(svg *)")].filter((part) => {
            const box = part.getBoundingClientRect();
            return box.width && (box.right > frame.right + 1 || box.bottom > frame.bottom + 1
                || box.left < frame.left - 1 || box.top < frame.top - 1);
        });
        const names = [...stage.querySelectorAll(".name")];
        seen.push({
            slide: stage.firstChild.dataset.slide,
            names: names.map((name) => name.textContent),
            size: names[0] && parseFloat(getComputedStyle(names[0]).fontSize),
            outside: outside.map((part) => part.textContent),
            scrolls: root.scrollHeight > innerHeight || root.scrollWidth > innerWidth,
        });
        const press = new KeyboardEvent("keydown", { key: "PageDown", bubbles: true });
        document.body.dispatchEvent(press);
    } while (!/^(1 of|$)/.test(document.getElementById("where").textContent));
    return seen;
}"""


def walk(page, url, screen):
    page.set_viewport_size(screen)
    page.goto(url)
    pages = page.evaluate(WALK)
    assert not [each for each in pages if each["outside"] or each["scrolls"]]
    assert all(each["size"] >= screen["height"] / 27 for each in pages if each["names"])
    return pages


@pytest.mark.parametrize("players", [23, 400])
def test_every_name_is_shown_once_and_nothing_is_cut_off(club_api, visitor, players):
    names = [*LONG, *(f"Rosemary Green {number}" for number in range(players - 2))]
    night = Night(club_api, names, name="The Long Winter Evening " * 4)
    page, url = visitor(), f"{night.url}projector/"
    for screen in SCREENS:
        assert [each["slide"] for each in walk(page, url, screen)] == ["welcome"]
    page.goto("about:blank")
    night.seat()
    night.post("rounds/1/clock/start/", {"minutes": 120})
    for table in night.tables:
        night.score(table["number"])
    for screen in SCREENS:
        pages = walk(page, url, screen)
        assert "clock" in [each["slide"] for each in pages]
        for slide in ("seating", "standings"):
            shown = [name for each in pages if each["slide"] == slide for name in each["names"]]
            assert sorted(shown) == sorted(names)


def test_it_cycles_obeys_its_controls_and_keeps_its_place(club_api, visitor):
    night = Night(club_api, [f"Sorrel {letter}" for letter in "ABCDEFGHIJKL"])
    page = visitor()
    page.clock.install()
    page.goto(f"{night.url}projector/")
    heading = page.locator("#stage h1")
    expect(page.locator("#stage .qr")).to_be_visible()
    until_live(page)
    night.seat()
    expect(heading).to_have_text("Round 1: find your table")
    page.keyboard.press("Space")
    night.score(1)
    expect(page.locator("#where")).to_have_text("1 of 2")
    page.keyboard.press("ArrowRight")
    night.score(2)
    expect(page.locator("#stage .name")).to_have_count(8)
    page.clock.fast_forward(11_000)
    expect(heading).to_have_text("Standings so far")

    page.get_by_role("button", name="Play").click()
    page.clock.fast_forward(11_000)
    expect(heading).to_have_text(re.compile("Round 1"))
    page.get_by_role("button", name="Back").click()
    expect(heading).to_have_text("Standings so far")
    page.keyboard.press("f")
    page.wait_for_function("() => document.fullscreenElement !== null")
