"""Shows the replay, the record and the review, once the cards no longer matter."""

import json

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.engine.house import name_of
from games.engine.records import to_record
from games.online.queries.narration import prompt
from games.online.queries.replay import played_before, replay_of
from games.online.queries.visibility import open_state
from games.online.services.reviews import ask_for_review
from games.online.views.base import Visit, online_page
from salad_league.core.errors import NotFound, Refusal


@require_safe
@online_page()
def replay(visit: Visit) -> HttpResponse:
    hand, trick = (_number(visit, name) for name in ("hand", "trick"))
    try:
        if (found := replay_of(visit.table, visit.seat, (hand, trick))) is None:
            if not visit.request.GET:
                return visit.show("online/refused.html", why=_("No trick was played in this game."))
            raise NotFound("not_found", _("This game has no such trick."))
    except Refusal as refusal:
        return _refused(visit, refusal)
    reviewed = visit.seat is not None and visit.table.reviews.filter(position=visit.seat).exists()
    return visit.show(
        "online/replay.html",
        replay=found,
        frame=found.frame,
        prompt=prompt(found.frame),
        reviewed=reviewed,
    )


@require_safe
@online_page()
def record(visit: Visit) -> HttpResponse:
    try:
        line = json.dumps(to_record(open_state(visit.table))) + "\n"
    except Refusal as refusal:
        return _refused(visit, refusal)
    saved_as = f'attachment; filename="salad-{visit.game.public_id}.jsonl"'
    return HttpResponse(line, "application/jsonl", headers={"Content-Disposition": saved_as})


@online_page(seated=True)
def review(visit: Visit) -> HttpResponse:
    try:
        state = open_state(visit.table)
        if visit.request.method == "POST":
            ask_for_review(visit.game, visit.seat or 0)
            return redirect(visit.request.path)
    except Refusal as refusal:
        return _refused(visit, refusal)
    found = visit.table.reviews.filter(position=visit.seat or 0).first()
    mistakes = (found.mistakes if found else None) or []
    seats, named = visit.game.seats.all(), []
    for mistake in mistakes:
        earlier = played_before(state, visit.seat or 0, (mistake["hand"], mistake["trick"]))
        so_far = [(seats[position], card) for position, card in earlier]
        named.append((name_of(state.rules.hand(mistake["hand"])), mistake, so_far))
    return visit.show("online/review.html", review=found, mistakes=named)


def _number(visit: Visit, name: str) -> int:
    text = visit.request.GET.get(name, "1")
    return int(text) if text.isdecimal() and len(text) < 5 else 0


def _refused(visit: Visit, refusal: Refusal) -> HttpResponse:
    return visit.show("online/refused.html", refusal.status, why=refusal.message)
