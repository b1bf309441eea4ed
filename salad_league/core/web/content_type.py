"""Guards against a bad Content-Type, which Django reads before any middleware can catch it."""

import codecs
import json
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.utils.http import parse_header_parameters
from django.utils.translation import gettext as _

from salad_league.core.errors import Invalid


def with_readable_content_type(site: WSGIApplication) -> WSGIApplication:
    def guarded(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if _is_readable(environ.get("CONTENT_TYPE", "")):
            return site(environ, start_response)
        message = _("The Content-Type header is malformed, or names a charset that is not text.")
        body = json.dumps({"error": Invalid("bad_content_type", message).as_data()}).encode()
        headers = [("Content-Type", "application/json"), ("Content-Length", str(len(body)))]
        start_response("400 Bad Request", headers)
        return [body]

    return guarded


def _is_readable(header: str) -> bool:
    try:
        charset = parse_header_parameters(header)[1].get("charset")
        if charset and _is_codec(charset):
            b"\xff".decode(charset, "replace")  # `hex` and `idna` are codecs, but fail on a query
    except (LookupError, TypeError, ValueError):
        return False
    return True


def _is_codec(name: str) -> bool:
    """Tells whether Python knows this charset. Django ignores any other."""
    try:
        codecs.lookup(name)
    except LookupError:
        return False
    return True
