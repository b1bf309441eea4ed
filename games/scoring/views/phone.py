"""Serves the sheet at the table, and score pads. A code opens its sheet and nothing else."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe

from games.common.queries import rules_of, seat_of
from games.models import Game
from games.scoring.forms import phone as forms
from games.scoring.forms.games import PadForm
from games.scoring.queries.phone import table_state
from games.scoring.services import disputes, phone, results
from games.scoring.services.games import start_pad
from games.scoring.services.log import Edit
from games.scoring.services.phone import Outcome, open_by_code
from games.scoring.views.totals import totals_page
from salad_league.clubs.models import Player
from salad_league.clubs.views.base import visitor_access
from salad_league.core.errors import Invalid, NotFound, Refusal
from salad_league.core.web.forms import bind, refusals_into
from salad_league.core.web.rate_limits import client_address
from salad_league.core.web.static_files import static_version

MAX_ACTIONS = 50


def enter_code(request: HttpRequest) -> HttpResponse:
    form = bind(forms.CodeForm, request)
    if form.is_valid():
        with refusals_into(form):
            return redirect(_open(request, form.cleaned_data["code"]).table_path)
    return render(request, "scoring/phone/code.html", {"form": form})


@never_cache
def sheet(request: HttpRequest, code: str) -> HttpResponse:
    try:
        game = _open(request, code)
    except Refusal as refusal:
        form = forms.CodeForm({"code": code})
        form.add_error("code", refusal.message)
        return render(request, "scoring/phone/code.html", {"form": form}, status=refusal.status)
    if game.is_online:
        return redirect(game.online_path)
    player = _seated_visitor(request, game)
    if game.other_game:
        return totals_page(request, game, player, _way_back(request, game, player))
    state = _state(request, game, player, device=None)
    context = {"game": game, "state": state, "sync_url": reverse("table-sync", args=[game.code])}
    return render(request, "scoring/phone/sheet.html", context | {"release": static_version()})


@require_safe
def manifest(request: HttpRequest, code: str | None = None) -> HttpResponse:
    """Describes the page beside it to a home screen. The code is not looked up."""
    icons = [
        {"src": static(f"sheet/icon-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png"}
        for size in (192, 512)
    ]
    described = {
        "name": _("Score sheet") if code else _("Score pad"),
        "start_url": "./",
        "scope": "/",
        # An iPhone keeps a `standalone` page's storage apart from Safari's, and its unsent hands.
        "display": "minimal-ui",
        "theme_color": "#14432f",
        "background_color": "#f6f0e1",
        "icons": icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")


@csrf_exempt  # another site can neither know the code nor post JSON here
@never_cache
@require_http_methods(["GET", "POST"])
def sync(request: HttpRequest, code: str) -> HttpResponse:
    """Takes what a phone has queued, in order, and answers with the sheet as it now stands."""
    try:
        game = _open(request, code)
        if game.is_online:
            raise NotFound(
                "online_game", _("This game is played online, and has no sheet to keep.")
            )
        rules_of(game)  # refuses an other game, whose page is a plain form
        device, actions = _read(request)
    except Refusal as refusal:
        return JsonResponse({"error": refusal.as_data()}, status=refusal.status)
    headers = {"Static-Version": static_version()}  # tells an open page of an upgrade
    if request.method == "GET" and request.GET.get("seen") == str(game.version):
        return HttpResponse(status=204, headers=headers)
    player = _seated_visitor(request, game)
    edit = Edit(by=None, at_table=True, player=player, device=device)
    answers = [_perform(game, action, edit) for action in actions]
    game.refresh_from_db()  # a refused action was rolled back
    state = _state(request, game, player, device)
    return JsonResponse({"answers": answers, "state": state}, headers=headers)


def _open(request: HttpRequest, code: str) -> Game:
    return open_by_code(code, address=client_address(request))


def _seated_visitor(request: HttpRequest, game: Game) -> Player | None:
    player = visitor_access(request, game.club).player if game.club else None
    return None if seat_of(game, player) is None else player


def _state(
    request: HttpRequest, game: Game, player: Player | None, device: str | None
) -> dict[str, Any]:
    back = _way_back(request, game, player)
    links = {"rules": game.ruleset.get_absolute_url() if game.ruleset else None, "back": back}
    return table_state(game, rules_of(game), player, device) | {"links": links}


def _way_back(request: HttpRequest, game: Game, player: Player | None) -> str | None:
    if game.club and player:
        return reverse("my-games", args=[game.club.slug])
    sees_club = game.club and visitor_access(request, game.club).sees_club
    return game.get_absolute_url() if sees_club else None


def _read(request: HttpRequest) -> tuple[str, list[dict[str, Any]]]:
    body: Any = {"device": request.GET.get("device", ""), "actions": []}
    if request.method == "POST":
        try:
            body = json.loads(request.body) if request.content_type == "application/json" else None
        except (ValueError, RecursionError):
            body = None
    match body:
        case {"device": str(device), "actions": list(actions)} if (
            re.fullmatch(r"[\w-]{0,64}", device, re.ASCII)
            and len(actions) <= MAX_ACTIONS
            and all(isinstance(action, dict) for action in actions)
        ):
            return device, actions
    message = _("Send JSON with a device and up to %(most)d actions.") % {"most": MAX_ACTIONS}
    raise Invalid("invalid", message)


def _perform(game: Game, action: dict[str, Any], edit: Edit) -> dict[str, Any]:
    try:
        if (kind := str(action.get("kind"))) not in _ACTIONS:
            raise Invalid("invalid", _("The sheet cannot do that."))
        form_class, act = _ACTIONS[kind]
        if not (form := form_class(action)).is_valid():
            name, errors = next(iter(form.errors.items()))
            raise Invalid("invalid", f"{name}: {errors[0]}")
        fields = dict(form.cleaned_data)
        # The kind is part of the key, so that one key cannot stand for two different things.
        outcome = act(game, replace(edit, key=f"{kind}:{fields.pop('key')}"), **fields)
    except Refusal as refusal:
        why = {"code": refusal.code, "message": refusal.message}
        return {"key": action.get("key"), "outcome": "refused", **why}
    return {"key": action.get("key"), "outcome": outcome, "message": ""}


def _hand(
    game: Game,
    edit: Edit,
    *,
    hand: int,
    writing: Any,
    replaces: Any,
    corrects: list[str],
    version: int | None,
) -> Outcome:
    keys = [f"hand:{key}" for key in corrects]
    edit = replace(edit, seen={hand: replaces}, corrects=keys, version=version)
    return phone.send_hand(game, hand, writing, edit)


def _settle(game: Game, edit: Edit, *, dispute: str, accept: bool, version: int | None) -> Outcome:
    if (found := game.disputes.filter(public_id=dispute).first()) is None:
        raise NotFound("not_found", _("This game has no such dispute."))
    disputes.settle(found, replace(edit, version=version), accept=accept)
    return Outcome.STORED


def _confirm(game: Game, edit: Edit, *, seat: int, revision: int) -> Outcome:
    results.confirm_from_seat(game, edit, seat=seat, revision=revision)
    return Outcome.STORED


def _dispute(game: Game, edit: Edit, *, note: str) -> Outcome:
    disputes.object_to(game, note, edit)
    return Outcome.STORED


_ACTIONS: dict[str, tuple[type[forms.ActionForm], Callable[..., Outcome]]] = {
    "hand": (forms.HandAction, _hand),
    "settle": (forms.SettleAction, _settle),
    "confirm": (forms.ConfirmAction, _confirm),
    "dispute": (forms.DisputeAction, _dispute),
}


def new_pad(request: HttpRequest) -> HttpResponse:
    address, earlier = client_address(request), None
    if code := request.GET.get("again"):
        with suppress(Refusal):  # a wrong code gives a blank form, and counts as a guess
            earlier = open_by_code(code, address=address)
    form = bind(PadForm, request, again=earlier if earlier and not earlier.club else None)
    if form.is_valid():
        with refusals_into(form):
            return redirect(start_pad(form.chosen_rules(), form.names, address=address).table_path)
    return render(request, "scoring/phone/pad.html", {"form": form})
