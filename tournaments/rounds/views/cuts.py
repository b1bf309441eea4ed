"""Shows the top cut: who is through, any tie to settle, and then the tables."""

from urllib.parse import urlencode

from django.http import HttpResponse
from django.shortcuts import redirect

from salad_league.accounts.views import sent_once
from salad_league.clubs.models import Role
from salad_league.core.web.forms import refusals_into
from tournaments.common.queries.entries import entries_of
from tournaments.common.queries.rounds import rounds_of
from tournaments.common.views import Visit, tournament_page
from tournaments.rounds.forms import CardsForm, CutForm, describe_mix
from tournaments.rounds.queries.cuts import card_cuts, cut_mix, next_cut
from tournaments.rounds.services import cuts
from tournaments.rounds.services.card_cuts import clear_card_cuts, cut_the_cards
from tournaments.seating.sizes import MIN_TABLE_SIZE


@sent_once
@tournament_page(Role.ORGANISER)
def make_cut(visit: Visit) -> HttpResponse:
    request, tournament = visit.request, visit.tournament
    form = CutForm(tournament, request.POST or request.GET)
    if not form.is_valid():
        return visit.show("rounds/cut.html", form=form)
    size, advance = form.cleaned_data.get("size"), form.cleaned_data["advance"]
    cut, entries = next_cut(tournament, size or 0), entries_of(tournament).in_bulk()
    tied = [entries[pk].player for pk in next(iter(cut.ties), ())]
    action = request.POST.get("do")
    cards = CardsForm(tied, data=request.POST if action == "record" else None)
    tables, coming = "", rounds_of(tournament, drafts=False).count() + 1
    with refusals_into(form):
        if action == "seat":
            cuts.request_cut(tournament, size=size, advance=advance, by=visit.by)
            return visit.go("desk")
        again = f"{request.path}?{urlencode({'size': size or '', 'advance': advance or ''})}"
        if action == "forget":
            clear_card_cuts(tournament, by=visit.by)
            return redirect(again)
        if action == "chance" or cards.is_valid():
            drawn = cards.drawn() if action == "record" else None
            cut_the_cards(tournament, drawn, size=size, by=visit.by)
            return redirect(again)
        if not cut.ties and (players := len(cut.through)) >= MIN_TABLE_SIZE:
            cuts.check_tables(tournament, players, advance)
            tables = describe_mix(cut_mix(tournament, players, final=advance is None), players)
    return visit.show(
        "rounds/cut.html",
        form=form,
        through=[entries[pk] for pk in cut.through],
        absent=[entries[pk] for pk in cut.absent],
        cards=cards if tied else None,
        card_cuts=card_cuts(tournament).filter(entry__in=cut.by_cards, round_number=coming),
        tables=tables,
        short=not cut.ties and len(cut.through) < (size or 0),
    )
