import pytest
from django.conf import settings
from django.db import connections
from django.test import Client

from tests.accessibility.inspector import Inspector
from tests.journeys.conftest import browser, violations, visitor  # noqa: F401


@pytest.fixture(scope="module", autouse=True)
def database_beside_the_browser(browser):  # noqa: F811
    """Playwright runs an event loop in this thread, which Django takes for asynchronous code."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield
        connections.close_all()


@pytest.fixture
def browse(live_server, visitor):  # noqa: F811
    """Opens a phone on a server in this process. It has no worker, so a state stays as it is."""

    def open_page(user=None):
        page = visitor(phone=True, base_url=live_server.url)
        page.add_init_script("window.EventSource = class { close() {} }")  # nor a live stream
        if user:
            client, name = Client(), settings.SESSION_COOKIE_NAME
            client.force_login(user)
            cookie = {"name": name, "value": client.cookies[name].value, "url": live_server.url}
            page.context.add_cookies([cookie])
        return page

    return open_page


@pytest.fixture
def inspector():
    """Any fault that it found fails the test."""
    inspector = Inspector()
    yield inspector
    if inspector.faults:
        pytest.fail("\n".join(inspector.faults), pytrace=False)
