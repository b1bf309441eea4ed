from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.common import queries as games
from games.common.views import find_game
from games.online.queries.seats import shut_out
from games.online.queries.visibility import hides_hands
from games.online.views.base import browser_of
from games.ratings import queries as ratings
from games.scoring.forms.games import CasualGameForm
from games.scoring.forms.phone import ObjectionForm
from games.scoring.queries import sheets
from games.scoring.queries.disputes import cases_of
from games.scoring.queries.history import history_of
from games.scoring.services import results
from games.scoring.services.disputes import object_to
from games.scoring.services.games import start_game
from games.scoring.services.log import author
from salad_league.accounts.views import sent_once
from salad_league.clubs.access import Access
from salad_league.clubs.models import Role
from salad_league.clubs.queries import by_name
from salad_league.clubs.services.players import known_or_new
from salad_league.clubs.views.base import club_page, show
from salad_league.core.addresses import absolute_url
from salad_league.core.web.forms import bind, posted_number, refusals_as_messages, refusals_into
from salad_league.core.web.paging import page_of


@club_page()
def game_list(request: HttpRequest, access: Access) -> HttpResponse:
    page = page_of(request, games.club_games(access.club), size=20)
    rows = [(game, games.scores_of(game)) for game in page]
    return show(request, access, "scoring/list.html", page=page, rows=rows)


@sent_once
@club_page(Role.ORGANISER)
def new_game(request: HttpRequest, access: Access) -> HttpResponse:
    club, by = access.club, access.user
    form = bind(CasualGameForm, request, club=club)
    if form.is_valid():
        with refusals_into(form), transaction.atomic():
            players = [known_or_new(club, who, by=by) for who in form.seated]
            day, rated = form.cleaned_data["played_on"], form.cleaned_data["rated"]
            game = start_game(club, form.chosen(), players, played_on=day, rated=rated, by=by)
            return redirect("game-sheet", club.slug, game.public_id)
    return show(request, access, "scoring/new.html", form=form, players=by_name(club.players.all()))


@club_page()
def game_detail(request: HttpRequest, access: Access, game: str) -> HttpResponse:
    found = find_game(access, game)
    hidden = hides_hands(found, access, browser_of(request))
    sheet = {} if hidden else sheets.sheet_of(found)
    catching_up = found.is_settled and ratings.catching_up(access.club)
    changes, rules = ratings.changes_in([found]), found.rules
    scores, is_seated = games.scores_of(found), games.seat_of(found, access.player) is not None
    as_tablemate = is_seated and sheets.tablemate_may_confirm(found, access.player)
    disputes = cases_of(found, sheet, hands=not hidden)
    return show(
        request,
        access,
        "scoring/detail.html",
        game=found,
        result=games.standing_result(found),
        scores=scores,
        rows=[(s, s.player and changes.get((found.pk, s.player.pk))) for s in scores],
        catching_up=catching_up,
        hands=[(n, rules.hand(n), hand) for n, hand in sheet.items()] if rules else [],
        sums=sheets.add_up(sheet.values()),
        history=history_of(found, hands=not hidden),
        hands_hidden=hidden,
        disputes=disputes,
        is_seated=is_seated,
        has_bots=any(seat.bot for seat in found.seats.all()),
        shut_out=shut_out([found]) if found.is_live_online else [],
        may_confirm=(access.is_organiser or as_tablemate) and not disputes,
        table_link=absolute_url(found.table_path),
    )


@require_POST
@club_page()
def confirm(request: HttpRequest, access: Access, game: str) -> HttpResponse:
    found = find_game(access, game)
    edit = author(access, found)
    with refusals_as_messages(request):
        results.confirm_result(found, edit, revision=posted_number(request, "revision"))
        messages.success(request, _("Confirmed: %(game)s.") % {"game": found})
    back = request.POST.get("next", "")
    is_path = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
    return redirect(back if is_path else found)


@club_page()
def dispute(request: HttpRequest, access: Access, game: str) -> HttpResponse:
    found, form = find_game(access, game), bind(ObjectionForm, request)
    edit = author(access, found)
    if form.is_valid():
        with refusals_into(form):
            object_to(found, form.cleaned_data["note"], edit)
            messages.success(request, _("The desk has your message."))
            return redirect(found)
    return show(request, access, "scoring/dispute.html", game=found, form=form)
