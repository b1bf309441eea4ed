"""Prints lists, link cards and score sheets. A game's sheet has its code, which writes scores."""

from collections.abc import Sequence

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from games.common.queries import club_games
from games.engine.rules import Rules
from games.house_rules.forms.choice import RulesForm
from games.models import Game, Ruleset
from salad_league.clubs.access import Access
from salad_league.clubs.models import Club, Role
from salad_league.clubs.queries import by_name
from salad_league.clubs.services.links import issue_links
from salad_league.clubs.views.base import club_page, show
from salad_league.core.addresses import absolute_url, reachable_by_phones
from salad_league.core.web.forms import bind
from tournaments.common.queries import entries, rounds
from tournaments.common.queries.rounds import tables_of
from tournaments.common.views import Visit, tournament_page
from tournaments.entries.queries import door_list
from tournaments.models import Entry
from tournaments.printing.forms import CardsForm, TableSizeForm
from tournaments.printing.queries import blank_sheet, game_sheet, players_for_cards, seating_by_name
from tournaments.room.queries import table_names
from tournaments.standings.views import selected_standings

BLANK_DEFAULTS = {"rules": "classic", "deck": "standard", "players": "4"}
WALK_IN_LINES = 8


@never_cache
@tournament_page(Role.ORGANISER)
def round_sheets(visit: Visit, number: int) -> HttpResponse:
    round_ = visit.round(number)
    games = [table.game for table in tables_of(round_) if table.game]
    back = visit.go("paper")["Location"]
    return _show_sheets(visit.request, visit.access, games, back=back)


@never_cache
@club_page(Role.ORGANISER)
def sheet_for_game(request: HttpRequest, access: Access, game: str) -> HttpResponse:
    found = get_object_or_404(club_games(access.club), public_id=game)
    return _show_sheets(request, access, [found], back=found.get_absolute_url())


def blank_sheets(request: HttpRequest) -> HttpResponse:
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
    return render(request, "printing/blank.html", context)


def _show_sheets(
    request: HttpRequest, access: Access, games: Sequence[Game], *, back: str
) -> HttpResponse:
    names = table_names(games)
    sheets = [sheet for game in games if (sheet := game_sheet(game, names.get(game.pk, "")))]
    if not sheets:  # a draft has no games yet, and an imported game no table
        raise Http404
    return show(
        request,
        access,
        "printing/sheets.html",
        sheets=sheets,
        game=games[0],
        back=back,
        code_url=absolute_url(reverse("table-code")),
        reachable=reachable_by_phones(),
    )


@tournament_page(Role.DOOR)
def index(visit: Visit) -> HttpResponse:
    visible = rounds.rounds_of(visit.tournament, drafts=visit.access.is_organiser)
    return visit.show("printing/index.html", latest_first=visible.reverse())


@tournament_page()
def seating(visit: Visit, number: int) -> HttpResponse:
    round_ = visit.round(number)
    return visit.show("printing/seating.html", round=round_, lines=seating_by_name(round_))


@tournament_page(Role.DOOR)
def door(visit: Visit) -> HttpResponse:
    entered = door_list(visit.tournament).entered
    return visit.show(
        "printing/door.html",
        expected=[
            one for one in entered if one.entry and one.entry.status in Entry.HOLDING_A_PLACE
        ],
        waiting=sorted((one for one in entered if one.queue), key=lambda one: one.queue or 0),
        places_left=entries.places_left(visit.tournament),
        walk_ins=range(WALK_IN_LINES),
    )


@tournament_page()
def standings(visit: Visit) -> HttpResponse:
    return visit.show("printing/standings.html", **selected_standings(visit))


@never_cache
@club_page(Role.ORGANISER)
def link_cards(request: HttpRequest, access: Access) -> HttpResponse:
    """Prints private links as cards. Only digests are kept, so this answer is the one copy."""
    form, reachable = bind(CardsForm, request, club=access.club), reachable_by_phones()
    if form.is_valid():
        issued = issue_links(access.club, by_name(form.cleaned_data["player"]), by=access.user)
        return show(request, access, "printing/cards.html", issued=issued, reachable=reachable)
    return show(
        request,
        access,
        "printing/choose_cards.html",
        form=form,
        players=players_for_cards(access.club),
        ticked=set(request.POST.getlist("player"))
        if form.is_bound
        else _players_asked_for(request, access.club),
        reachable=reachable,
    )


def _players_asked_for(request: HttpRequest, club: Club) -> set[str]:
    """Returns the players whom the address names, singly or by their tournament."""
    entrants = Entry.objects.filter(
        tournament__club=club,
        tournament__public_id=request.GET.get("tournament", "").replace("\0", ""),
        status__in=Entry.HOLDING_A_PLACE,
    )
    return {*request.GET.getlist("player"), *entrants.values_list("player__public_id", flat=True)}
