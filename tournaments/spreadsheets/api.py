"""Serves the routes that take or give a file, where all the others speak JSON."""

import hashlib
from contextlib import suppress
from dataclasses import replace
from typing import Any, ClassVar

from django.db.models import QuerySet
from django.http import HttpResponse, UnreadablePostError
from django.utils.translation import gettext as _
from drf_spectacular.utils import Direction, OpenApiResponse
from rest_framework.response import Response

from games.models import OtherGame
from games.other_games.serializers import WhichGame
from games.ratings.serializers import WhichRatings
from salad_league.accounts.api.base import write_once
from salad_league.clubs.api.base import ClubEndpoint
from salad_league.clubs.models import Group, Role
from salad_league.core.api.errors import HttpRefusal, find
from salad_league.core.api.fields import Choice
from salad_league.core.api.operations import ANYONE, Operation, listing, operation
from salad_league.core.api.schema import OperationSchema
from salad_league.core.api.serializers import Input
from salad_league.core.errors import Invalid
from salad_league.core.spreadsheets.delimited import codec_named
from salad_league.core.spreadsheets.opening import read_within_limits
from salad_league.core.spreadsheets.rows import MEGABYTE, check_size
from salad_league.core.spreadsheets.writing import CONTENT_TYPES, Sheet
from salad_league.core.web.downloads import sheet_response
from tournaments.common.api import TournamentEndpoint
from tournaments.groups.selection import select
from tournaments.groups.serializers import NetQuery, SelectionQuery, StandingsQuery
from tournaments.models import Import
from tournaments.questions.queries import entrants_sheet
from tournaments.seasons.queries.table import frozen_table, official_table
from tournaments.spreadsheets import serializers
from tournaments.spreadsheets.queries import downloads
from tournaments.spreadsheets.queries.downloads import season_sheet
from tournaments.spreadsheets.reading.findings import Choices
from tournaments.spreadsheets.services import imports
from tournaments.teams.queries import team_table

BINARY = {"type": "string", "format": "binary"}
FORMATS = list(CONTENT_TYPES)
Named = tuple[Sheet, str]


class FormatQuery(Input):
    format = Choice(FORMATS, default="csv")


class GameFormatQuery(WhichGame, FormatQuery):
    pass


class RatingsFormatQuery(WhichRatings, FormatQuery):
    pass


class StandingsFormatQuery(StandingsQuery, FormatQuery):
    pass


class SelectionFormatQuery(SelectionQuery, FormatQuery):
    pass


class NetFormatQuery(NetQuery, FormatQuery):
    pass


def _query_of(operation: Operation) -> type[Input]:
    return FormatQuery if operation.query is Input else operation.query


class DownloadSchema(OperationSchema):
    def get_override_parameters(self) -> list[Any]:
        return [_query_of(self.declared)]

    def get_response_serializers(self) -> Any:
        errors = {k: v for k, v in super().get_response_serializers().items() if k >= 400}
        kinds = [kind.partition(";")[0] for kind in CONTENT_TYPES.values()]
        return {(200, *kinds): OpenApiResponse(BINARY, "The file.")} | errors


class DownloadEndpoint(ClubEndpoint):
    """Serves a spreadsheet in the format that is asked for.

    Its handler returns a sheet, and whose it is. A `query` of its own extends `FormatQuery`.
    """

    tag = "Spreadsheets"
    schema = DownloadSchema()

    def perform_content_negotiation(self, request: Any, force: bool = False) -> Any:
        return super().perform_content_negotiation(request, force=True)  # `format` decides

    def perform(self, operation: Operation) -> Any:
        self.admit(operation.needs)
        self.locate()
        query = _query_of(operation)(data=self.request.query_params.dict(), context={"view": self})
        query.is_valid(raise_exception=True)
        asked = dict(query.validated_data)
        kind = asked.pop("format")
        sheet, whose = operation.handler(self, **asked)
        file: HttpResponse = sheet_response(sheet, f"{whose} {sheet.title}", kind)
        return file


class UploadSchema(OperationSchema):
    def get_override_parameters(self) -> list[Any]:
        view: Any = self.view
        return [*super().get_override_parameters(), view.query]

    def _get_request_body(self, direction: Direction = "request") -> Any:
        return {"required": True, "content": {"application/octet-stream": {"schema": BINARY}}}


class UploadEndpoint(ClubEndpoint):
    """Takes a file as the body, and gives its handler that `content` and the checked `query`."""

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


class Roster(DownloadEndpoint):
    @operation(Role.ORGANISER)
    def get(self) -> Named:
        """Download the roster.

        With contact details.
        """
        return downloads.roster_sheet(self.club), self.club.slug


class ClubResults(DownloadEndpoint):
    @operation(Role.ORGANISER, query=GameFormatQuery)
    def get(self, game: OtherGame | None = None) -> Named:
        """Download all results."""
        return downloads.club_results_sheet(self.club, game), downloads.whose(self.club, game)


class Ratings(DownloadEndpoint):
    @operation(ANYONE, query=RatingsFormatQuery)
    def get(self, game: OtherGame | None = None, group: Group | None = None) -> Named:
        """Download the ratings."""
        return downloads.ratings_sheet(self.club, game, group), downloads.whose(self.club, game)


class Seating(DownloadEndpoint, TournamentEndpoint):
    @operation(ANYONE)
    def get(self) -> Named:
        """Download a tournament's seating."""
        return downloads.seating_sheet(self.tournament), self.tournament.name


class Results(DownloadEndpoint, TournamentEndpoint):
    @operation(ANYONE)
    def get(self) -> Named:
        """Download a tournament's results."""
        return downloads.results_sheet(self.tournament), self.tournament.name


class Standings(DownloadEndpoint, TournamentEndpoint):
    @operation(ANYONE, query=StandingsFormatQuery)
    def get(self, net: bool, group: str = "") -> Named:
        """Download a tournament's standings."""
        asked = select(self.tournament, group, net)
        return downloads.standings_sheet(self.tournament, asked), self.tournament.name


class Teams(DownloadEndpoint, TournamentEndpoint):
    @operation(ANYONE, query=NetFormatQuery)
    def get(self, net: bool | None = None) -> Named:
        """Download a tournament's teams."""
        return downloads.teams_sheet(team_table(self.tournament, net=net)), self.tournament.name


class Entrants(DownloadEndpoint, TournamentEndpoint):
    @operation(Role.ORGANISER)
    def get(self) -> Named:
        """Download a tournament's entrants.

        With their answers to its questions.
        """
        return entrants_sheet(self.tournament), self.tournament.name


class SeasonDownload(DownloadEndpoint):
    def locate(self) -> None:
        self.season = find(self.club.seasons.all(), public_id=self.kwargs["season"])


class SeasonTable(SeasonDownload):
    @operation(ANYONE, query=SelectionFormatQuery)
    def get(self, group: str = "", net: bool | None = None) -> Named:
        """Download a season's table."""
        table = official_table(self.season).select(select(self.season, group).group, net)
        return season_sheet(table), self.season.name


class SeasonTeams(SeasonDownload):
    @operation(ANYONE)
    def get(self) -> Named:
        """Download a season's teams."""
        return downloads.teams_sheet(official_table(self.season).teams), self.season.name


class RevisionTable(SeasonDownload):
    @operation(ANYONE)
    def get(self) -> Named:
        """Download a revision of a season's table."""
        revision = find(self.season.revisions.all(), number=self.kwargs["number"])
        return season_sheet(frozen_table(revision)), f"{self.season.name} {revision.number}"


class ImportList(ClubEndpoint):
    tag = "Spreadsheets"

    def perform(self, operation: Operation) -> Response:
        try:
            return super().perform(operation)
        except HttpRefusal as refusal:
            if refusal.status != 413:
                raise
            advice = _("Upload it as a file instead, to import-file/.")
            raise HttpRefusal(413, refusal.code, f"{refusal.message} {advice}") from None

    @listing(Role.ORGANISER, of=serializers.ImportSerializer, filters=serializers.ImportFilters)
    def get(self, **filters: str) -> QuerySet[Import]:
        """List imports.

        The latest first.
        """
        return imports.imports_of(self.club).filter(**filters)

    @operation(
        Role.ORGANISER,
        takes=serializers.PastedImportInput,
        gives=serializers.ImportSerializer,
        status=201,
    )
    def post(self, kind: str, text: str, **choices: Any) -> Import:
        """Start an import from text.

        A worker reads it. Get the import until its status is `preview`.
        """
        data, said = text.encode(), Choices(**choices)
        return imports.start_import(self.club, kind, data, choices=said, by=self.user)


class ImportFile(UploadEndpoint):
    tag = "Spreadsheets"
    query = serializers.ImportFileQuery

    @operation(Role.ORGANISER, gives=serializers.ImportSerializer, status=201)
    def post(self, kind: str, name: str = "", encoding: str = "", game: str = "") -> Import:
        """Start an import from a file.

        The body is the file itself: CSV, TSV or xlsx, of up to 100 MB.
        """
        said = Choices(encoding=encoding and codec_named(encoding), game=game)
        return imports.start_import(
            self.club, kind, self.content, file_name=name, choices=said, by=self.user
        )


class ImportEndpoint(ClubEndpoint):
    tag = "Spreadsheets"

    def locate(self) -> None:
        self.job = find(imports.imports_of(self.club), public_id=self.kwargs["job"])


class ImportDetail(ImportEndpoint):
    @operation(Role.ORGANISER, gives=serializers.ImportDetailSerializer)
    def get(self) -> Import:
        """Get an import.

        With its progress, or its preview.
        """
        return self.job

    @operation(
        Role.ORGANISER, takes=serializers.ImportChoicesInput, gives=serializers.ImportSerializer
    )
    def patch(self, **choices: Any) -> Import:
        """Answer an import's questions.

        The file is read again, for a new preview.
        """
        return imports.answer_import(self.job, choices, by=self.user)

    @operation(Role.ORGANISER)
    def delete(self) -> None:
        """Discard an import.

        For one that is not confirmed. Its file is deleted.
        """
        imports.discard_import(self.job, by=self.user)


class ImportConfirm(ImportEndpoint):
    @operation(
        Role.ORGANISER, takes=serializers.ImportConfirmInput, gives=serializers.ImportSerializer
    )
    def post(self, version: int | None = None) -> Import:
        """Confirm an import.

        A worker stores all of it, and the status becomes `done`. If the club has changed so that
        the preview is no longer true, it stores nothing and gives a new `preview`.
        """
        return imports.confirm_import(self.job, version=version, by=self.user)


class ImportUndo(ImportEndpoint):
    @operation(Role.ORGANISER, gives=serializers.ImportSerializer)
    def post(self) -> Import:
        """Undo an import.

        A worker removes its games, and those of its players who have done nothing else.
        """
        return imports.undo_import(self.job, by=self.user)
