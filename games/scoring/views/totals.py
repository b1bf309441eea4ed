"""Serves the table's page for an other game, which takes its totals and has no hands to keep."""

from dataclasses import replace

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.common.queries import scores_of, seat_of, standing_result
from games.models import Game
from games.scoring.forms.phone import ObjectionForm, TableTotalsForm
from games.scoring.queries import sheets
from games.scoring.queries.totals import table_sum
from games.scoring.services import disputes, results
from games.scoring.services.log import Edit
from games.scoring.services.phone import Outcome, send_totals
from salad_league.clubs.models import Player
from salad_league.core.ids import digest
from salad_league.core.web.forms import posted_number, refusals_as_messages, refusals_into


def totals_page(
    request: HttpRequest, game: Game, player: Player | None, back: str | None
) -> HttpResponse:
    """Shows the page on which a table sends its totals, or objects to them.

    `player` is the visitor, if they are known to sit there. `back` leads to their club.
    """
    if request.GET.get("seen") == str(game.version):
        return HttpResponse(status=204)
    edit = Edit(by=None, at_table=True, player=player, device=_device(request))
    pressed = request.POST.get("press")
    form = TableTotalsForm(game, data=request.POST if pressed == "send" else None)
    objection = ObjectionForm(request.POST if pressed == "object" else None)
    if form.is_valid():
        with refusals_into(form):
            sent = replace(edit, version=form.cleaned_data["version"])
            if send_totals(game, form.totals(), sent) == Outcome.STORED:
                messages.success(request, _("The result is sent in."))
            else:
                messages.warning(request, _("Another result came first. The desk will see both."))
            return redirect(game.table_path)
    if objection.is_valid():
        with refusals_into(objection):
            disputes.object_to(game, objection.cleaned_data["note"], edit)
            messages.success(request, _("The desk has your message."))
            return redirect(game.table_path)
    if (seat := posted_number(request, "seat")) is not None:
        with refusals_as_messages(request):
            revision = posted_number(request, "revision")
            results.confirm_from_seat(game, edit, seat=seat, revision=revision)
        return redirect(game.table_path)
    game.refresh_from_db()  # a refused change was rolled back
    if form.is_bound:  # the page shows the game as it is now
        form.data = {**request.POST.dict(), "version": game.version}
    is_disputed = sheets.open_disputes(game).exists()
    context = {
        "game": game,
        "form": form,
        "objection": objection,
        "scores": scores_of(game),
        "result": standing_result(game),
        "total": table_sum(game, len(form.cells)),
        "is_disputed": is_disputed,
        "confirmers": [] if is_disputed else _confirmers(game, edit),
        "back": back,
    }
    return render(request, "scoring/phone/totals.html", context)


def _device(request: HttpRequest) -> str:
    """Tells one phone from another by its CSRF secret, so that nobody confirms their own result."""
    get_token(request)
    return digest(request.META["CSRF_COOKIE"])


def _confirmers(game: Game, edit: Edit) -> list[tuple[int, str]]:
    """Lists the seats as whose player this visitor may confirm the result that is waiting."""
    if not sheets.tablemate_may_confirm(game, edit.player, edit.device):
        return []
    sent = sheets.submission_of(game)
    sender, own = seat_of(game, sent.player if sent else None), seat_of(game, edit.player)
    seats = enumerate(game.seats.select_related("player"))
    return [(at, str(seat)) for at, seat in seats if at != sender and own in (None, at)]
