import pytest

from tests.tournaments.archive import files
from tests.tournaments.archive.busy import busy_club


@pytest.fixture(autouse=True)
def data_dir(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    return tmp_path


@pytest.fixture
def busy(db):
    return busy_club()


@pytest.fixture
def sample():
    return files.FORMAT_1.read_bytes()


@pytest.fixture
def moved(db, sample):
    """The club of the sample archive, restored here."""
    return files.restored(sample).club
