"""Whatever the pages do, the API does."""

import inspect
import re

from django.urls import get_resolver

from salad_league.core.api.operations import operation_of
from tests.crosscutting.access.counterparts import COUNTERPARTS, ONLY_LOOK, PAGES_ONLY
from tests.crosscutting.access.routes import UNWALKED


def views(patterns=None):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        if not hasattr(pattern, "url_patterns"):
            yield pattern.name, pattern.callback
        elif pattern.namespace != "admin":
            yield from views(pattern.url_patterns)


def pages():
    return {name: view for name, view in views() if name[:4] != "api-" and name not in UNWALKED}


def operations(page):
    for word in COUNTERPARTS[page].split():
        if word.isupper():
            method = word.lower()
        else:
            yield method, f"api-{word}"


def takes_a_post(view):
    """Every form is read through `bind` or from `request.POST`; a button has `require_POST`."""
    return bool(re.search(r"POST|\bbind\(", inspect.getsource(view)))


def test_every_page_has_a_counterpart_or_a_reason():
    assert set(pages()) == {*COUNTERPARTS, *PAGES_ONLY}, (
        "see tests/crosscutting/access/counterparts.py"
    )
    assert not COUNTERPARTS.keys() & PAGES_ONLY.keys()


def test_every_counterpart_exists():
    endpoints = {name: getattr(view, "cls", None) for name, view in views()}
    named = {operation for page in COUNTERPARTS for operation in operations(page)}
    missing = [
        (m, name) for m, name in named if not operation_of(getattr(endpoints[name], m, None))
    ]
    assert missing == []


def test_a_page_that_writes_has_a_counterpart_that_writes():
    writing = {name for name, view in pages().items() if takes_a_post(view)} - PAGES_ONLY.keys()
    assert {"door", "club-settings", "round-close", "mail-stop"} <= writing
    reading = {p for p in COUNTERPARTS if all(method == "get" for method, _name in operations(p))}
    assert writing & reading == ONLY_LOOK
