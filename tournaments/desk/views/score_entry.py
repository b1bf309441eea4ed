"""Lets the desk enter and correct a game. It is here because a correction previews ranks."""

from dataclasses import replace

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from games.common.views import find_game
from games.engine.decks import deck_for
from games.engine.sheet.writing import Revoke
from games.models import Game
from games.online.queries.visibility import hides_hands
from games.online.views.base import browser_of
from games.scoring.forms.changes import (
    ChangeForm,
    RevokeForm,
    RubOutForm,
    SettleForm,
    TotalsForm,
    VoidForm,
)
from games.scoring.forms.grids import CountsForm, GridForm, PointsForm
from games.scoring.queries.sheets import open_disputes, sheet_of
from games.scoring.queries.totals import table_sum
from salad_league.clubs.access import Access
from salad_league.clubs.models import Role
from salad_league.clubs.views.base import club_page, show
from salad_league.core.errors import Refusal
from salad_league.core.web.forms import bind
from tournaments.desk.services import Preview, preview
from tournaments.rounds.forms import SwapForm

LAST_GRID = "last_grid"  # in the session: the next sheet is likely to be written like the last


@club_page(Role.ORGANISER)
def enter_counts(request: HttpRequest, access: Access, game: str) -> HttpResponse:
    return _grid(request, access, find_game(access, game), CountsForm)


@club_page(Role.ORGANISER)
def enter_points(request: HttpRequest, access: Access, game: str) -> HttpResponse:
    return _grid(request, access, find_game(access, game), PointsForm)


@club_page(Role.ORGANISER)
def enter_totals(request: HttpRequest, access: Access, game: str) -> HttpResponse:
    found = find_game(access, game)
    form = bind(TotalsForm, request, game=found)
    total = table_sum(found, len(form.scores))
    return _change(request, access, form, "desk/enter_totals.html", total=total)


@club_page(Role.ORGANISER)
def declare_void(request: HttpRequest, access: Access, game: str) -> HttpResponse:
    form = bind(VoidForm, request, game=find_game(access, game))
    return _change(request, access, form, "desk/void.html")


@club_page(Role.ORGANISER)
def rule_on_revoke(request: HttpRequest, access: Access, game: str) -> HttpResponse:
    found = find_game(access, game)
    if found.rules is None:
        return redirect("game-totals", access.club.slug, game)
    if "undo" in request.GET:
        return _rub_out(request, access, found, request.GET["undo"])
    form = bind(RevokeForm, request, game=found, rules=found.rules)
    return _change(request, access, form, "desk/revoke.html")


@club_page(Role.ORGANISER)
def swap_seats(request: HttpRequest, access: Access, game: str) -> HttpResponse:
    form = bind(SwapForm, request, game=find_game(access, game), club=access.club)
    return _change(request, access, form, "desk/swap.html")


@club_page(Role.ORGANISER)
def settle_dispute(request: HttpRequest, access: Access, game: str, dispute: str) -> HttpResponse:
    found = find_game(access, game)
    disputed = get_object_or_404(found.disputes, public_id=dispute)
    if request.method != "POST":
        return redirect(found)
    form = bind(SettleForm, request, game=found, dispute=disputed)
    return _change(request, access, form, "desk/settle.html")


def _rub_out(request: HttpRequest, access: Access, game: Game, named: str) -> HttpResponse:
    for number, hand in sheet_of(game).items():
        if str(number) == named and isinstance(hand.writing, Revoke):
            form = bind(RubOutForm, request, game=game, hand=number, ruling=hand.writing)
            return _change(request, access, form, "desk/rub_out.html")
    return redirect(game)  # it has been rubbed out already


def _grid(request: HttpRequest, access: Access, game: Game, kind: type[GridForm]) -> HttpResponse:
    if (rules := game.rules) is None:
        return redirect("game-totals", access.club.slug, game.public_id)
    form = bind(kind, request, game=game, rules=rules)
    deck = deck_for(rules, len(form.scores))
    by_counts = kind is CountsForm
    return _change(request, access, form, "desk/grid.html", deck=deck, by_counts=by_counts)


def _change(
    request: HttpRequest, access: Access, form: ChangeForm, template: str, **context: object
) -> HttpResponse:
    """Previews a correction, and saves it when the same change is sent again."""
    game, shown = form.game, None
    if game.is_live_online and not isinstance(form, VoidForm):
        messages.info(request, _("This game is being played online, and keeps its own score."))
        return redirect(game)
    if hides_hands(game, access, browser_of(request)) and _shows_hands(form):
        messages.info(request, _("The hands stay hidden until every table has played these deals."))
        return redirect(game)
    if form.is_valid():
        was_settled, version = game.is_settled, game.version
        try:
            if (shown := _preview(request, access, form)) is None:
                form.save(access.user)
                game.refresh_from_db()
                changed = game.version != version
                if not (isinstance(form, GridForm) and form.unfinished):
                    return _saved(request, access, form, was_settled, changed=changed)
                form, context["some_saved"] = form.carried_on(), changed
        except Refusal as refusal:
            game.refresh_from_db()
            form.refuse(refusal)
        game.refresh_from_db()
    # A preview stays good while only its reason is missing.
    previewed = shown is not None or request.POST.get("previewed") == form.change_key
    return show(
        request,
        access,
        template,
        game=game,
        form=form,
        preview=shown,
        previewed=previewed,
        **context,
    )


def _shows_hands(form: ChangeForm) -> bool:
    disputed = open_disputes(form.game).exclude(hand=None)
    return isinstance(form, GridForm | RevokeForm | RubOutForm) or disputed.exists()


def _preview(request: HttpRequest, access: Access, form: ChangeForm) -> Preview | None:
    edit = form.edit(access.user)
    sent_before = form.game.events.filter(request_key=edit.key).exists()
    if sent_before or not form.needs_preview() or request.POST.get("previewed") == form.change_key:
        return None
    return preview(form.game, lambda: form.apply(replace(edit, reason=edit.reason or "–")))


def _saved(
    request: HttpRequest, access: Access, form: ChangeForm, was_settled: bool, *, changed: bool
) -> HttpResponse:
    """Leads back to the desk after a first result, and stays on an unfinished sheet."""
    game, route = form.game, request.resolver_match and request.resolver_match.url_name
    if isinstance(form, GridForm | TotalsForm) and not game.other_game_id:
        request.session[LAST_GRID] = route
    if changed:
        messages.success(request, _("Saved: %(game)s.") % {"game": game})
    else:
        messages.info(request, _("There was nothing new to save."))
    if isinstance(form, GridForm) and len(sheet_of(game)) < len(form.blocks):
        messages.info(request, _("These hands give the result once all of them are in."))
        return redirect(request.path)
    if isinstance(form, RubOutForm) and not form.earlier and not game.is_settled:
        return redirect("game-sheet", access.club.slug, game.public_id)
    if game.tournament_key and game.is_settled and not was_settled:
        return redirect("desk", access.club.slug, game.tournament_key)
    return redirect(game)
