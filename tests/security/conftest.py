import socket

import pytest

from salad_league.core import limit_cache
from tests.access.test_every_route import things  # noqa: F401
from tests.admin.conftest import office, operator  # noqa: F401


@pytest.fixture
def one_minute(monkeypatch):
    """No limit's window ends during the test."""
    monkeypatch.setattr("salad_league.core.limits.time", type("Clock", (), {"time": lambda: 0}))


@pytest.fixture
def redis_down(settings):
    """The hosted site's cache, at a port of our own where nothing listens."""
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        settings.REDIS_URL = f"redis://127.0.0.1:{deaf.getsockname()[1]}/0"
        backend = "salad_league.core.limit_cache.LimitKeepingCache"
        settings.CACHES = {"default": {"BACKEND": backend, "LOCATION": settings.REDIS_URL}}
        yield
    limit_cache._here.clear()
