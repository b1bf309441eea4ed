from django.http import HttpResponse

from salad_league.clubs.api.base import ClubEndpoint
from salad_league.clubs.models import Role
from salad_league.core.api.errors import find
from salad_league.core.api.operations import operation
from tournaments.archive.api import FileEndpoint
from tournaments.exports.files import file_response
from tournaments.exports.queries import exports_of
from tournaments.exports.serializers import ExportInput, ExportSerializer
from tournaments.exports.services import request_export
from tournaments.models import Export


class ExportList(ClubEndpoint):
    tag = "Spreadsheets"

    @operation(Role.ORGANISER, takes=ExportInput, gives=ExportSerializer, status=202)
    def post(self, kind: str, game: str = "") -> Export:
        """Ask for a large download.

        A worker makes it. Get it until it is `ready`, and then fetch its file within an hour.
        """
        found = find(self.club.other_games.all(), public_id=game) if game else None
        return request_export(self.access, kind, found)


class ExportEndpoint(ClubEndpoint):
    tag = "Spreadsheets"

    def locate(self) -> None:
        self.export = find(exports_of(self.club), public_id=self.kwargs["export"])
        self.access.require(self.export.role_needed)


class ExportDetail(ExportEndpoint):
    @operation(Role.ORGANISER, gives=ExportSerializer)
    def get(self) -> Export:
        """Get a large download's progress."""
        return self.export


class ExportFile(ExportEndpoint, FileEndpoint):
    media_type = "application/octet-stream"

    @operation(Role.ORGANISER, status=200)
    def get(self) -> HttpResponse:
        """Fetch a large download.

        It is 409 until it is ready.
        """
        return file_response(self.export)
