"""Sends a finished download, for the page and the API alike."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from salad_league.core.errors import Conflict
from salad_league.core.spreadsheets.writing import CONTENT_TYPES
from tournaments.archive.format.container import MEDIA_TYPE
from tournaments.models import Export


def file_response(export: Export) -> HttpResponse:
    if not export.is_ready:
        raise Conflict("not_ready", _("The file is still being made."))
    response = HttpResponse(bytes(export.data), CONTENT_TYPES.get(export.kind, MEDIA_TYPE))
    response["Content-Disposition"] = str(content_disposition_header(True, export.file_name))
    response["Cache-Control"] = "no-store"
    return response
