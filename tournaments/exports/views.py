"""Asks for a large download, and shows its progress until it can be fetched."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.other_games.views import game_asked
from salad_league.clubs.access import Access
from salad_league.clubs.models import Role
from salad_league.clubs.views.base import club_page, show
from salad_league.core.web.forms import refusals_as_messages
from tournaments.exports.files import file_response
from tournaments.exports.queries import exports_of, percent_of
from tournaments.exports.services import request_export


@require_POST
@club_page(Role.ORGANISER)
def new(request: HttpRequest, access: Access) -> HttpResponse:
    with refusals_as_messages(request):
        game = game_asked(request, access.club)
        return redirect(request_export(access, request.POST.get("kind", ""), game))
    return redirect("spreadsheets", access.club.slug)


@never_cache
@require_safe
@club_page(Role.ORGANISER)
def detail(request: HttpRequest, access: Access, export: str) -> HttpResponse:
    found = get_object_or_404(exports_of(access.club), public_id=export)
    access.require(found.role_needed)
    if found.is_ready and "file" in request.GET:
        return file_response(found)
    return show(request, access, "exports/export.html", export=found, percent=percent_of(found))
