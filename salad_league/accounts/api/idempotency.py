"""The Idempotency-Key header."""

import json
import re
from collections.abc import Callable, Mapping
from typing import cast

from django.utils.translation import gettext as _
from rest_framework.request import Request

from salad_league.accounts.api.authentication import Credential
from salad_league.accounts.services.answers import Answer, answer_once
from salad_league.core.api.errors import invalid_at
from salad_league.core.ids import digest

HEADER = "Idempotency-Key"
_KEY = re.compile(r"[ -~]{1,255}")


def write_once(request: Request, body: Mapping[str, object], write: Callable[[], Answer]) -> Answer:
    if (key := request.headers.get(HEADER)) is None:
        return write()
    if not _KEY.fullmatch(key):
        raise invalid_at((HEADER,), _("Use 1 to 255 printable ASCII characters."))
    if (credential := cast(Credential | None, request.auth)) is None:
        # Callers with no token cannot be told apart, so one could be given another's answer.
        raise invalid_at((HEADER,), _("A key works only with a token. Leave it out."))
    asked = json.dumps([request.method, request.get_full_path(), body], sort_keys=True)
    return answer_once(credential.public_id, key, digest(asked), write)
