"""Answers every failure with `{"error": {"code": ..., "message": ..., ...}}`."""

import logging
from typing import Any, TypeVar

from django.core.exceptions import TooManyFieldsSent
from django.db.models import Model, QuerySet
from django.http import HttpRequest, JsonResponse
from django.urls import resolve
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from rest_framework import exceptions

from salad_league.core.db.errors import explain
from salad_league.core.db.rows import get_or_none
from salad_league.core.errors import Invalid, Refusal

logger = logging.getLogger(__name__)
M = TypeVar("M", bound=Model)


class HttpRefusal(Refusal):
    """A refusal that only HTTP has a word for."""

    def __init__(self, status: int, code: str, message: str, **details: str | int) -> None:
        super().__init__(code, message, **details)
        self.status = status


class NotFound(HttpRefusal):
    def __init__(self, thing: object) -> None:
        super().__init__(404, "not_found", _("There is no such %(thing)s.") % {"thing": thing})


def find(rows: QuerySet[M], **lookup: object) -> M:
    if (row := get_or_none(rows, **lookup)) is None:
        raise NotFound(rows.model._meta.verbose_name)
    return row


def invalid_at(path: tuple[str | int, ...], cause: str, code: str = "invalid") -> Invalid:
    """Builds an error that names its place as a program would write it: `seats[2].player`."""
    steps = (f"[{step}]" if isinstance(step, int) else f".{step[:40]}" for step in path)
    field = "".join(steps).removeprefix(".")
    return Invalid(code, f"{field}: {cause}", field=field) if field else Invalid(code, cause)


def handle(failure: Exception, context: dict[str, Any]) -> JsonResponse:
    """Turns a failure into the API's error, as REST framework's exception handler."""
    return _respond(_as_refusal(failure))


@csrf_exempt
def unknown_route(request: HttpRequest) -> JsonResponse:
    # Django would redirect to add the slash, and a redirected POST loses its body.
    if resolve(f"{request.path_info}/").func is not unknown_route:
        return _respond(HttpRefusal(404, "missing_slash", _("End this address with a slash.")))
    message = _("The API has no such route. Its routes are listed at /api/docs/.")
    return _respond(HttpRefusal(404, "not_found", message))


def _respond(refusal: Refusal) -> JsonResponse:
    response = JsonResponse({"error": refusal.as_data()}, status=refusal.status)
    if refusal.status == 401:
        response["WWW-Authenticate"] = "Bearer"
    if "retry_after" in refusal.details:
        response["Retry-After"] = refusal.details["retry_after"]
    return response


def _as_refusal(failure: Exception) -> Refusal:
    match failure:
        case Refusal():
            return failure
        case exceptions.ValidationError():
            return _first_fault(failure.detail)
        case exceptions.APIException():
            return HttpRefusal(failure.status_code, failure.default_code, str(failure.detail))
        case TooManyFieldsSent():
            return Invalid("invalid", _("The address has too many parameters."))
    logger.error("An API request failed", exc_info=failure)
    if refusal := explain(failure):
        return refusal
    return HttpRefusal(500, "server_error", _("The server failed. Its log has the cause."))


def _first_fault(detail: Any, path: tuple[str | int, ...] = ()) -> Invalid:
    """Finds the first message in a serializer's errors, which are a tree shaped like the body."""
    if isinstance(detail, exceptions.ErrorDetail):
        code = "unknown_field" if detail.code == "unknown_field" else "invalid"
        return invalid_at(path, detail, code)
    if isinstance(detail, list):
        return _first_fault(detail[0], path)
    step, inner = next(iter(detail.items()))
    return _first_fault(inner, path if step == "non_field_errors" else (*path, step))
