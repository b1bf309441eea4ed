import pytest
from axe_playwright_python.base import AXE_SCRIPT
from django.conf import settings
from django.test import Client

from tests.browser.accessibility.inspector import Inspector

# The content security policy would refuse a script tag. Only a page that is checked runs this.
LOAD_AXE = f"window.loadAxe = () => {{ {AXE_SCRIPT} }}"


@pytest.fixture
def browse(live_server, visitor):
    """Opens a phone on a server in this process. It has no worker, so a state stays as it is."""

    def open_page(user=None):
        page = visitor(phone=True, base_url=live_server.url)
        page.add_init_script("window.EventSource = class { close() {} }")  # nor a live stream
        page.add_init_script(LOAD_AXE)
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
