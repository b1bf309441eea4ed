"""Servers that last the whole run. A test that stops or configures one takes `site` instead."""

from itertools import count

import pytest

from tests.browser.hall import sign_in
from tests.browser.phones import serve_in_a_hall

_clubs = count(1)


@pytest.fixture(scope="session")
def shared_site(new_site):
    with new_site() as site:
        site.serve()
        yield site


@pytest.fixture(scope="session")
def plain_site(new_site):
    """It is reached by name over plain HTTP, as a hall's laptop is."""
    with new_site() as site:
        serve_in_a_hall(site)
        yield site


@pytest.fixture
def club_api(shared_site):
    """The API of a new club on the shared site."""
    return shared_site.add_club(f"club-{next(_clubs)}")


@pytest.fixture(scope="session")
def as_owner(shared_site, browser):
    """The cookies of the person who owns every club on the shared site."""
    with browser.new_context() as context:
        sign_in(context.new_page(), shared_site.club_api("hall"))
        return context.storage_state()
