"""Spreadsheets on their way in."""

from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from rest_framework.response import Response

from salad_league.clubs.api.base import ClubEndpoint
from salad_league.clubs.models import Role
from salad_league.core.api.errors import HttpRefusal, find
from salad_league.core.api.operations import Operation, listing, operation
from salad_league.core.tables.delimited import codec_named
from tournaments.api import sheets_shapes as shapes
from tournaments.api.sheets_base import UploadEndpoint
from tournaments.exchange import import_steps as steps
from tournaments.exchange.reading.findings import Choices
from tournaments.models import Import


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

    @listing(Role.ORGANISER, of=shapes.ImportSerializer, filters=shapes.ImportFilters)
    def get(self, **filters: str) -> QuerySet[Import]:
        """List imports.

        The latest first.
        """
        return steps.imports_of(self.club).filter(**filters)

    @operation(
        Role.ORGANISER, takes=shapes.PastedImportInput, gives=shapes.ImportSerializer, status=201
    )
    def post(self, kind: str, text: str, **choices: Any) -> Import:
        """Start an import from text.

        A worker reads it. Get the import until its status is `preview`.
        """
        data, said = text.encode(), Choices(**choices)
        return steps.start_import(self.club, kind, data, choices=said, by=self.user)


class ImportFile(UploadEndpoint):
    tag = "Spreadsheets"
    query = shapes.ImportFileQuery

    @operation(Role.ORGANISER, gives=shapes.ImportSerializer, status=201)
    def post(self, kind: str, name: str = "", encoding: str = "") -> Import:
        """Start an import from a file.

        The body is the file itself: CSV, TSV or xlsx, of up to 100 MB.
        """
        said = Choices(encoding=encoding and codec_named(encoding))
        return steps.start_import(
            self.club, kind, self.content, file_name=name, choices=said, by=self.user
        )


class ImportEndpoint(ClubEndpoint):
    tag = "Spreadsheets"

    def locate(self) -> None:
        self.job = find(steps.imports_of(self.club), public_id=self.kwargs["job"])


class ImportDetail(ImportEndpoint):
    @operation(Role.ORGANISER, gives=shapes.ImportDetailSerializer)
    def get(self) -> Import:
        """Get an import.

        With its progress, or its preview.
        """
        return self.job

    @operation(Role.ORGANISER, takes=shapes.ImportChoicesInput, gives=shapes.ImportSerializer)
    def patch(self, **choices: Any) -> Import:
        """Answer an import's questions.

        The file is read again, for a new preview.
        """
        return steps.answer_import(self.job, choices, by=self.user)

    @operation(Role.ORGANISER)
    def delete(self) -> None:
        """Discard an import.

        For one that is not confirmed. Its file is deleted.
        """
        steps.discard_import(self.job, by=self.user)


class ImportConfirm(ImportEndpoint):
    @operation(Role.ORGANISER, takes=shapes.ImportConfirmInput, gives=shapes.ImportSerializer)
    def post(self, version: int | None = None) -> Import:
        """Confirm an import.

        A worker stores all of it, and the status becomes `done`. If the club has changed so that
        the preview is no longer true, it stores nothing and gives a new `preview`.
        """
        return steps.confirm_import(self.job, version=version, by=self.user)


class ImportUndo(ImportEndpoint):
    @operation(Role.ORGANISER, gives=shapes.ImportSerializer)
    def post(self) -> Import:
        """Undo an import.

        A worker removes its games, and those of its players who have done nothing else.
        """
        return steps.undo_import(self.job, by=self.user)
