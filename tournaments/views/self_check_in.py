"""The poster at the door, and the page that its QR code opens."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from salad_league.accounts.views import dead_link
from salad_league.clubs.models import Role
from salad_league.clubs.views.base import show, visitor_access
from salad_league.core.addresses import absolute_url, reachable_by_phones
from salad_league.core.forms import refusals_as_messages
from salad_league.core.text import name_key
from tournaments.models import Entry
from tournaments.queries.entries import entries_of, find_by_door_code
from tournaments.services.self_check_in import allow_self_check_in, check_self_in
from tournaments.views.base import Visit, tournament_page


@tournament_page(Role.DOOR)
def poster(visit: Visit) -> HttpResponse:
    tournament = visit.tournament
    if visit.request.method == "POST":
        with refusals_as_messages(visit.request):
            allow_self_check_in(tournament, "allow" in visit.request.POST, by=visit.by)
        return visit.go("paper-check-in")
    code = tournament.door_code
    link = absolute_url(reverse("self-check-in", args=[code])) if code else ""
    return visit.show("paper/check_in.html", link=link, reachable=reachable_by_phones())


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
        "tournaments/self_check_in.html",
        tournament=tournament,
        entries=listed,
        welcomed=next((e for e in arrived if e.public_id == request.GET.get("entry")), None),
    )
