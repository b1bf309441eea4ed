"""Shows the card table. Its forms work alone; its script gets the same as frames of JSON."""

from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games.common.queries import game_versions
from games.engine.card_words import card_name
from games.models import Game, OnlineGame
from games.online.queries import narration, state
from games.online.queries.frames import TRICKS_BEHIND, Frame, frames_after
from games.online.queries.seats import hand_overs, shut_out
from games.online.queries.visibility import is_sealed
from games.online.services import play as play_services
from games.online.views.base import Visit, held_secrets, online_page
from games.online.views.start import expect_to_join
from salad_league.core.addresses import absolute_url, reachable_by_phones
from salad_league.core.errors import Refusal
from salad_league.core.live.topics import Topic, stream_path
from salad_league.core.web.forms import posted_number

# Milliseconds for which a frame stays before the next may follow.
CARD, TRICK, DEAL, SHEET = 650, 1900, 1200, 8000


@require_safe
@online_page()
def table(visit: Visit) -> HttpResponse:
    game = visit.game
    if visit.table.waiting and visit.seat is None:
        expect_to_join(visit.request)
    secret = dict(held_secrets(visit.request)).get(game.public_id)
    has_link = secret and visit.seat is not None
    own_link = has_link and absolute_url(reverse("online-seat", args=[game.public_id, secret]))
    version = _version(visit)
    [frame] = _frames(visit, None)
    most_behind = TRICKS_BEHIND * len(visit.table.missed)
    return visit.show(
        "online/table.html",
        now=frame,
        version=version,
        has_own_page=visit.has_own_page,
        own_link=own_link,
        most_behind=most_behind,
        has_friends=visit.seat is not None and _has_friends(game),
    )


@require_safe
def frames(request: HttpRequest, game: str) -> HttpResponse:
    """Sends what has happened since. A page that has missed nothing costs one query."""
    if (seen := request.GET.get("seen")) and seen == game_versions([game]).get(game):
        return HttpResponse(status=204)
    return _news(request, game=game)


@online_page()
def _news(visit: Visit) -> HttpResponse:
    if visit.request.GET.get("seen") == _version(visit):
        return HttpResponse(status=204)
    return _frames_response(visit)


@require_POST
@online_page(seated=True)
def play(visit: Visit) -> HttpResponse:
    card, move = visit.request.POST.get("card", ""), posted_number(visit.request, "move")
    try:
        played = play_services.play_card(visit.game, visit.seat or 0, card, move=move)
    except Refusal as refusal:
        must_follow = refusal.code == "must_follow_suit"
        return _answer(visit, _("You must follow suit.") if must_follow else refusal.message)
    return _answer(visit, now=played)


@require_POST
@online_page(seated=True)
def come_back(visit: Visit) -> HttpResponse:
    play_services.come_back(visit.game, visit.seat or 0)
    return _answer(visit)


@require_POST
@online_page(seated=True)
def hint(visit: Visit) -> HttpResponse:
    try:
        card = play_services.hint(visit.table, visit.seat or 0)
    except Refusal as refusal:
        return _answer(visit, refusal.message)
    return _answer(visit, _("Hint: %(card)s.") % {"card": card_name(card)}, hint=card)


def _has_friends(game: Game) -> bool:
    """Tells whether it is a friends' game in play, whose seats can be handed on."""
    people = sum(bool(seat.name) for seat in game.seats.all())
    return game.club_id is None and game.is_live_online and (people > 1 or game.online.waiting)


def _answer(
    visit: Visit, note: str = "", now: OnlineGame | None = None, **more: str
) -> HttpResponse:
    if visit.request.headers.get("Accept") == "application/json":
        return _frames_response(
            replace(visit, table=now or state.table_of(visit.game)), note=note, **more
        )
    if note:
        messages.info(visit.request, note)
    return redirect(visit.game.online_path)


def _version(visit: Visit) -> str:
    """Returns the page's version. A finished duplicate table's changes when the last other ends."""
    table = visit.table
    waits = table.deal_set.shared and table.game.is_settled and is_sealed(table)
    return f"{table.page_version}.sealed" if waits else table.page_version


def _frames_response(visit: Visit, **more: str) -> HttpResponse:
    after = visit.request.GET.get("after", "")
    step = int(after) if after.removeprefix("-").isdecimal() and len(after) < 10 else None
    return JsonResponse(
        {
            "version": _version(visit),
            "stream": stream_path(Topic("game", visit.game.public_id)),
            "frames": _frames(visit, step),
            **more,
        }
    )


def _frames(visit: Visit, after: int | None) -> list[dict[str, Any]]:
    table = visit.table
    context = visit.context | {"sealed": is_sealed(table), "hand_overs": hand_overs(table)}
    if table.waiting:
        context["invitation"] = state.sitting_url(visit.game)
        context["reachable"] = reachable_by_phones()
        return [_still("online/_waiting.html", context)]
    if visit.seat is None:
        context["shut_out"] = shut_out([visit.game])
        if table.deal_set.shared and context["sealed"]:
            return [_still("online/_closed.html", context)]
    context["may_hint"] = visit.seat is not None and state.is_practice(table)
    return [_moving(visit, frame, context) for frame in frames_after(table, visit.seat, after)]


def _still(template: str, context: dict[str, object]) -> dict[str, Any]:
    return {"step": -1, "html": render_to_string(template, context), "say": "", "stay": 0}


def _moving(visit: Visit, frame: Frame, context: dict[str, object]) -> dict[str, Any]:
    void = visit.game.status == Game.Status.VOID
    stopped = frame.is_latest and not visit.game.is_live_online and (void or not frame.game_over)
    shown = context | {"frame": frame, "prompt": narration.prompt(frame), "stopped": stopped}
    stay: int | None = TRICK if frame.taken else CARD if frame.table else DEAL
    if frame.hand_over and not frame.is_latest:
        # With no clock running, a player reads the sheet for as long as they like.
        stay = None if visit.seat is not None and visit.table.clock is None else SHEET
    return {
        "step": frame.step,
        "html": render_to_string("online/_frame.html", shown),
        "say": narration.announcement(frame),
        "stay": stay,
        "seconds": frame.seconds_left,
    }
