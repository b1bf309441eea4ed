"""Keeps secrets and people's addresses out of logs, so that they can go in a bug report."""

import logging
import re
import time

from django.http import HttpRequest, HttpResponse

from salad_league.core.web.middleware import Handler

requests = logging.getLogger("salad_league.requests")

SLOW_SECONDS = 2.0
REPEAT_SECONDS = 60
HIDDEN = "[hidden]"
_LETTER = "[0-9a-hjkmnp-tv-z]"  # of a table's code
# What the first group matches stays, and the rest goes.
_SECRETS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(/(?:t|sheets|live|confirm-email|reset/key)/|[?&]again=)[^/\s&\"']+",
        r"(Bearer )\S+",
        r"(://[^/\s:@]*:)[^/\s]+(?=@)",  # a password in a URL
        r"((?:DETAIL|CONTEXT): ).*",  # PostgreSQL quotes the row that it refused
        r"()[0-9a-f]{20,}",  # links and tokens
        rf"()\b(?=[a-z-]{{0,10}}\d){_LETTER}{{5}}-?{_LETTER}{{5}}\b",
        rf"([\"']){_LETTER}{{5}}-?{_LETTER}{{5}}(?=[\"'])",  # a code can have no digit
        r"()[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+",
    )
]


def scrub(text: str) -> str:
    for pattern in _SECRETS:
        text = pattern.sub(rf"\1{HIDDEN}", text)
    return text


class ScrubbingFormatter(logging.Formatter):
    """Scrubs the finished line, so that it covers tracebacks and other packages' messages too."""

    def format(self, record: logging.LogRecord) -> str:
        return scrub(super().format(record))


class OnceAMinute(logging.Filter):
    """Lets a repeated warning through once a minute, so that an outage does not bury all others."""

    def __init__(self) -> None:
        super().__init__()
        self._minute = 0
        self._said: set[tuple[str, str]] = set()

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno < logging.WARNING:
            return True
        if (minute := int(record.created // REPEAT_SECONDS)) != self._minute:
            self._minute, self._said = minute, set()
        line = (record.getMessage(), repr(record.exc_info[1]) if record.exc_info else "")
        is_new = line not in self._said
        self._said.add(line)
        return is_new


def log_requests(get_response: Handler) -> Handler:
    """Logs requests. One that is slow, too large or one too many is a warning."""

    def middleware(request: HttpRequest) -> HttpResponse:
        started = time.monotonic()
        response = get_response(request)
        seconds, status = time.monotonic() - started, response.status_code
        level = logging.WARNING if seconds >= SLOW_SECONDS or status in (413, 429) else logging.INFO
        if requests.isEnabledFor(level):
            address, route = request.META.get("REMOTE_ADDR"), _route(request)
            line = "%s %s %s %d %.0f ms"
            requests.log(level, line, address, request.method, route, status, seconds * 1000)
        return response

    return middleware


def _route(request: HttpRequest) -> str:
    """Names the route and never the address, since even a mistyped link is nearly a secret."""
    if (match := request.resolver_match) is None:
        return "-"
    slug = match.kwargs.get("slug")
    return f"{match.view_name} ({slug})" if slug else match.view_name
