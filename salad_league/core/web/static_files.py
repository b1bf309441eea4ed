"""Serves static files under `/static/VERSION/`, so that a page loads only its own release's.

The version is a folder, and not part of each name, because modules import each other by relative
address and there is no build step to rewrite them.
"""

from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponse
from whitenoise.middleware import WhiteNoiseMiddleware

FOLDER = Path(__file__).parents[2] / "static"
WORKER = "sheet/worker.js"


def static_version() -> str:
    """Gives a digest of the project's static files. While debugging, it follows each edit."""
    return _digest.__wrapped__() if settings.DEBUG else _digest()


@cache
def _digest() -> str:
    digest = sha256()
    for path in sorted(FOLDER.rglob("*.*")):
        digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()[:10]


class VersionedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        # A browser looks for a new service worker at the address of the one that it has.
        return super().url(name if name == WORKER else f"{static_version()}/{name}")


class VersionedFinder(finders.BaseFinder):
    """Finds versioned names for `runserver` and the live test server, which skip middleware."""

    def check(self, **_options: Any) -> Any:
        return []

    def find(self, path: str, find_all: bool = False, **_options: Any) -> Any:
        folder, *name = Path(path).parts or [""]
        if folder != static_version():
            return []
        found = finders.find(str(Path(*name)), find_all=True)
        return found[0] if found and not find_all else found

    def list(self, ignore_patterns: Any) -> Any:
        return []


class StaticFilesMiddleware(WhiteNoiseMiddleware):  # type: ignore[misc]
    """Serves each file with this release's version or with none. Another version is not found."""

    def __call__(self, request: HttpRequest) -> HttpResponse:
        prefix = self.static_prefix
        if request.path_info.startswith(prefix):
            request.path_info = request.path_info.replace(f"{prefix}{static_version()}/", prefix, 1)
        response: HttpResponse = super().__call__(request)
        if request.path_info == prefix + WORKER:
            response["Service-Worker-Allowed"] = "/"
            response["Cache-Control"] = "no-cache"
        return response
