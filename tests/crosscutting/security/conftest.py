import socket

import pytest

from salad_league.core.caching import backends
from tests.crosscutting.access.test_every_route import things  # noqa: F401  # noqa: F401


@pytest.fixture
def one_minute(monkeypatch):
    """No limit's window ends during the test."""
    monkeypatch.setattr(
        "salad_league.core.web.rate_limits.time", type("Clock", (), {"time": lambda: 0})
    )


@pytest.fixture
def redis_down(settings):
    """The hosted site's cache, at a port of our own where nothing listens."""
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        settings.REDIS_URL = f"redis://127.0.0.1:{deaf.getsockname()[1]}/0"
        backend = "salad_league.core.caching.backends.LimitKeepingCache"
        settings.CACHES = {"default": {"BACKEND": backend, "LOCATION": settings.REDIS_URL}}
        yield
    backends._here.clear()
