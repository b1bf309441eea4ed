"""Where an organiser enters and corrects scores."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from games.engine.decks import deck_for
from games.engine.scoring import plain_total
from games.forms.sheets import CountsForm, EditForm, TotalsForm
from games.models import Game
from games.services import scores
from games.views.games import find_game
from salad_league.clubs.access import Access
from salad_league.clubs.models import Role
from salad_league.clubs.views.base import club_page, show
from salad_league.core.errors import Refusal
from salad_league.core.forms import bind


@club_page(Role.ORGANISER)
def enter_hands(request: HttpRequest, access: Access, game: str) -> HttpResponse:
    found = find_game(access, game)
    if (rules := found.rules) is None:
        return redirect("game-totals", access.club.slug, game)
    form, was_settled = bind(CountsForm, request, game=found, rules=rules), found.is_settled
    if _saved(form, lambda: scores.record_hands(found, form.counts(), form.edit(access.user))):
        if found.is_settled:
            return _done(request, found, was_settled)
        if form.counts():
            messages.success(request, _("Saved. The result is confirmed with the last hand."))
        return redirect("game-sheet", access.club.slug, game)
    deck = deck_for(rules, len(form.scores))
    return show(request, access, "games/enter_hands.html", game=found, form=form, deck=deck)


@club_page(Role.ORGANISER)
def enter_totals(request: HttpRequest, access: Access, game: str) -> HttpResponse:
    found = find_game(access, game)
    form, was_settled = bind(TotalsForm, request, game=found), found.is_settled
    if _saved(form, lambda: scores.record_totals(found, form.totals(), form.edit(access.user))):
        return _done(request, found, was_settled)
    total = plain_total(found.rules, len(form.scores)) if found.rules else None
    return show(request, access, "games/enter_totals.html", game=found, form=form, total=total)


@club_page(Role.ORGANISER)
def declare_void(request: HttpRequest, access: Access, game: str) -> HttpResponse:
    found = find_game(access, game)
    form, was_settled = bind(EditForm, request, game=found), found.is_settled
    if _saved(form, lambda: scores.void_game(found, form.edit(access.user))):
        return _done(request, found, was_settled)
    return show(request, access, "games/void.html", game=found, form=form)


def _saved(form: EditForm, save: Callable[[], object]) -> bool:
    if form.is_valid():
        try:
            save()
        except Refusal as refusal:
            form.refuse(refusal)
    return form.is_valid()


def _done(request: HttpRequest, game: Game, was_settled: bool) -> HttpResponse:
    """A first result leads back to the desk, for the next sheet; a correction to the game."""
    messages.success(request, _("Saved: %(game)s.") % {"game": game})
    if game.tournament_key and not was_settled:
        return redirect("desk", game.club.slug, game.tournament_key)
    return redirect(game)
