import pytest
from django.core.cache import cache
from django.db import connection
from django.test import Client
from django.utils import translation
from hypothesis import settings

from salad_league.clubs.models import Role
from salad_league.core.memo import forget_all
from tests import build

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that would skip")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "site" in item.fixturenames and not item.get_closest_marker("postgres"):
            item.add_marker("embedded")


def pytest_runtest_setup(item):
    if item.get_closest_marker("postgres") and connection.vendor != "postgresql":
        pytest.skip("needs PostgreSQL: set DATABASE_URL")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome = "failed"
        report.longrepr = f"May not skip here: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def empty_cache():
    cache.clear()
    forget_all()


@pytest.fixture(autouse=True)
def memos_ignore_the_tests_own_transaction(request):
    """A memo keeps nothing inside a transaction, and the `db` fixture wraps a test in one."""
    from unittest.mock import patch

    from django.db import connection

    def in_another():
        return any(not block._from_testcase for block in connection.atomic_blocks)

    if "transactional_db" in request.fixturenames:
        yield
    else:
        with patch("salad_league.core.memo._may_be_rolled_back", in_another):
            yield


@pytest.fixture(autouse=True)
def in_english():
    """A request leaves its language on the thread."""
    translation.deactivate()


@pytest.fixture
def club(db):
    return build.club("hall")


@pytest.fixture
def owner(club):
    return club.memberships.get(role=Role.OWNER).user


@pytest.fixture
def organiser(club):
    return build.member(club, Role.ORGANISER)


@pytest.fixture
def desk(organiser):
    """A browser signed in as an organiser."""
    client = Client()
    client.force_login(organiser)
    return client
