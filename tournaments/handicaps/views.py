"""Shows the page on which an organiser types handicaps, or accepts those proposed."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from games.other_games.views import game_asked
from salad_league.clubs.access import Access
from salad_league.clubs.models import Role
from salad_league.clubs.views.base import club_page, show
from salad_league.core.web.forms import bind, refusals_as_messages, refusals_into
from salad_league.core.web.paging import page_of
from tournaments.handicaps import services
from tournaments.handicaps.forms import HandicapsForm
from tournaments.handicaps.queries import borrows_handicaps, handicap_rows
from tournaments.ranking import handicaps as formula

LONG_LIST = 1000  # one page for any club, so that the filter finds everyone


@club_page(Role.ORGANISER)
def handicaps(request: HttpRequest, access: Access) -> HttpResponse:
    club, game = access.club, game_asked(request, access.club)
    if "accept" in request.POST:
        with refusals_as_messages(request):
            services.accept_proposals(club, game, by=access.user)
            messages.success(request, _("The handicaps are saved."))
        return redirect(request.get_full_path())
    rows = handicap_rows(club, game)
    page = page_of(request, rows, size=LONG_LIST)
    form = bind(HandicapsForm, request, rows=list(page))
    if form.is_valid():
        with refusals_into(form):
            services.set_handicaps(club, game, form.points(), by=access.user)
            messages.success(request, _("The handicaps are saved."))
            return redirect(request.get_full_path())
    return show(
        request,
        access,
        "handicaps/list.html",
        form=form,
        page=page,
        game=game,
        games=[None, *club.other_games.filter(retired=False).order_by("name")],
        borrows=borrows_handicaps(club, game),
        has_proposals=any(row.proposed not in (None, row.points) for row in rows),
        percent=formula.PERCENT,
        least=formula.MIN_GAMES,
        most=formula.MAX_GAMES,
    )
