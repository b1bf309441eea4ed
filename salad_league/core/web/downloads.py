"""Sends a spreadsheet as the answer to a request."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from salad_league.core.spreadsheets.writing import CONTENT_TYPES, Sheet, write


def sheet_response(sheet: Sheet, name: str, format: str) -> HttpResponse:
    response = HttpResponse(write(sheet, format), content_type=CONTENT_TYPES[format])
    file_name = f"{slugify(name, allow_unicode=True) or 'table'}.{format}"
    response["Content-Disposition"] = str(content_disposition_header(True, file_name))
    response["Cache-Control"] = "no-store"
    return response
