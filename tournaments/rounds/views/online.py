"""Takes a round's tables online, and back to paper."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _

from games.models import Game
from games.online.queries.seats import cannot_sit
from salad_league.clubs.models import Role
from salad_league.core.web.forms import bind, posted_number, refusals_as_messages, refusals_into
from tournaments.common.queries.rounds import seated_tables
from tournaments.common.views import Visit, tournament_page
from tournaments.rounds.forms import OnlineRoundForm, TurnClockForm
from tournaments.rounds.services import online


@tournament_page(Role.ORGANISER)
def play_online(visit: Visit, number: int) -> HttpResponse:
    request, round_ = visit.request, visit.round(number)
    if visit.tournament.other_game_id:
        raise Http404
    if (back := posted_number(request, "on_paper")) is not None:
        with refusals_as_messages(request):
            online.play_on_paper(round_, back, by=visit.by)
        return visit.go("round-online", str(number))
    tables = seated_tables(round_)
    on_paper = [(t, scores) for t, scores in tables if not (t.game and t.game.is_online)]
    offered = [table for table, _scores in on_paper if not (table.game and table.game.is_settled)]
    games = {table: table.game for table, _scores in tables if table.game and table.game.is_online}
    live = [table for table, game in games.items() if game.is_live_online]
    for_clock = "turn-table" in request.POST
    clock_form = TurnClockForm(live, data=request.POST if for_clock else None)
    if clock_form.is_valid():
        with refusals_into(clock_form):
            table, clock = (clock_form.cleaned_data[name] for name in ("table", "clock"))
            online.set_turn_clock(round_, table, clock, by=visit.by)
            messages.success(request, _("The time for a turn has been changed."))
            return visit.go("round-online", str(number))
    form = OnlineRoundForm(offered, initial={"draw": round_.draw})
    if not for_clock:
        form = bind(OnlineRoundForm, request, tables=offered, initial=form.initial)
    if form.is_valid():
        with refusals_into(form):
            online.play_online(round_, by=visit.by, **form.cleaned_data)
            messages.success(request, _("The cards are dealt. Players sit down from My games."))
            return visit.go("desk")
        visit.tournament.refresh_from_db()
    return visit.show(
        "rounds/online.html",
        round=visit.round(number),
        form=form if offered else None,
        unable=cannot_sit([s.player for _t, scores in on_paper for s in scores if s.player]),
        online=live,
        clock_form=clock_form,
        void=[table for table, game in games.items() if game.status == Game.Status.VOID],
    )
