"""Runs the steps of every API call: admit, replay, locate, check, handle, show."""

import json
import re
from collections.abc import Callable, Collection, Mapping
from functools import cached_property
from typing import Any, ClassVar, cast

from django.utils.translation import gettext as _
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from salad_league.accounts.api.authentication import (
    AccountNeeded,
    Credential,
    TokenNeeded,
    is_read_only,
)
from salad_league.accounts.idempotency import Answer, answer_once
from salad_league.accounts.models import User
from salad_league.core.api.bodies import read_object
from salad_league.core.api.errors import invalid_at
from salad_league.core.api.operations import ANYONE, SIGNED_IN, Operation, operation_of
from salad_league.core.api.paging import page
from salad_league.core.api.serializers import Input
from salad_league.core.errors import Refusal
from salad_league.core.ids import digest

IDEMPOTENCY_HEADER = "Idempotency-Key"
_IDEMPOTENCY_KEY = re.compile(r"[ -~]{1,255}")


def write_once(request: Request, body: Mapping[str, object], write: Callable[[], Answer]) -> Answer:
    if (key := request.headers.get(IDEMPOTENCY_HEADER)) is None:
        return write()
    if not _IDEMPOTENCY_KEY.fullmatch(key):
        raise invalid_at((IDEMPOTENCY_HEADER,), _("Use 1 to 255 printable ASCII characters."))
    if (credential := cast(Credential | None, request.auth)) is None:
        # Callers with no token cannot be told apart, so one could be given another's answer.
        raise invalid_at((IDEMPOTENCY_HEADER,), _("A key works only with a token. Leave it out."))
    asked = json.dumps([request.method, request.get_full_path(), body], sort_keys=True)
    return answer_once(credential.public_id, key, digest(asked), write)


class Endpoint(APIView):
    """One route. Each of its methods is an `operation` or a `listing`."""

    tag: ClassVar[str]  # its heading in the reference
    audiences: ClassVar[Collection[str]] = (ANYONE, SIGNED_IN)
    http_method_names = ["get", "head", "post", "put", "patch", "delete"]
    permission_classes = ()  # `admit` decides

    def __init_subclass__(cls) -> None:
        """Stops the site from starting if a method does not say who may call it."""
        super().__init_subclass__()
        for name in cls.http_method_names:
            if method := getattr(cls, name, None):
                declared = operation_of(method)
                if declared is None or declared.needs not in cls.audiences:
                    allowed = ", ".join(cls.audiences)
                    raise TypeError(f"{cls.__name__}.{name} must declare one of: {allowed}")

    @cached_property
    def visitor(self) -> User | None:
        return self.request.user if isinstance(self.request.user, User) else None

    @property
    def user(self) -> User:
        if self.visitor is None:
            raise self.no_account()
        return self.visitor

    @property
    def shows_codes(self) -> bool:
        """Hides codes and links from a read-only token, since they let their holder write."""
        return not is_read_only(self.request.auth)

    def no_account(self) -> Refusal:
        return TokenNeeded() if self.request.auth is None else AccountNeeded()

    def admit(self, needs: str) -> None:
        """Refuses a caller who may not do this. It runs first, and before a replay too."""
        if needs != ANYONE and self.request.auth is None:
            raise TokenNeeded
        if needs == SIGNED_IN and self.visitor is None:
            raise AccountNeeded

    def locate(self) -> None:
        """Finds what the URL names. A replay skips this, since the write may have deleted it."""

    def perform(self, operation: Operation) -> Response:
        self.admit(operation.needs)
        if self.request.method in ("GET", "HEAD"):
            answer = self.answer(operation, {})
        else:
            body = read_object(self.request)
            answer = write_once(self.request, body, lambda: self.answer(operation, body))
        response = Response(answer.body, answer.status, headers={"Cache-Control": "no-store"})
        if answer.replayed:
            response["Idempotent-Replayed"] = "true"
        return response

    def answer(self, operation: Operation, body: dict[str, Any]) -> Answer:
        self.locate()
        query = _checked(operation.query(data=_parameters(self.request), context={"view": self}))
        fields = _checked(operation.body(data=body, partial=self.request.method == "PATCH"))
        window = {name: query.pop(name) for name in ("limit", "offset") if name in query}
        result = operation.handler(self, **query, **fields)
        if isinstance(result, Refusal):
            return Answer(result.status, {"error": result.as_data()})
        if (output := operation.gives) is None:
            return Answer(operation.status, None)
        if operation.is_list:
            return Answer(operation.status, page(self.request, result, output, **window))
        shown = output(result, context={"view": self})
        return Answer(operation.status, dict(shown.data), output.secrets())


def _parameters(request: Request) -> dict[str, Any]:
    for name, values in request.query_params.lists():
        if len(values) > 1:
            raise invalid_at((name,), _("This parameter is given twice."))
    return request.query_params.dict()


def _checked(given: Input) -> dict[str, Any]:
    given.is_valid(raise_exception=True)
    return dict(given.validated_data)
