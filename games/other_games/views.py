from collections.abc import Sequence

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.models import OtherGame
from games.other_games import queries, services
from games.other_games.forms import OtherGameForm
from salad_league.accounts.views import sent_once
from salad_league.clubs.access import Access
from salad_league.clubs.models import Club, Role
from salad_league.clubs.views.base import club_page, show
from salad_league.core.web.forms import bind, refusals_as_messages, refusals_into


def game_asked(request: HttpRequest, club: Club) -> OtherGame | None:
    """Finds the other game that a page's `?game=` names."""
    key = request.GET.get("game", "").replace("\0", "")
    return get_object_or_404(club.other_games, public_id=key) if key else None


def game_in_view(
    request: HttpRequest, club: Club, games: Sequence[OtherGame | None]
) -> OtherGame | None:
    """Picks the game that a page shows: the one asked for, or the first that it has to show."""
    return game_asked(request, club) if "game" in request.GET or not games else games[0]


@sent_once
@club_page(Role.ORGANISER)
def other_games(request: HttpRequest, access: Access) -> HttpResponse:
    club, suggestions = access.club, queries.suggestions_for(access.club)
    start = next((s._asdict() for s in suggestions if s.name == request.GET.get("like")), {})
    form = bind(OtherGameForm, request, initial=start)
    if form.is_valid():
        with refusals_into(form):
            game = services.create_other_game(club, by=access.user, **form.cleaned_data)
            messages.success(request, _("Added %(name)s.") % {"name": game})
            return redirect("other-games", club.slug)
    rows = queries.other_games_of(club)
    return show(
        request, access, "other_games/list.html", rows=rows, suggestions=suggestions, form=form
    )


@club_page(Role.ORGANISER)
def edit(request: HttpRequest, access: Access, other_game: str) -> HttpResponse:
    game = get_object_or_404(access.club.other_games, public_id=other_game)
    form = bind(OtherGameForm, request, game=game)
    if form.is_valid():
        with refusals_into(form):
            services.update_other_game(game, by=access.user, **form.cleaned_data)
            messages.success(request, _("The settings are saved."))
            return redirect("other-games", access.club.slug)
        game.refresh_from_db()  # the page's heading shows what is stored
    played = queries.has_results(game)
    return show(request, access, "other_games/edit.html", game=game, form=form, played=played)


@require_POST
@sent_once
@club_page(Role.ORGANISER)
def delete(request: HttpRequest, access: Access, other_game: str) -> HttpResponse:
    game = get_object_or_404(access.club.other_games, public_id=other_game)
    with refusals_as_messages(request):
        services.delete_other_game(game, by=access.user)
        messages.success(request, _("Deleted %(name)s.") % {"name": game})
    return redirect("other-games", access.club.slug)
