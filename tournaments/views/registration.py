"""Players register and cancel. A guest's hold on an entry is kept in their session."""

from django.contrib import messages
from django.db.models import Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from salad_league.accounts.views import dead_link
from salad_league.clubs.models import Player
from salad_league.core.addresses import absolute_url
from salad_league.core.forms import bind, refusals_as_messages, refusals_into
from salad_league.core.limits import client_address
from tournaments.forms.mail import GuestForm
from tournaments.models import Entry, GuestContact
from tournaments.queries.entries import (
    entries_of,
    entry_of,
    find_entry,
    registration_state,
)
from tournaments.queries.whereabouts import whereabouts_of
from tournaments.services import registration
from tournaments.views.base import Visit, results_page, tournament_page

HELD = "held_entries"
MOST_HELD = 50


def own_entries(visit: Visit) -> QuerySet[Entry]:
    own = Q(digest__in=visit.request.session.get(HELD, []))
    if player := visit.access.player:
        own |= Q(player=player)
    return entries_of(visit.tournament).filter(own).exclude(status=Entry.Status.WITHDRAWN)


def registration_context(visit: Visit) -> dict[str, object]:
    return {
        "registration_state": registration_state(visit.tournament),
        "guest_form": GuestForm(visit.access.club),
    }


@tournament_page()
def register(visit: Visit) -> HttpResponse:
    request, tournament = visit.request, visit.tournament
    if request.method != "POST":
        return visit.go("tournament")
    known = visit.access.link.player if visit.access.link else visit.by
    if known and "name" not in request.POST:
        with refusals_as_messages(request):
            registration.register(tournament, known)
        return visit.go("tournament")
    form = bind(GuestForm, request, club=visit.access.club)
    if form.is_valid() and form.chosen:
        entry = entry_of(tournament, form.chosen) if isinstance(form.chosen, Player) else None
        if entry and entry.status != Entry.Status.WITHDRAWN:
            message = _(
                "%(name)s is on the list already. To cancel, use your link or ask the desk."
            )
            messages.warning(request, message % {"name": entry})
            return visit.go("tournament")
        with refusals_into(form):
            _entry, secret = registration.register_guest(
                tournament,
                form.chosen,
                address=client_address(request),
                **form.details(),
            )
            return visit.go("guest-entry", secret)
    return visit.show("tournaments/who.html", form=form)


@results_page(is_personal=lambda _visit: True)
def guest_entry(visit: Visit, secret: str) -> HttpResponse:
    if (entry := find_entry(visit.tournament, secret)) is None:
        return dead_link(visit.request)
    held = visit.request.session.get(HELD, [])
    if entry.digest not in held:
        visit.request.session[HELD] = [entry.digest, *held][:MOST_HELD]
    link, [whereabouts] = absolute_url(visit.request.path), whereabouts_of([entry])
    given = GuestContact.objects.filter(entry=entry).exclude(email="").first()
    return visit.show(
        "tournaments/guest_entry.html", link=link, given=given, **whereabouts._asdict()
    )


@require_POST
@tournament_page()
def cancel(visit: Visit, entry: str) -> HttpResponse:
    found = get_object_or_404(own_entries(visit), public_id=entry)
    with refusals_as_messages(visit.request):
        registration.cancel(found, by=visit.by)
        messages.success(visit.request, _("%(name)s is no longer entered.") % {"name": found})
    return visit.go("tournament")
