"""Shows an organiser's pages for importing and downloading spreadsheets."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from games.other_games.queries import other_games_of
from games.other_games.views import game_asked
from salad_league.clubs.access import Access
from salad_league.clubs.models import Role
from salad_league.clubs.views.base import club_page, group_asked, show
from salad_league.core.spreadsheets.writing import Sheet
from salad_league.core.web.downloads import sheet_response
from salad_league.core.web.forms import bind, posted_number, refusals_as_messages, refusals_into
from salad_league.core.web.paging import page_of
from tournaments.common.views import Visit, tournament_page
from tournaments.exports.queries import is_large
from tournaments.groups.selection import Selection, selected
from tournaments.models import Import
from tournaments.questions.queries import entrants_sheet
from tournaments.seasons.queries.table import official_table
from tournaments.seasons.views.base import SeasonVisit, season_page
from tournaments.spreadsheets.forms import AnswersForm, UploadForm
from tournaments.spreadsheets.queries import downloads
from tournaments.spreadsheets.reading.findings import Choices
from tournaments.spreadsheets.services import imports
from tournaments.spreadsheets.services.background import progress_of
from tournaments.teams.queries import team_table


@club_page(Role.ORGANISER)
def spreadsheets(request: HttpRequest, access: Access) -> HttpResponse:
    games, files = other_games_of(access.club), request.FILES or None
    form = bind(UploadForm, request, games=games, files=files, initial=request.GET.dict())
    if form.is_valid():
        with refusals_into(form):
            (data, name), kind = form.content(), form.cleaned_data["kind"]
            said = Choices(game=form.cleaned_data.get("game", ""))
            return redirect(
                imports.start_import(
                    access.club, kind, data, file_name=name, choices=said, by=access.user
                )
            )
    page = page_of(request, imports.imports_of(access.club), 20)
    context = {"form": form, "page": page, "games": games, "is_large": is_large(access.club)}
    return show(request, access, "spreadsheets/spreadsheets.html", **context)


@never_cache
@club_page(Role.ORGANISER)
def import_detail(request: HttpRequest, access: Access, job: str) -> HttpResponse:
    found = get_object_or_404(imports.imports_of(access.club), public_id=job)
    choices, preview = imports.upload_of(found)
    waiting = found.status == Import.Status.PREVIEW
    if request.method == "POST" and not (
        waiting and posted_number(request, "seen") == found.version
    ):
        if waiting:  # otherwise it is a second press of the button
            messages.error(
                request, _("The preview has changed since you saw it. Look at it again.")
            )
        return redirect(found)
    if not waiting or preview is None:
        context = {"progress": progress_of(found), "game": imports.game_stored_by(found)}
        return show(request, access, "spreadsheets/import.html", job=found, **context)
    form = bind(AnswersForm, request, job=found, choices=choices, preview=preview)
    if form.is_valid():
        with refusals_as_messages(request):
            _go_on(request, access, found, form)
        return redirect(found)
    game = access.club.other_games.filter(public_id=choices.get("game", "")).first()
    return show(
        request,
        access,
        "spreadsheets/import.html",
        job=found,
        preview=preview,
        form=form,
        game=game,
    )


@require_POST
@club_page(Role.ORGANISER)
def discard_import(request: HttpRequest, access: Access, job: str) -> HttpResponse:
    found = get_object_or_404(access.club.imports, public_id=job)
    with refusals_as_messages(request):
        imports.discard_import(found, by=access.user)
        messages.success(request, _("The file is discarded. Nothing was imported."))
    return redirect("spreadsheets", access.club.slug)


@require_POST
@club_page(Role.ORGANISER)
def undo_import(request: HttpRequest, access: Access, job: str) -> HttpResponse:
    found = get_object_or_404(access.club.imports, public_id=job)
    with refusals_as_messages(request):
        imports.undo_import(found, by=access.user)
    return redirect(found)


def _go_on(request: HttpRequest, access: Access, job: Import, form: AnswersForm) -> None:
    """Takes the next step. A changed answer changes the import, so it is always shown first."""
    if "roster" in request.POST:
        imports.read_as_roster(job, by=access.user)
        return
    changes, confirmed = form.changes(), "confirm" in request.POST
    if confirmed and not changes:
        imports.confirm_import(job, version=job.version, by=access.user)
        return
    imports.answer_import(job, changes, by=access.user)
    if confirmed:
        messages.warning(request, _("Nothing is imported yet. Check the new preview first."))


@club_page(Role.ORGANISER)
def download_roster(request: HttpRequest, access: Access, format: str) -> HttpResponse:
    return _download(access.club.slug, downloads.roster_sheet(access.club), format)


@club_page(Role.ORGANISER)
def download_club_results(request: HttpRequest, access: Access, format: str) -> HttpResponse:
    club, game = access.club, game_asked(request, access.club)
    return _download(downloads.whose(club, game), downloads.club_results_sheet(club, game), format)


@club_page()
def download_ratings(request: HttpRequest, access: Access, format: str) -> HttpResponse:
    club, game = access.club, game_asked(request, access.club)
    sheet = downloads.ratings_sheet(club, game, group_asked(request, club))
    return _download(downloads.whose(club, game), sheet, format)


@tournament_page()
def download_seating(visit: Visit, format: str) -> HttpResponse:
    return _download(visit.tournament.name, downloads.seating_sheet(visit.tournament), format)


@tournament_page()
def download_results(visit: Visit, format: str) -> HttpResponse:
    return _download(visit.tournament.name, downloads.results_sheet(visit.tournament), format)


@tournament_page()
def download_standings(visit: Visit, format: str) -> HttpResponse:
    night, asked = visit.tournament, selected(visit.request, visit.tournament)
    return _download(asked.title(night), downloads.standings_sheet(night, asked), format)


@tournament_page()
def download_teams(visit: Visit, format: str) -> HttpResponse:
    night, asked = visit.tournament, Selection(net=selected(visit.request, visit.tournament).net)
    return _download(
        asked.title(night), downloads.teams_sheet(team_table(night, net=asked.net)), format
    )


@season_page()
def download_season_teams(visit: SeasonVisit, format: str) -> HttpResponse:
    sheet = downloads.teams_sheet(official_table(visit.season).teams)
    return _download(visit.season.name, sheet, format)


@never_cache
@tournament_page(Role.ORGANISER)
def download_entrants(visit: Visit, format: str) -> HttpResponse:
    return _download(visit.tournament.name, entrants_sheet(visit.tournament), format)


def _download(whose: str, sheet: Sheet, format: str) -> HttpResponse:
    return sheet_response(sheet, f"{whose} {sheet.title}", format)
