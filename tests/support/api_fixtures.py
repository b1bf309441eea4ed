import pytest

from tests.support import build
from tests.support.api import Api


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


@pytest.fixture
def players(club):
    return build.players(club, 4)


@pytest.fixture
def game(club, players):
    """Its path."""
    return f"games/{build.game(club, players).public_id}/"


@pytest.fixture
def seats(players):
    """Each of the game's players, with a private link."""
    return [Api.as_player(player) for player in players]
