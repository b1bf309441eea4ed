import pytest

from tests.support import build


@pytest.fixture
def night(club):
    """Four are checked in, and none has paid. Their $40 would give $17, $10, $7 and $1."""
    terms = {"fee": 1000, "house_cut": 400, "booby": 100, "payouts": [50, 30, 20]}
    return build.tournament(club, 4, planned_rounds=1, **terms)


@pytest.fixture
def entries(night):
    return list(night.entries.all())
