import pytest

from tests import build
from tests.api.client import Api


@pytest.fixture
def api(organiser):
    return Api(organiser)


@pytest.fixture
def stranger(club):
    """No token at all."""
    return Api()


@pytest.fixture
def outsider(club):
    """A token, and no role in the club."""
    return Api(build.user())
