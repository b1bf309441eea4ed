from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from games.forms.casual import CasualGameForm
from games.models import Game
from games.queries import games, ratings
from games.services.games import start_game
from salad_league.clubs.access import Access
from salad_league.clubs.models import Role
from salad_league.clubs.queries import by_name
from salad_league.clubs.services.players import known_or_new
from salad_league.clubs.views.base import club_page, show
from salad_league.core.forms import bind, refusals_into
from salad_league.core.paging import page_of


def find_game(access: Access, public_id: str) -> Game:
    return get_object_or_404(games.club_games(access.club), public_id=public_id)


@club_page()
def game_list(request: HttpRequest, access: Access) -> HttpResponse:
    page = page_of(request, games.club_games(access.club), size=24)
    rows = [(game, games.scores_of(game)) for game in page]
    return show(request, access, "games/list.html", page=page, rows=rows)


@club_page(Role.ORGANISER)
def new_game(request: HttpRequest, access: Access) -> HttpResponse:
    club, by = access.club, access.user
    form = bind(CasualGameForm, request, club=club)
    if form.is_valid():
        with refusals_into(form), transaction.atomic():
            players = [known_or_new(club, who, by=by) for who in form.seated]
            day = form.cleaned_data["played_on"]
            game = start_game(club, form.chosen_rules(), players, played_on=day, by=by)
            return redirect("game-sheet", club.slug, game.public_id)
    return show(request, access, "games/new.html", form=form, players=by_name(club.players.all()))


@club_page()
def game_detail(request: HttpRequest, access: Access, game: str) -> HttpResponse:
    found = find_game(access, game)
    sheet, changes, rules = games.sheet_of(found), ratings.changes_in([found]), found.rules
    result = games.result_of(found)
    return show(
        request,
        access,
        "games/detail.html",
        game=found,
        result=result,
        scores=[(s, changes.get((found.pk, s.player.pk))) for s in games.scores_of(found)],
        hands=[(n, rules.hand(n), hand) for n, hand in sheet.items()] if rules else [],
        sums=games.add_up(sheet.values()),
        history=games.history_of(found),
    )
