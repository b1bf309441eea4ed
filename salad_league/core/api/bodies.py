"""Reads a request's body. REST framework's parser would take any size, depth or character."""

import json
import re
from collections import deque
from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, UnreadablePostError
from django.utils.translation import gettext as _

from salad_league.core.api.errors import HttpRefusal, invalid_at
from salad_league.core.errors import Invalid

MAX_DEPTH = 10
MAX_VALUES = 5000
_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")


def read_object(request: HttpRequest) -> dict[str, Any]:
    """Returns the JSON object that was sent. An empty body is an empty object."""
    if not (raw := _read(request).strip()):
        return {}
    # REST framework's `content_type` is the whole header, with any charset.
    if (request.content_type or "").partition(";")[0].strip().lower() != "application/json":
        message = _("Send the body as JSON, with the header Content-Type: application/json.")
        raise HttpRefusal(415, "unsupported_media_type", message)
    body = _parse(raw)
    if not isinstance(body, dict):
        raise Invalid("bad_json", _("The body must be a JSON object."))
    _check_values(body)
    return body


def _read(request: HttpRequest) -> bytes:
    if "Transfer-Encoding" in request.headers and not request.headers.get("Content-Length"):
        # Django reads a chunked body as empty, which would pass for a request with no fields.
        raise HttpRefusal(411, "length_required", _("Send the body with a Content-Length."))
    try:
        return request.body
    except RequestDataTooBig:
        message = _("The body is larger than %(most)d bytes.")
        most = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        raise HttpRefusal(413, "too_large", message % {"most": most}) from None
    except UnreadablePostError:
        raise Invalid("bad_json", _("The body was cut short.")) from None


def _parse(raw: bytes) -> object:
    try:
        return json.loads(raw.decode("utf-8-sig"), object_pairs_hook=_without_repeats)
    except UnicodeDecodeError:
        raise Invalid("bad_json", _("The body is not UTF-8 text.")) from None
    except json.JSONDecodeError as mistake:
        raise Invalid("bad_json", _("The body is not JSON: %(why)s.") % {"why": mistake}) from None
    except ValueError:
        raise Invalid("bad_json", _("The body holds a number with too many digits.")) from None
    except RecursionError:
        raise _too_deep() from None


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for name, value in pairs:
        if _UNSTORABLE.search(name):
            raise Invalid("bad_json", _("A field's name holds a NUL or a lone surrogate."))
        if name in fields:
            raise invalid_at((name,), _("This field is given twice."), "bad_json")
        fields[name] = value
    return fields


def _check_values(body: dict[str, Any]) -> None:
    waiting: deque[tuple[tuple[str | int, ...], object]] = deque([((), body)])
    values = 0
    while waiting:
        path, value = waiting.popleft()
        if len(path) > MAX_DEPTH:
            raise _too_deep()
        if isinstance(value, str) and _UNSTORABLE.search(value):
            raise invalid_at(path, _("This holds a NUL or a lone surrogate."))
        if isinstance(value, dict | list):
            if (values := values + len(value)) > MAX_VALUES:
                message = _("The body holds more than %(most)d values.") % {"most": MAX_VALUES}
                raise HttpRefusal(413, "too_large", message)
            inside = value.items() if isinstance(value, dict) else enumerate(value)
            waiting.extend(((*path, step), inner) for step, inner in inside)


def _too_deep() -> Invalid:
    message = _("The body is nested more than %(most)d levels deep.") % {"most": MAX_DEPTH}
    return Invalid("bad_json", message)
