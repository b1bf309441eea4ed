"""Score sheets. A game's sheet carries its code, with which anyone can write its scores."""

from collections.abc import Sequence

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from games.engine.rules import Rules
from games.forms.rules import RulesForm
from games.models import Game, Ruleset
from games.queries.games import club_games
from salad_league.clubs.access import Access
from salad_league.clubs.models import Role
from salad_league.clubs.views.base import club_page, show
from salad_league.core.addresses import absolute_url, reachable_by_phones
from tournaments.forms.paper import TableSizeForm
from tournaments.queries.paper_sheets import blank_sheet, game_sheet
from tournaments.queries.room import table_names
from tournaments.queries.rounds import tables_of
from tournaments.views.base import Visit, tournament_page

BLANK_DEFAULTS = {"rules": "classic", "deck": "standard", "players": "4"}


@never_cache
@tournament_page(Role.ORGANISER)
def for_round(visit: Visit, number: int) -> HttpResponse:
    round_ = visit.round(number)
    games = [table.game for table in tables_of(round_) if table.game]
    back = visit.go("paper")["Location"]
    return _show_sheets(visit.request, visit.access, games, back=back)


@never_cache
@club_page(Role.ORGANISER)
def for_game(request: HttpRequest, access: Access, game: str) -> HttpResponse:
    found = get_object_or_404(club_games(access.club), public_id=game)
    return _show_sheets(request, access, [found], back=found.get_absolute_url())


def blank(request: HttpRequest) -> HttpResponse:
    asked = BLANK_DEFAULTS | request.GET.dict()
    size_form, rules_form, ruleset = TableSizeForm(asked), None, None
    rules: Rules | None
    if digest := request.GET.get("ruleset"):
        ruleset = get_object_or_404(Ruleset, digest=digest.replace("\0", ""))
        rules = ruleset.rules
    else:
        rules_form = RulesForm(data=asked)
        rules = rules_form.chosen_rules() if rules_form.is_valid() else None
    sheet = None
    if rules and size_form.is_valid():
        sheet = blank_sheet(rules, size_form.cleaned_data["players"])
    context = {"sheet": sheet, "size_form": size_form, "rules_form": rules_form, "ruleset": ruleset}
    return render(request, "paper/blank.html", context)


def _show_sheets(
    request: HttpRequest, access: Access, games: Sequence[Game], *, back: str
) -> HttpResponse:
    names = table_names(games)
    sheets = [sheet for game in games if (sheet := game_sheet(game, names.get(game.pk, "")))]
    if not sheets:  # a draft has no games yet, and an imported game no hands
        raise Http404
    return show(
        request,
        access,
        "paper/sheets.html",
        sheets=sheets,
        back=back,
        code_url=absolute_url(reverse("table-code")),
        reachable=reachable_by_phones(),
    )
