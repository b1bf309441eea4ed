import gc
import shutil
import sys
from unittest.mock import patch

import pytest
from django.contrib import admin
from django.core.cache import cache
from django.db import connection
from django.test import Client
from django.utils import translation
from hypothesis import settings

from salad_league.clubs.models import Role
from salad_league.core.caching.memo import evict_all
from tests.support import build
from tests.support.site import Site

pytest_plugins = [
    "tests.support.admin_fixtures",
    "tests.support.api_fixtures",
    "tests.support.browsers",
    "tests.support.databases",
    "tests.support.mail_fixtures",
    "tests.support.people_fixtures",
    "tests.support.selection",
]

admin.autodiscover()  # as the URLs do, so that the tests which walk the admin find all of it

if sys.platform == "win32":  # these send signals, and change users and limits
    collect_ignore = ["browser", "faults"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Spares the garbage collector from going through every loaded module again and again."""
    gc.freeze()


def pytest_runtest_protocol(item, nextitem):
    """Runs each test as usual, but inside a frame so large that all its calls fit in one block.

    CPython keeps frames in blocks of 16 kB, and frees a block as soon as it is empty. A loop that
    calls across the edge of one asks the system for memory each time round.
    """
    return item.config.pluginmanager.get_plugin("runner").pytest_runtest_protocol(item, nextitem)


pytest_runtest_protocol.__code__ = pytest_runtest_protocol.__code__.replace(co_stacksize=2**16)


@pytest.fixture(autouse=True)
def empty_cache():
    cache.clear()
    evict_all()


@pytest.fixture(autouse=True)
def memos_ignore_the_tests_own_transaction(request):
    """A memo keeps nothing inside a transaction, and the `db` fixture wraps a test in one."""

    def in_another():
        return any(not block._from_testcase for block in connection.atomic_blocks)

    if "transactional_db" in request.fixturenames:
        yield
    else:
        with patch("salad_league.core.caching.memo._may_be_rolled_back", in_another):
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


@pytest.fixture
def program():
    """Finds a program that is not part of Python, or skips the test."""

    def find(name):
        if not (path := shutil.which(name) or shutil.which(name, path="/usr/sbin")):
            pytest.skip(f"needs {name} on PATH")
        return path

    return find


@pytest.fixture(scope="session")
def new_site(tmp_path_factory, migrated):
    """Makes installations, each with a copy of one database that holds the empty club "hall"."""
    first = Site(tmp_path_factory.mktemp("migrated"))
    first.install_database(migrated)
    first.create_club("hall")

    def install(folder=None, **variables):
        site = Site(folder or tmp_path_factory.mktemp("site"), **variables)
        shutil.copytree(first.env["SALAD_DATA_DIR"], site.env["SALAD_DATA_DIR"])
        site.clubs |= first.clubs
        return site

    return install


@pytest.fixture
def site(new_site, tmp_path):
    with new_site(tmp_path) as installed:
        yield installed


@pytest.fixture
def empty_site(bare_site, migrated):
    """An installation whose database has its tables, and nothing in them."""
    bare_site.install_database(migrated)
    return bare_site


@pytest.fixture
def bare_site(tmp_path):
    """An installation before its first start, with no database yet."""
    with Site(tmp_path) as installed:
        yield installed
