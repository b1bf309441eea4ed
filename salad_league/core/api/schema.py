"""Writes the OpenAPI schema from what each handler declares."""

import inspect
from functools import cache
from typing import Any, cast

from django.utils.text import slugify
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import Direction, OpenApiParameter, OpenApiResponse, inline_serializer
from rest_framework import serializers

from salad_league.core.api.fields import Text
from salad_league.core.api.operations import (
    ANY_TOKEN,
    ANYONE,
    SEATED,
    SIGNED_IN,
    Operation,
    operation_of,
)
from salad_league.core.api.serializers import Input, Output

_ERRORS = {
    400: "The input is invalid. `field` names the place.",
    401: "A token is needed, or the one sent is not valid.",
    403: "The caller may not do this.",
    404: "There is no such thing, or none that the caller may see.",
    406: "`Accept` rules out JSON.",
    409: "The state does not allow it.",
    429: "Too many requests. `Retry-After` gives the seconds to wait.",
    503: "The database did not answer.",
}
_ERRORS_OF_WRITES = {
    409: "The state does not allow it, or the Idempotency-Key came with another request.",
    411: "The body has no `Content-Length`.",
    413: "The body is too large.",
    415: "The body is not `application/json`.",
}
_CALLERS = {
    ANYONE: "no token, unless a club is for members only",
    ANY_TOKEN: "the token of an account or of a private link",
    SIGNED_IN: "an account's token",
    SEATED: "a seat in this game, or the role `organiser` or a higher one",
}
_IDEMPOTENCY_KEY = OpenApiParameter(
    "Idempotency-Key",
    {"type": "string", "minLength": 1, "maxLength": 255, "pattern": "^[ -~]+$"},
    OpenApiParameter.HEADER,
    description="Sent again with the same token and request, it changes nothing and succeeds.",
)


class ErrorDetailSerializer(Output):
    code = serializers.CharField(help_text="Stable, for programs.")
    message = serializers.CharField(help_text="For people.")
    field = serializers.CharField(required=False, help_text="The input at fault.")
    hand = serializers.IntegerField(required=False, help_text="From 1.")
    seat = serializers.IntegerField(required=False, help_text="From 0.")
    category = serializers.CharField(required=False)
    version = serializers.IntegerField(required=False, help_text="The game's current version.")
    player = serializers.CharField(required=False, help_text="Who has the name already.")
    retry_after = serializers.IntegerField(required=False, help_text="Seconds to wait.")


class ErrorSerializer(Output):
    error = ErrorDetailSerializer()


class OperationSchema(AutoSchema):
    """Describes an operation, with the summary and description from its handler's docstring."""

    @property
    def declared(self) -> Operation:
        return cast(Operation, operation_of(getattr(self.view, self.method.lower())))

    def get_operation_id(self) -> str:
        words = slugify(self.get_summary()).split("-")
        return "_".join(word for word in words if word not in ("a", "an", "the"))

    def get_summary(self) -> str:
        return self._docstring().partition("\n")[0].removesuffix(".")

    def get_description(self) -> str:  # type: ignore[override]
        needs = self.declared.needs
        caller = _CALLERS.get(needs, f"the role `{needs}` or a higher one")
        return "\n\n".join([*self._docstring().split("\n\n")[1:], f"Needs {caller}."])

    def get_tags(self) -> list[str]:
        return [cast(Any, self.view).tag]

    def get_auth(self) -> list[dict[str, Any]]:
        return [{"token": []}, {}] if self.declared.needs == ANYONE else [{"token": []}]

    def get_override_parameters(self) -> list[Any]:
        query = [] if self.declared.query is Input else [self.declared.query]
        return query if self.method == "GET" else [*query, _IDEMPOTENCY_KEY]

    def get_request_serializer(self) -> type[Input] | None:
        return None if self.declared.body is Input else self.declared.body

    def get_response_serializers(self) -> Any:
        declared = self.declared
        answer = _page_of(declared.gives) if declared.is_list else declared.gives
        errors = _ERRORS if self.method == "GET" else _ERRORS | _ERRORS_OF_WRITES
        return {declared.status: OpenApiResponse(answer, "Success.")} | {
            status: OpenApiResponse(ErrorSerializer, errors[status]) for status in sorted(errors)
        }

    def _get_request_body(self, direction: Direction = "request") -> Any:
        # OpenAPI 3.1 lets a DELETE have a body, which the generator would leave out.
        if self.method == "DELETE" and (body := self.get_request_serializer()):
            schema = self.resolve_serializer(body(), direction).ref
            return {"content": {"application/json": {"schema": schema}}}
        return super()._get_request_body(direction)  # type: ignore[no-untyped-call]

    def _map_serializer(
        self, serializer: Any, direction: Direction, bypass_extensions: bool = False
    ) -> Any:
        schema = super()._map_serializer(serializer, direction, bypass_extensions)  # type: ignore[no-untyped-call]
        if isinstance(serializer, Input):
            schema["additionalProperties"] = False
            if serializer.one_of:
                schema["oneOf"] = [{"required": [name]} for name in serializer.one_of]
        if self.method == "PATCH" and direction == "request":  # what is left out keeps its value
            for field in schema["properties"].values():
                field.pop("default", None)
        return schema

    def _map_serializer_field(
        self, field: Any, direction: Direction, bypass_extensions: bool = False
    ) -> Any:
        schema = super()._map_serializer_field(field, direction, bypass_extensions)  # type: ignore[no-untyped-call]
        if isinstance(field, Text) and not field.allow_blank:
            schema.setdefault("minLength", 1)
        inner = schema
        # The generator writes `list[str | None]` as OpenAPI 3.0 did, which 3.1 reads as no null.
        while inner and isinstance(inner := inner.get("items"), dict):
            if inner.pop("nullable", False):
                inner["type"] = [inner["type"], "null"]
        return schema

    def _docstring(self) -> str:
        return inspect.getdoc(self.declared.handler) or ""


@cache
def _page_of(row: type[Output]) -> object:
    name = f"{row.__name__.removesuffix('Serializer')}Page"
    following = serializers.URLField(allow_null=True, help_text="Null on the last page.")
    return inline_serializer(name, {"results": row(many=True), "next": following})
