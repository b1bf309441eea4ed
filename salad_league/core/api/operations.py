"""Lets a handler declare who may call it, what it takes and what it gives.

The one declaration drives both the request and the schema, so the two cannot drift apart.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from rest_framework.request import Request
from rest_framework.response import Response

from salad_league.core.api.paging import PageQuery
from salad_league.core.api.serializers import Input, Output

# Who may call, short of a role in a club.
ANYONE = "anyone"
ANY_TOKEN = "any_token"  # noqa: S105 - an account's, or a private link's
SIGNED_IN = "signed_in"
SEATED = "seated"  # an organiser, or a player in the game

Handler = Callable[..., Any]


@dataclass(frozen=True)
class Operation:
    handler: Handler
    needs: str
    body: type[Input]
    query: type[Input]
    gives: type[Output] | None
    status: int

    @property
    def is_list(self) -> bool:
        return issubclass(self.query, PageQuery)


def operation(
    needs: str,
    *,
    takes: type[Input] = Input,
    query: type[Input] = Input,
    gives: type[Output] | None = None,
    status: int | None = None,
) -> Callable[[Handler], Handler]:
    """Declares a handler, which gets the body's checked fields and returns what `gives` shows.

    It may return a refusal in place of raising one. What it wrote is then kept.
    """
    return _declare(needs, takes, query, gives, status or (200 if gives else 204))


def listing(
    needs: str, *, of: type[Output], filters: type[PageQuery] = PageQuery
) -> Callable[[Handler], Handler]:
    """Declares a list's handler, which gets the checked filters and returns all rows in order."""
    return _declare(needs, Input, filters, of, 200)


def operation_of(method: object) -> Operation | None:
    return getattr(method, "operation", None)


def _declare(
    needs: str, body: type[Input], query: type[Input], gives: type[Output] | None, status: int
) -> Callable[[Handler], Handler]:
    def decorate(handler: Handler) -> Handler:
        declared = Operation(handler, needs, body, query, gives, status)

        @wraps(handler)
        def method(view: Any, request: Request, **path: object) -> Response:
            response: Response = view.perform(declared)
            return response

        vars(method)["operation"] = declared
        return method

    return decorate
