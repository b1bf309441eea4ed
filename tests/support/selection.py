"""Marks each test by the fixtures that it uses, so that `make` can choose where to run it."""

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


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that would skip")


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    for item in items:
        for fixture in MARKER_OF_FIXTURE.keys() & item.fixturenames:
            item.add_marker(MARKER_OF_FIXTURE[fixture])
        if item.get_closest_marker("django_db"):
            item.add_marker("database")
    yield
    # A browser's event loop and a stack's processes last until the run ends, so they come last.
    items.sort(key=lambda item: [name in item.fixturenames for name in ("browser", "shared_stack")])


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
