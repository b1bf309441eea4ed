"""Moving a seat to another browser, and handing on the seat of a guest who has gone."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.queries.online_seats import may_hand_on
from games.services import online_holding
from games.views.online_base import Visit, browser_of, online_page
from salad_league.accounts.views import sent_once, shown_once
from salad_league.core.addresses import absolute_url
from salad_league.core.forms import posted_number, refusals_as_messages


@require_POST
@online_page()
def move_here(visit: Visit) -> HttpResponse:
    if visit.elsewhere is not None:
        with refusals_as_messages(visit.request):
            online_holding.move_seat(visit.game, visit.elsewhere, browser_of(visit.request))
    return redirect(visit.game.online_path)


@sent_once
@online_page(seated=True)
def hand_on(visit: Visit) -> HttpResponse:
    request, game, own = visit.request, visit.game, visit.seat or 0
    with refusals_as_messages(request):
        if (seat := posted_number(request, "bot")) is not None:
            online_holding.hand_to_bot(game, seat, by=own)
            messages.success(request, _("A bot plays that seat from here on."))
            return redirect(game.online_path)
        if (seat := posted_number(request, "link")) is not None:
            secret = online_holding.hand_to_link(game, seat, by=own)
            link = absolute_url(reverse("online-seat", args=[game.public_id, secret]))
            page = visit.show("online/hand_on.html", link=link, name=game.seats.all()[seat].name)
            return shown_once(page, secret)
    return visit.show("online/hand_on.html", seats=may_hand_on(visit.table, own))
