import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.journeys.site import Site

PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1280, "height": 800}

expect.set_options(timeout=20_000)


@pytest.fixture
def site(tmp_path):
    with Site(tmp_path) as installed:
        yield installed


@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    if not (path := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip("needs Chromium on PATH")
    with sync_playwright() as playwright:
        # Browsers trust 127.0.0.1 as they do HTTPS; by this name it is a hall's laptop instead.
        hall = ["--host-resolver-rules=MAP hall.test 127.0.0.1", "--no-proxy-server"]
        yield playwright.chromium.launch(executable_path=path, args=hall)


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
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("dialog", lambda dialog: dialog.accept())
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors
