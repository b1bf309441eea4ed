"""Checks people in and out at the door, and serves the poster for self check-in."""

from collections.abc import Callable
from functools import partial
from urllib.parse import urlencode

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from salad_league.accounts.models import User
from salad_league.accounts.views import dead_link, sent_once
from salad_league.clubs.models import Role
from salad_league.clubs.queries import players_named
from salad_league.clubs.views.base import show, visitor_access
from salad_league.core.addresses import absolute_url, reachable_by_phones
from salad_league.core.text import name_key, tidy
from salad_league.core.web.forms import bind, refusals_as_messages, refusals_into
from tournaments.common.queries.entries import entries_of, entry_of, find_by_door_code
from tournaments.common.views import Visit, tournament_page
from tournaments.entries.forms import WhoForm
from tournaments.entries.queries import Arrival, DoorList, door_list
from tournaments.entries.services import entries
from tournaments.entries.services.registration import allow_self_check_in, check_self_in
from tournaments.models import Entry
from tournaments.money.services import set_paid
from tournaments.players.lookalikes import lookalikes


@transaction.atomic
def _check_in_paid(entry: Entry, *, by: User | None) -> Entry:
    return set_paid(entries.check_in(entry, by=by), True, by=by)


# A button's name says what to do, and its value to whom.
FOR_ENTRY: dict[str, Callable[..., Entry]] = {
    "check_in": entries.check_in,
    "check_in_paid": _check_in_paid,
    "let_in": partial(entries.check_in, over_capacity=True),
    "undo": entries.undo_check_in,
    "withdraw": entries.withdraw,
    "paid": partial(set_paid, paid=True),
    "unpaid": partial(set_paid, paid=False),
}
FOR_PLAYER = {"arrive": True, "enter": False}
MAX_MATCHES = 12
DEALT_WITH = "dealt_with_at_door"  # in the session, so that each door phone has its own


@require_POST
@tournament_page(Role.DOOR)
def change_entry(visit: Visit) -> HttpResponse:
    tournament = visit.tournament
    if "find" in visit.request.POST:
        return _find(visit, tidy(visit.request.POST.get("name", "")))
    with refusals_as_messages(visit.request):
        if "expected" in visit.request.POST:
            entries.check_in_expected(tournament, by=visit.by)
        for button, value in visit.request.POST.dict().items():
            public_id = str(value).replace("\0", "")
            if button in FOR_ENTRY:
                entry = get_object_or_404(entries_of(tournament), public_id=public_id)
                FOR_ENTRY[button](entry, by=visit.by)
                _keep_in_view(visit, entry)
            elif button in FOR_PLAYER:
                player = get_object_or_404(visit.access.club.players, public_id=public_id)
                _say(visit, entries.admit(tournament, player, here=FOR_PLAYER[button], by=visit.by))
    return visit.go("desk")


@sent_once
@tournament_page(Role.DOOR)
def add_by_name(visit: Visit) -> HttpResponse:
    request = visit.request
    if request.method != "POST":
        name = tidy(request.GET.get("name", ""))
        return _offer(visit, name) if name else visit.go("desk")
    form, here = bind(WhoForm, request, club=visit.access.club), request.POST.get("here") == "yes"
    if form.is_valid() and form.chosen:
        if not form.namesakes and "asked" not in request.POST:
            door, name = door_list(visit.tournament), form.cleaned_data["name"]
            if matches := _matching(door, name):
                return _show_matches(visit, door, name, matches, here=here)
        with refusals_into(form):
            nickname = form.cleaned_data["nickname"]
            before = (
                None if isinstance(form.chosen, str) else entry_of(visit.tournament, form.chosen)
            )
            entry = entries.admit(
                visit.tournament, form.chosen, nickname=nickname, here=here, by=visit.by
            )
            if before and before.status == entry.status:
                message = _("%(name)s was on the list already, so nobody was added.")
                messages.warning(request, message % {"name": entry})
            else:
                _say(visit, entry)
            return _back_to_the_door(visit)
    return _ask_who(visit, form, here=here)


def _find(visit: Visit, name: str) -> HttpResponse:
    """Answers Enter: checks in the one player of exactly this name, and otherwise only offers."""
    named = [p for p in players_named(visit.access.club, name) if not p.anonymised_at]
    entry = entry_of(visit.tournament, named[0]) if named else None
    if len(named) == 1 and not (entry and entry.status == Entry.Status.CHECKED_IN):
        with refusals_as_messages(visit.request):
            _say(visit, entries.admit(visit.tournament, named[0], here=True, by=visit.by))
        return _back_to_the_door(visit)
    offer = f"{visit.go('door-add')['Location']}?{urlencode({'name': name})}"
    if visit.request.headers.get("HX-Request"):
        return HttpResponse(headers={"HX-Redirect": offer})
    return redirect(offer)


def _offer(visit: Visit, name: str) -> HttpResponse:
    form = WhoForm(visit.access.club, data={"name": name})
    if not form.is_valid() or form.namesakes:
        return _ask_who(visit, form, here=True)
    door = door_list(visit.tournament)
    return _show_matches(visit, door, name, _matching(door, name), here=True)


def _show_matches(
    visit: Visit, door: DoorList, name: str, matches: list[Arrival], *, here: bool
) -> HttpResponse:
    page = "entries/door_matches.html"
    return visit.show(page, name=name, matches=matches, full=door.full, here=here)


def _matching(door: DoorList, name: str) -> list[Arrival]:
    """Lists those whose name holds every typed word, or is one slip away from what was typed."""
    arrivals = [*door.entered, *door.others]
    words, typed = name_key(name).split(), len(arrivals)
    names = dict(enumerate([*(arrival.player.name for arrival in arrivals), name]))
    alike = {one for one, other in lookalikes(names) if other == typed}
    return [
        arrival
        for index, arrival in enumerate(arrivals)
        if index in alike or all(word in name_key(str(arrival.player)) for word in words)
    ][:MAX_MATCHES]


def _ask_who(visit: Visit, form: WhoForm, *, here: bool) -> HttpResponse:
    entered = {e.player: e for e in entries_of(visit.tournament).filter(player__in=form.namesakes)}
    namesakes = [(player, entered.get(player)) for player in form.namesakes]
    return visit.show("entries/who.html", form=form, namesakes=namesakes, at_desk=True, here=here)


def _back_to_the_door(visit: Visit) -> HttpResponse:
    return redirect(f"{visit.go('desk')['Location']}#door-name")


def _keep_in_view(visit: Visit, entry: Entry) -> None:
    earlier = [pk for pk in visit.request.session.get(DEALT_WITH, []) if pk != entry.player_id]
    visit.request.session[DEALT_WITH] = [*earlier, entry.player_id]


def rows_in_view(request: HttpRequest) -> list[int]:
    """Lists those dealt with since the page was loaded, so that no row moves under a finger."""
    dealt_with: list[int] = request.session.get(DEALT_WITH, [])
    if len(dealt_with) > 1 and not request.headers.get("HX-Request"):
        dealt_with = request.session[DEALT_WITH] = dealt_with[-1:]
    return dealt_with


def _say(visit: Visit, entry: Entry) -> None:
    _keep_in_view(visit, entry)
    if entry.status == Entry.Status.WAITING:
        message = _("Every place is taken, so %(name)s is on the waiting list.")
        messages.warning(visit.request, message % {"name": entry})
    elif entry.status == Entry.Status.CHECKED_IN:
        messages.success(visit.request, _("%(name)s is checked in.") % {"name": entry})
    else:
        messages.success(visit.request, _("%(name)s is registered.") % {"name": entry})


@tournament_page(Role.DOOR)
def poster(visit: Visit) -> HttpResponse:
    tournament = visit.tournament
    if visit.request.method == "POST":
        with refusals_as_messages(visit.request):
            allow_self_check_in(tournament, "allow" in visit.request.POST, by=visit.by)
        return visit.go("paper-check-in")
    code = tournament.door_code
    link = absolute_url(reverse("self-check-in", args=[code])) if code else ""
    return visit.show("printing/check_in.html", link=link, reachable=reachable_by_phones())


@never_cache
def check_in(request: HttpRequest, secret: str) -> HttpResponse:
    if (tournament := find_by_door_code(secret)) is None:
        return dead_link(request)
    access = visitor_access(request, tournament.club)
    holding = entries_of(tournament).filter(status__in=Entry.HOLDING_A_PLACE)
    if request.method == "POST":
        key = request.POST.get("entry", "").replace("\0", "")
        entry = get_object_or_404(entries_of(tournament), public_id=key)
        with refusals_as_messages(request):
            check_self_in(entry, secret, by=access.user)
            messages.success(request, _("%(name)s is checked in.") % {"name": entry})
            return redirect(f"{request.path}?entry={entry.public_id}")
        return redirect(request.path)
    listed = sorted(holding, key=lambda e: (e.player != access.player, name_key(str(e))))
    arrived = (entry for entry in listed if entry.status == Entry.Status.CHECKED_IN)
    return show(
        request,
        access,
        "entries/self_check_in.html",
        tournament=tournament,
        entries=listed,
        welcomed=next((e for e in arrived if e.public_id == request.GET.get("entry")), None),
    )
