"""Sends a spreadsheet as the answer to a request."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from salad_league.core.spreadsheets.writing import CONTENT_TYPES, Sheet, write


def sheet_response(sheet: Sheet, name: str, format: str) -> HttpResponse:
    response = HttpResponse(write(sheet, format), content_type=CONTENT_TYPES[format])
    response["Content-Disposition"] = str(
        content_disposition_header(True, sheet_name(name, format))
    )
    response["Cache-Control"] = "no-store"
    return response


def sheet_name(name: str, format: str) -> str:
    return f"{slugify(name, allow_unicode=True) or 'table'}.{format}"
