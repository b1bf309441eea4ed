"""Routes that take or give a file, where all the others speak JSON."""

import hashlib
from contextlib import suppress
from dataclasses import replace
from typing import Any, ClassVar

from django.http import HttpResponse, UnreadablePostError
from django.utils.translation import gettext as _
from drf_spectacular.utils import Direction, OpenApiResponse
from rest_framework.response import Response

from salad_league.accounts.api.idempotency import write_once
from salad_league.clubs.api.base import ClubEndpoint
from salad_league.core.api.errors import HttpRefusal
from salad_league.core.api.fields import Choice
from salad_league.core.api.operations import Operation
from salad_league.core.api.schema import OperationSchema
from salad_league.core.api.serializers import Input
from salad_league.core.downloads import sheet_response
from salad_league.core.errors import Invalid
from salad_league.core.tables.opening import read_within_limits
from salad_league.core.tables.rows import MEGABYTE, check_size
from salad_league.core.tables.writing import CONTENT_TYPES

BINARY = {"type": "string", "format": "binary"}
FORMATS = list(CONTENT_TYPES)


class FormatQuery(Input):
    format = Choice(FORMATS, default="csv")


class DownloadSchema(OperationSchema):
    def get_override_parameters(self) -> list[Any]:
        return [FormatQuery]

    def get_response_serializers(self) -> Any:
        errors = {k: v for k, v in super().get_response_serializers().items() if k >= 400}
        kinds = [kind.partition(";")[0] for kind in CONTENT_TYPES.values()]
        return {(200, *kinds): OpenApiResponse(BINARY, "The file.")} | errors


class DownloadEndpoint(ClubEndpoint):
    """Its handler returns a sheet, and whose it is."""

    tag = "Spreadsheets"
    schema = DownloadSchema()

    def perform_content_negotiation(self, request: Any, force: bool = False) -> Any:
        return super().perform_content_negotiation(request, force=True)  # `format` decides

    def perform(self, operation: Operation) -> Any:
        self.admit(operation.needs)
        self.locate()
        (query := FormatQuery(data=self.request.query_params.dict())).is_valid(raise_exception=True)
        sheet, whose = operation.handler(self)
        file: HttpResponse = sheet_response(
            sheet, f"{whose} {sheet.title}", query.validated_data["format"]
        )
        return file


class UploadSchema(OperationSchema):
    def get_override_parameters(self) -> list[Any]:
        view: Any = self.view
        return [*super().get_override_parameters(), view.query]

    def _get_request_body(self, direction: Direction = "request") -> Any:
        return {"required": True, "content": {"application/octet-stream": {"schema": BINARY}}}


class UploadEndpoint(ClubEndpoint):
    """The body is the file. Its handler finds it in `content`, and gets the checked `query`."""

    schema = UploadSchema()
    query: ClassVar[type[Input]]

    def perform(self, operation: Operation) -> Response:
        self.admit(operation.needs)
        self.content = self._read()
        asked = {"sha256": hashlib.sha256(self.content).hexdigest()}
        with_query = replace(operation, query=self.query)
        answer = write_once(self.request, asked, lambda: self.answer(with_query, {}))
        response = Response(answer.body, answer.status, headers={"Cache-Control": "no-store"})
        if answer.replayed:
            response["Idempotent-Replayed"] = "true"
        return response

    def _read(self) -> bytes:
        length = self.request.headers.get("Content-Length", "")
        if "Transfer-Encoding" in self.request.headers and not length:
            raise HttpRefusal(411, "length_required", _("Send the body with a Content-Length."))
        if self.request.content_type.startswith("multipart/"):
            message = _("Send the file itself as the body, and not a form.")
            raise HttpRefusal(415, "unsupported_media_type", message)
        check_size(size := int(length) if length.isdecimal() else 0)
        read = self.request._request.read
        with suppress(UnreadablePostError):
            try:
                if len(content := read_within_limits(read)) == size:
                    return content
            finally:
                while read(MEGABYTE):  # or a client that is still sending would miss the refusal
                    pass
        raise Invalid("cut_short", _("The body was cut short."))
