"""Fixtures for tests in a real browser. Each test process starts one browser and shares it."""

import shutil

import pytest
from django.db import connections
from playwright.sync_api import expect, sync_playwright

from tests.support import old_safari

PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1280, "height": 800}
PATIENCE_MS = 60_000  # only a failure waits this long
# A tab then keeps its compositor from page to page, which saves a fifth of each visit's work.
REUSE_FRAMES = "--enable-features=RenderDocument:level/crashed-frame"
# No page lives long enough to repay the work of optimising its scripts.
PLAIN_SCRIPTS = "--js-flags=--no-opt --no-maglev"

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def browser():
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    if not (path := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip("needs Chromium on PATH")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright runs an event loop in this thread, which Django takes for asynchronous code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        # Browsers trust 127.0.0.1 as they do HTTPS; by this name it is a hall's laptop instead.
        hall = [
            "--host-resolver-rules=MAP hall.test 127.0.0.1",
            "--no-proxy-server",
            "--font-render-hinting=none",
        ]
        arguments = [*hall, REUSE_FRAMES, PLAIN_SCRIPTS]
        yield playwright.chromium.launch(executable_path=path, args=arguments)
        connections.close_all()


@pytest.fixture
def browser_data():
    """MDN's tables of what each browser supports, which `old_safari` reads."""
    if not old_safari.DATA.exists():
        pytest.skip("needs Debian's node-mdn-browser-compat-data")


@pytest.fixture(autouse=True)
def violations(request):
    """Whatever the content security policy blocks, in any page, fails the test.

    It forbids `eval`, so hand `wait_for_function` a function, and not a bare expression.
    """
    blocked = []
    if "browser" not in request.fixturenames:
        yield blocked
        return

    def hear(message):
        if message.type == "error" and "Content Security Policy" in message.text:
            blocked.append(f"{message.location['url']}: {message.text}")

    def watch(context):
        context.on("console", hear)

    browser = request.getfixturevalue("browser")
    browser.on("context", watch)
    yield blocked
    browser.remove_listener("context", watch)
    assert not blocked


@pytest.fixture
def visitor(browser):
    """Opens a page with cookies of its own. A script's error fails the test."""
    contexts, errors = [], []

    def open_page(*, phone=False, **options):
        contexts.append(browser.new_context(viewport=PHONE if phone else DESKTOP, **options))
        contexts[-1].set_default_timeout(PATIENCE_MS)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("dialog", lambda dialog: dialog.accept())
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors
