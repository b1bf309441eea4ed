"""The top cut: who is through, any tie to settle, and then the tables."""

from urllib.parse import urlencode

from django.http import HttpResponse
from django.shortcuts import redirect

from salad_league.clubs.models import Role
from salad_league.core.forms import refusals_into
from tournaments.forms.cuts import CardsForm, CutForm
from tournaments.queries.cuts import card_cuts, next_cut
from tournaments.queries.entries import entries_of
from tournaments.services import cuts
from tournaments.views.base import Visit, tournament_page


@tournament_page(Role.ORGANISER)
def make_cut(visit: Visit) -> HttpResponse:
    request, tournament = visit.request, visit.tournament
    form = CutForm(tournament, request.POST or request.GET)
    if not form.is_valid():
        return visit.show("tournaments/cut.html", form=form)
    size, advance = form.cleaned_data.get("size"), form.cleaned_data["advance"]
    cut, entries = next_cut(tournament, size or 0), entries_of(tournament).in_bulk()
    tied = [entries[pk].player for pk in next(iter(cut.ties), ())]
    action = request.POST.get("do")
    cards = CardsForm(tied, data=request.POST if action == "record" else None)
    with refusals_into(form):
        if action == "seat":
            cuts.request_cut(tournament, size=size, advance=advance, by=visit.by)
            return visit.go("desk")
        if action == "chance" or cards.is_valid():
            drawn = cards.drawn() if action == "record" else None
            cuts.cut_the_cards(tournament, drawn, size=size, by=visit.by)
            asked = {"size": size or "", "advance": advance or ""}
            return redirect(f"{request.path}?{urlencode(asked)}")
    return visit.show(
        "tournaments/cut.html",
        form=form,
        through=[entries[pk] for pk in cut.through],
        absent=[entries[pk] for pk in cut.absent],
        cards=cards if tied else None,
        card_cuts=card_cuts(tournament),
    )
