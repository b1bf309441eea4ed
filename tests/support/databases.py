"""Makes test databases cheaply: SQLite's is migrated once, kept between runs, and copied."""

import shutil
import tempfile
from hashlib import sha256
from pathlib import Path

import pytest
from django.apps import apps
from django.db import connection, transaction
from django.test import TransactionTestCase
from filelock import FileLock

from tests import ROOT
from tests.support.site import Site

KEPT = ROOT / ".pytest_cache/migrated"
FILLED_BY_MIGRATING = {"auth_permission", "django_content_type"}


@pytest.fixture(scope="session")
def migrated():
    """The path of an empty database. It is made again whenever any app's migrations change."""
    KEPT.mkdir(parents=True, exist_ok=True)
    path = KEPT / f"{_digest_of_migrations()}.sqlite3"
    with FileLock(KEPT / "lock"):
        if not path.exists():
            with tempfile.TemporaryDirectory(dir=KEPT) as folder:
                site = Site(folder)
                done = site.run("migrate")
                assert done.returncode == 0, done.stderr
                site.database.rename(path)
    return path


def _digest_of_migrations():
    folders = (Path(app.path, "migrations") for app in apps.get_app_configs())
    files = sorted(file for folder in folders for file in folder.glob("*.py"))
    return sha256(b"".join(file.name.encode() + file.read_bytes() for file in files)).hexdigest()


@pytest.fixture(scope="session")
def django_db_keepdb(request, django_db_modify_db_settings):
    """Tells pytest-django that SQLite's test database is there already."""
    if connection.vendor != "sqlite":
        return False
    shutil.copy(request.getfixturevalue("migrated"), connection.settings_dict["TEST"]["NAME"])
    return True


@pytest.fixture(scope="session", autouse=True)
def quick_flush():
    """Deletes what a test committed. Django would truncate every table, and then refill some."""

    def delete_rows(_test):
        tables = connection.introspection.django_table_names(only_existing=True)
        with transaction.atomic(), connection.cursor() as cursor:
            for table in set(tables) - FILLED_BY_MIGRATING:
                cursor.execute(f"DELETE FROM {connection.ops.quote_name(table)}")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(TransactionTestCase, "_fixture_teardown", delete_rows)
        yield
