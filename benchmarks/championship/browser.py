"""One real browser among the open pages."""

import shutil
import time

from playwright.async_api import async_playwright

from benchmarks.championship.rounds import Play

SHOWN = "(left) => new RegExp(`^${left} game`).test(document.querySelector('#standings .notice').textContent)"  # noqa: E501


async def seconds_to_draw(play: Play, scores: int) -> list[float]:
    """From sending each score until Chromium has it on the standings page."""
    seconds = []
    async with async_playwright() as playwright:
        program = shutil.which("chromium") or shutil.which("chromium-headless-shell")
        browser = await playwright.chromium.launch(executable_path=program)
        page = await browser.new_page(viewport={"width": 360, "height": 740})
        await page.goto(f"{play.site.urls[0]}{play.site.path}standings/")
        await page.wait_for_selector("html[data-live]")
        for number in range(scores):
            await page.wait_for_timeout(2500 + 32 * number)
            began = time.perf_counter()
            await play.score_meanwhile()
            await page.wait_for_function(SHOWN, arg=len(play.unscored))
            seconds.append(time.perf_counter() - began)
    return seconds
