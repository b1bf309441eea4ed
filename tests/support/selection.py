"""Marks each test by the fixtures that it uses, so that `make` can choose where to run it."""

import os

import pytest
from django.db import connection

MARKER_OF_FIXTURE = {
    "browser": "browser",
    "program": "programs",
    "browser_data": "programs",
    "shared_stack": "postgres",
    "full_stack": "postgres",
    "db": "database",
    "transactional_db": "database",
}
# The two databases differ in transactions, in the values that they take, and in bulk writes. These
# fixtures lead there: real commits, the API's input, archives, imports and erasing a person.
DATABASE_MATTERS = {"transactional_db", "api", "busy", "sample", "command", "upload", "leaver"}
# One process runs all the tests of each of these servers, so that it is started once.
SHARED_SERVERS = {"shared_site", "plain_site", "shared_stack"}


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that would skip")


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    for item in items:
        for fixture in MARKER_OF_FIXTURE.keys() & item.fixturenames:
            item.add_marker(MARKER_OF_FIXTURE[fixture])
        for server in SHARED_SERVERS.intersection(item.fixturenames):
            item.add_marker(pytest.mark.xdist_group(server))
        if django_db := item.get_closest_marker("django_db"):
            item.add_marker("database")
        commits = django_db and django_db.kwargs.get("transaction")
        matters = commits or DATABASE_MATTERS.intersection(item.fixturenames)
        if matters and item.get_closest_marker("database"):
            item.add_marker("both_databases")
    yield
    items.sort(key=_turn)


def _turn(item):
    """A browser's event loop lasts until the run ends, so its tests come last.

    Within each kind the longest work goes first, so that no worker is left to finish it alone.
    """
    needs = set(item.fixturenames)
    is_with_a_browser = bool(needs & {"browser", "shared_site"})  # a group runs as a whole
    is_grouped = bool(needs & SHARED_SERVERS)
    return is_with_a_browser, not is_grouped, not (is_grouped or item.get_closest_marker("slow"))


def pytest_xdist_auto_num_workers(config):
    """Browser tests spend much of their time waiting, so they get a worker more than the cores."""
    return os.cpu_count() + 1 if config.option.markexpr.startswith("browser") else None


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
