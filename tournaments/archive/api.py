from typing import Any

from django.http import FileResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiResponse
from rest_framework.request import Request

from salad_league.clubs.api.base import ClubEndpoint
from salad_league.clubs.models import Role
from salad_league.core.api.operations import Operation, operation
from salad_league.core.api.schema import OperationSchema
from tournaments.archive.format.container import MEDIA_TYPE
from tournaments.archive.services.exporting import archive_file, file_name


class FileSchema(OperationSchema):
    def get_response_serializers(self) -> Any:
        errors = {s: e for s, e in super().get_response_serializers().items() if s != 200}
        view: Any = self.view
        return {(200, view.media_type): OpenApiResponse(OpenApiTypes.BINARY, "The file.")} | errors


class FileEndpoint(ClubEndpoint):
    """Serves a file, for which its handler returns the whole response."""

    media_type = MEDIA_TYPE
    schema = FileSchema()

    def perform(self, operation: Operation) -> Any:
        self.admit(operation.needs)
        self.locate()
        return operation.handler(self)

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        return super().perform_content_negotiation(request, force=True)  # only errors are JSON


class Archive(FileEndpoint):
    tag = "Clubs"

    @operation(Role.OWNER, status=200)
    def get(self) -> FileResponse:
        """Download a club's archive.

        All of its data and no credentials, as gzipped JSON Lines that `restore` reads.
        """
        file, name = archive_file(self.club), file_name(self.club)
        response = FileResponse(file, as_attachment=True, filename=name, content_type=MEDIA_TYPE)
        response["Cache-Control"] = "no-store"
        return response
