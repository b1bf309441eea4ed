"""Lets players register and cancel. A guest's hold on an entry is kept in their session."""

from django.contrib import messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from salad_league.accounts.models import User
from salad_league.accounts.views import dead_link, sent_once
from salad_league.clubs.models import Player
from salad_league.core.addresses import absolute_url
from salad_league.core.web.forms import bind, refusals_as_messages, refusals_into
from salad_league.core.web.rate_limits import client_address
from tournaments.common.queries.entries import (
    entries_of,
    entry_of,
    find_entry,
    registration_state,
    shows_names,
    takes_registrations,
)
from tournaments.common.queries.rounds import whereabouts_of
from tournaments.common.views import Visit, results_page, tournament_page
from tournaments.entries.services import registration
from tournaments.models import Entry, GuestContact
from tournaments.notifications.forms import GuestForm
from tournaments.players.services.claims import keep_guest_entry
from tournaments.questions.forms import ASKED, AnswersForm
from tournaments.standings.queries import standings_of

HELD = "held_entries"
MAX_HELD = 50


def own_entries(visit: Visit) -> QuerySet[Entry]:
    own = Q(digest__in=visit.request.session.get(HELD, []))
    if player := visit.access.player:
        own |= Q(player=player)
    return entries_of(visit.tournament).filter(own).exclude(status=Entry.Status.WITHDRAWN)


def registration_context(visit: Visit) -> dict[str, object]:
    return {
        "registration_state": registration_state(visit.tournament),
        "guest_form": GuestForm(visit.access.club),
        "answers": AnswersForm(visit.tournament),
        "guest_entries": _guest_entries(visit),
    }


def _guest_entries(visit: Visit) -> list[Entry]:
    """Lists what this browser entered as a guest, and its account may want in place of a new entry.

    Entries for other nights count until the account has a player, who would be a duplicate.
    """
    held, access = visit.request.session.get(HELD, []), visit.access
    if not (held and access.user) or access.link:
        return []
    found = Entry.objects.filter(
        tournament__club=access.club, digest__in=held, player__user=None, player__anonymised_at=None
    ).exclude(status=Entry.Status.WITHDRAWN)
    if access.player:
        found = found.filter(tournament=visit.tournament)
    entries = found.select_related("player", "tournament").order_by("pk")
    this_night_last = sorted(entries, key=lambda entry: entry.tournament == visit.tournament)
    return list({entry.player: entry for entry in this_night_last}.values())


@tournament_page()
def register(visit: Visit) -> HttpResponse:
    request = visit.request
    if request.method != "POST":
        return visit.go("tournament")
    known = visit.access.link.player if visit.access.link else visit.by
    if known and "name" not in request.POST:
        return _register_self(visit, known)
    return _register_guest(visit)


def _register_self(visit: Visit, known: Player | User) -> HttpResponse:
    request, tournament, offered = visit.request, visit.tournament, _guest_entries(visit)
    answer = request.POST.get("mine", "")
    mine = next((entry for entry in offered if entry.public_id == answer), None)
    own = entry_of(tournament, visit.access.player)
    if not mine and own and own.status != Entry.Status.WITHDRAWN:
        return visit.go("tournament")  # which shows the entry
    if offered and not mine and answer != "none":
        return visit.show("entries/guest_entry_offer.html", guest_entries=offered)
    is_new = not mine or mine.tournament != tournament
    answers = AnswersForm(tournament, data=request.POST if ASKED in request.POST else None)
    if is_new and answers.fields and not answers.is_valid() and takes_registrations(tournament):
        return visit.show("questions/register.html", answers=answers, mine=answer)
    with refusals_as_messages(request):
        if mine and isinstance(known, User):
            if keep_guest_entry(mine, known, request.session[HELD]):
                messages.success(request, _("That entry belongs to your account."))
            else:
                message = _("The entry stands. An organiser will tie %(name)s to your account.")
                messages.success(request, message % {"name": mine})
        if is_new:
            registration.register(tournament, known, answers.given())
    return visit.go("tournament")


def _register_guest(visit: Visit) -> HttpResponse:
    request, tournament, secret = visit.request, visit.tournament, _secret_for(visit.request)
    if secret and registration.standing_guest_entry(tournament, secret):
        return visit.go("guest-entry", secret)
    form = bind(GuestForm, request, club=visit.access.club)
    sees_names = shows_names(tournament, visit.access) or own_entries(visit).exists()
    answers = bind(AnswersForm, request, night=tournament)
    if form.is_valid() and form.chosen and answers.is_valid():
        entry = entry_of(tournament, form.chosen) if isinstance(form.chosen, Player) else None
        if sees_names and entry and entry.status != Entry.Status.WITHDRAWN:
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
                secret=secret,
                answers=answers.given(),
                sees_names=sees_names,
                **form.details(),
            )
            return visit.go("guest-entry", secret)
    namesakes = [(player, None) for player in form.namesakes]
    return visit.show("entries/who.html", form=form, namesakes=namesakes, answers=answers)


def _secret_for(request: HttpRequest) -> str:
    """Derives the link's secret from the form, whose CSRF token is new on each load of the page.

    The same form sent twice then leads to the same link, which is stored only as a digest.
    """
    if "csrfmiddlewaretoken" not in request.POST:
        return ""
    sent = request.path + request.POST.urlencode()
    return salted_hmac("guest-entry", sent, algorithm="sha256").hexdigest()[:32]


@results_page(is_personal=lambda _visit: True)
def guest_entry(visit: Visit, secret: str) -> HttpResponse:
    if (entry := find_entry(visit.tournament, secret)) is None:
        return dead_link(visit.request)
    held = visit.request.session.get(HELD, [])
    if entry.digest not in held:
        visit.request.session[HELD] = [entry.digest, *held][:MAX_HELD]
    link, [whereabouts] = absolute_url(visit.request.path), whereabouts_of([entry])
    given = GuestContact.objects.filter(entry=entry).exclude(email="").first()
    rows = standings_of(visit.tournament)
    return visit.show(
        "entries/guest_entry.html",
        link=link,
        given=given,
        row=next((row for row in rows if row.player == entry.player), None),
        ranked=len(rows),
        **whereabouts._asdict(),
    )


@require_POST
@sent_once
@tournament_page()
def cancel(visit: Visit, entry: str) -> HttpResponse:
    found = get_object_or_404(own_entries(visit), public_id=entry)
    with refusals_as_messages(visit.request):
        registration.cancel(found, by=visit.by)
        messages.success(visit.request, _("%(name)s is no longer entered.") % {"name": found})
    return visit.go("tournament")
