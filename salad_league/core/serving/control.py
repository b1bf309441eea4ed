"""Lets pages see and steer the server that they run in.

`salad-league start` runs the server as its child. To listen elsewhere or go back to a backup, the
server sends it a `Restart` and ends, so that no thread or cache outlives the change.
"""

import socket
import threading
import time
import webbrowser
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from pathlib import Path
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from salad_league.core import addresses
from salad_league.core.errors import Conflict
from salad_league.core.serving import ports

FAREWELL_SECONDS = 1  # for the last page to fetch its script and styles
_PROXY_HEADERS = ("Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP")


@dataclass
class Restart:
    backup: Path | None = None  # to go back to meanwhile
    language: str | None = None  # in which to say how that went


@dataclass
class Starter:
    """Stands for `start` in its child. `notes` are for the operator, as message levels and text."""

    pipe: "Connection"
    opens_browser: bool
    notes: list[tuple[int, str]] = field(default_factory=list)

    def wants_to_stop(self) -> bool:
        """Tells whether `start` has asked for that, or has been killed."""
        try:
            return self.pipe.poll()
        except OSError:  # how Windows reports a closed pipe
            return True


@dataclass
class Running:
    host: str
    port: int
    starter: Starter | None = None
    ends_at: float | None = None
    restart: Restart | None = None
    _names: list[str] = field(default_factory=list)

    @property
    def is_open_to_phones(self) -> bool:
        return self.host not in addresses.LOOPBACK_NAMES

    def follow_the_network(self) -> None:
        """Keeps links and host names right as a laptop moves from one network to another."""
        if self.host in ports.EVERY_ADDRESS:
            names = [*addresses.lan_addresses(), ports.LOOPBACK]
        else:
            names = [f"[{self.host}]" if ":" in self.host else self.host]
        if names != self._names:
            own = {*names, socket.gethostname(), f"{socket.gethostname()}.local"}
            settings.ALLOWED_HOSTS.extend(own.difference(settings.ALLOWED_HOSTS))
            site, local = (f"http://{name}:{self.port}" for name in (names[0], names[-1]))
            addresses.remember_urls(site=site, local=local)
            self._names = names


current: Running | None = None


def starter() -> Starter | None:
    return current.starter if current else None


def stop() -> None:
    _end(None)


def restart(backup: Path | None = None) -> None:
    require_starter()
    _end(Restart(backup, get_language()))


def require_starter() -> Starter:
    if found := starter():
        return found
    raise Conflict("not_started", _("This needs the site to be run by “salad-league start”."))


def _end(then: Restart | None) -> None:
    if current is None or current.ends_at:
        raise Conflict("not_serving", _("The site is stopping or starting. Try again in a moment."))
    current.restart, current.ends_at = then, time.monotonic() + FAREWELL_SECONDS


def seems_at_the_computer(request: HttpRequest) -> bool:
    """Tells whether a request looks local. A silent proxy's does too, so send it no secret."""
    return (
        starter() is not None
        and request.META.get("REMOTE_ADDR") == ports.LOOPBACK
        and urlsplit(f"//{request.get_host()}").hostname in addresses.LOOPBACK_NAMES
        and not any(header in request.headers for header in _PROXY_HEADERS)
    )


def open_in_browser(url: str) -> None:
    """Opens a page on this computer's own screen. Some browsers do not return until closed."""
    threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
