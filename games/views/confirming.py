"""Confirming a result and disputing one, by the desk or by a player who is known."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.forms.table import ObjectionForm
from games.services import disputes, results
from games.services.authors import author
from games.views.games import find_game
from salad_league.clubs.access import Access
from salad_league.clubs.views.base import club_page, show
from salad_league.core.forms import bind, posted_number, refusals_as_messages, refusals_into


@require_POST
@club_page()
def confirm(request: HttpRequest, access: Access, game: str) -> HttpResponse:
    found = find_game(access, game)
    edit = author(access, found)
    with refusals_as_messages(request):
        results.confirm_result(found, edit, revision=posted_number(request, "revision"))
        messages.success(request, _("Confirmed: %(game)s.") % {"game": found})
    back = request.POST.get("next", "")
    is_path = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
    return redirect(back if is_path else found)


@club_page()
def dispute(request: HttpRequest, access: Access, game: str) -> HttpResponse:
    found, form = find_game(access, game), bind(ObjectionForm, request)
    edit = author(access, found)
    if form.is_valid():
        with refusals_into(form):
            disputes.object_to(found, form.cleaned_data["note"], edit)
            messages.success(request, _("The desk has your message."))
            return redirect(found)
    return show(request, access, "games/dispute.html", game=found, form=form)
