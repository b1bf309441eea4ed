"""Checking people in and out."""

from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from salad_league.clubs.models import Role
from salad_league.core.forms import bind, refusals_as_messages, refusals_into
from tournaments.forms.who import WhoForm
from tournaments.models import Entry
from tournaments.queries.entries import entries_of
from tournaments.services import entries
from tournaments.views.base import Visit, tournament_page

# A button's name says what to do, and its value to whom.
FOR_ENTRY: dict[str, Callable[..., Entry]] = {
    "check_in": entries.check_in,
    "let_in": partial(entries.check_in, over_capacity=True),
    "undo": entries.undo_check_in,
    "withdraw": entries.withdraw,
    "paid": partial(entries.set_paid, paid=True),
    "unpaid": partial(entries.set_paid, paid=False),
}
FOR_PLAYER = {"arrive": True, "enter": False}


@require_POST
@tournament_page(Role.DOOR)
def change_entry(visit: Visit) -> HttpResponse:
    tournament = visit.tournament
    with refusals_as_messages(visit.request):
        for button, value in visit.request.POST.dict().items():
            public_id = str(value).replace("\0", "")
            if button in FOR_ENTRY:
                entry = get_object_or_404(entries_of(tournament), public_id=public_id)
                FOR_ENTRY[button](entry, by=visit.by)
            elif button in FOR_PLAYER:
                player = get_object_or_404(visit.access.club.players, public_id=public_id)
                _say(visit, entries.admit(tournament, player, here=FOR_PLAYER[button], by=visit.by))
    return visit.go("desk")


@tournament_page(Role.DOOR)
def add_by_name(visit: Visit) -> HttpResponse:
    request = visit.request
    if request.method != "POST":
        return visit.go("desk")
    form, here = bind(WhoForm, request, club=visit.access.club), request.POST.get("here") == "yes"
    if form.is_valid() and form.chosen:
        with refusals_into(form):
            nickname = form.cleaned_data["nickname"]
            entry = entries.admit(
                visit.tournament, form.chosen, nickname=nickname, here=here, by=visit.by
            )
            _say(visit, entry)
            return redirect(f"{visit.go('desk')['Location']}#door-name")
    return visit.show("tournaments/who.html", form=form, at_desk=True, here=here)


def _say(visit: Visit, entry: Entry) -> None:
    if entry.status == Entry.Status.WAITING:
        message = _("Every place is taken, so %(name)s is on the waiting list.")
        messages.warning(visit.request, message % {"name": entry})
    elif entry.status == Entry.Status.CHECKED_IN:
        messages.success(visit.request, _("%(name)s is checked in.") % {"name": entry})
    else:
        messages.success(visit.request, _("%(name)s is registered.") % {"name": entry})
