"""Starts online games, brings people to the table, and moves or hands on their seats."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from games.engine.presets import make_rules
from games.online.forms import ClubGameForm, GuestGameForm
from games.online.queries.seats import games_opened, keys_held, may_hand_on, seat_opened
from games.online.services import guests, seats
from games.online.services.start import start_online_game
from games.online.views.base import (
    SECRETS,
    Visit,
    browser_of,
    hold_secret,
    online_page,
    visitor_keys,
)
from salad_league.accounts.queries import user_of
from salad_league.accounts.views import sent_once, shown_once
from salad_league.clubs.access import Access
from salad_league.clubs.models import Role
from salad_league.clubs.views.base import club_page, show
from salad_league.core.addresses import absolute_url
from salad_league.core.errors import TooFast, Unavailable
from salad_league.core.ids import new_secret
from salad_league.core.web.forms import bind, posted_number, refusals_as_messages, refusals_into
from salad_league.core.web.rate_limits import client_address

GAMES_LISTED = 8


def new_game(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    form = bind(GuestGameForm, request, initial={"name": user.name if user else ""})
    if form.is_valid():
        with refusals_into(form):
            names = ("players", "level", "clock", "name", "invite")
            choices = {name: form.cleaned_data[name] for name in names}
            place = guests.start_guest_game(
                form.chosen_rules(), **choices, user=user, address=client_address(request)
            )
            return _sit(request, place)
    tables = games_opened(visitor_keys(request))[:GAMES_LISTED]
    return render(request, "online/new.html", {"form": form, "tables": tables})


@require_POST
def play_now(request: HttpRequest) -> HttpResponse:
    try:
        place = guests.start_guest_game(
            make_rules(), user=user_of(request), address=client_address(request)
        )
    except (TooFast, Unavailable) as refusal:
        why = {"why": refusal.message}
        return render(request, "online/refused.html", why, status=refusal.status)
    return _sit(request, place)


@sent_once
@club_page(Role.ORGANISER)
def new_club_game(request: HttpRequest, access: Access) -> HttpResponse:
    form = bind(ClubGameForm, request, club=access.club)
    if form.is_valid():
        with refusals_into(form):
            choices = {name: form.cleaned_data[name] for name in ("clock", "rated")}
            rules, by = form.chosen_rules(), access.user
            return redirect(start_online_game(access.club, rules, form.sitters, **choices, by=by))
    return show(request, access, "online/club_new.html", form=form)


@require_POST
@online_page()
def join(visit: Visit) -> HttpResponse:
    request = visit.request
    if visit.seat is None:
        with refusals_as_messages(request):
            name = request.POST.get("name", "")
            return _sit(request, guests.join_game(visit.game, name, user=user_of(request)))
    return redirect(visit.game.online_path)


@require_POST
@online_page(seated=True)
def begin(visit: Visit) -> HttpResponse:
    guests.begin_game(visit.game)
    return redirect(visit.game.online_path)


@require_http_methods(["GET", "HEAD", "POST"])
@online_page()
def take_seat(visit: Visit, secret: str) -> HttpResponse:
    """Seats a link's holder. A guest's own link works on any device, and a host's only once."""
    offered = seats.seat_offered(visit.table, secret)
    own = seat_opened(visit.table, keys_held(None, secrets=[secret]))
    if (seat := own if offered is None else offered) is None:
        if visit.seat is not None and visit.request.method == "POST":
            return redirect(visit.game.online_path)  # a second tap
        why = _("That link no longer opens a seat. Ask the host for a new one.")
        return visit.show("online/refused.html", 404, why=why)
    if visit.seat not in (None, seat):
        message = _("That link is for another player's seat. You have kept your own.")
        messages.info(visit.request, message)
        return redirect(visit.game.online_path)
    if offered is None:
        return _sit(visit.request, guests.Place(visit.game, secret))
    if visit.request.method != "POST":  # or a chat's preview of the link would use it up
        expect_to_join(visit.request)
        return visit.show("online/offer.html", name=visit.game.seats.all()[seat].name)
    with refusals_as_messages(visit.request):
        seats.take_offered_seat(visit.game, secret, own_secret := new_secret())
        hold_secret(visit.request, visit.game, own_secret)
    return redirect(visit.game.online_path)


def expect_to_join(request: HttpRequest) -> None:
    """Begins the session now, so that a seat is kept even if the answer to joining is lost."""
    request.session.setdefault(SECRETS, [])


def _sit(request: HttpRequest, place: guests.Place) -> HttpResponse:
    hold_secret(request, place.game, place.secret)
    return redirect(place.game.online_path)


@require_POST
@online_page()
def move_here(visit: Visit) -> HttpResponse:
    if visit.elsewhere is not None:
        with refusals_as_messages(visit.request):
            seats.move_seat(visit.game, visit.elsewhere, browser_of(visit.request))
    return redirect(visit.game.online_path)


@sent_once
@online_page(seated=True)
def hand_on(visit: Visit) -> HttpResponse:
    request, game, own = visit.request, visit.game, visit.seat or 0
    with refusals_as_messages(request):
        if (seat := posted_number(request, "bot")) is not None:
            seats.hand_to_bot(game, seat, by=own)
            messages.success(request, _("A bot plays that seat from here on."))
            return redirect(game.online_path)
        if (seat := posted_number(request, "link")) is not None:
            secret = seats.hand_to_link(game, seat, by=own)
            link = absolute_url(reverse("online-seat", args=[game.public_id, secret]))
            page = visit.show("online/hand_on.html", link=link, name=game.seats.all()[seat].name)
            return shown_once(page, secret)
    return visit.show("online/hand_on.html", seats=may_hand_on(visit.table, own))
