"""Changes the tables of a published round."""

from django.contrib import messages
from django.http import HttpResponse
from django.utils.translation import gettext_lazy as _

from games.scoring.services.log import Edit
from salad_league.accounts.views import sent_once
from salad_league.clubs.models import Role
from salad_league.clubs.queries import by_name
from salad_league.core.web.forms import refusals_into
from tournaments.common.queries.rounds import byes_of, seated_tables, unseated_in
from tournaments.common.views import Visit, tournament_page
from tournaments.room.queries import unmet_wishes
from tournaments.rounds.forms import JoinForm, LeaveForm, ReplaceForm
from tournaments.rounds.queries.progress import progress_of
from tournaments.rounds.services import table_changes

FORMS = {"join": JoinForm, "replace": ReplaceForm, "leave": LeaveForm}
DONE = {
    "join": _("%(name)s is at table %(number)d. The deck there has changed: see its sheet."),
    "replace": _("%(name)s has the seat of %(gone)s, who misses this round."),
    "leave": _("%(gone)s is off table %(number)d. The deck there has changed: see its sheet."),
}
DONE_WITH_NO_DECK = DONE | {
    "join": _("%(name)s is at table %(number)d."),
    "leave": _("%(gone)s is off table %(number)d."),
}


@sent_once
@tournament_page(Role.ORGANISER)
def change_tables(visit: Visit, number: int) -> HttpResponse:
    request, club, round_ = visit.request, visit.access.club, visit.round(number)
    if not round_.is_announced:
        return visit.go("desk")
    tables, action = seated_tables(round_), request.POST.get("do", "")
    forms = {
        name: form(club, tables, prefix=name, data=request.POST if name == action else None)
        for name, form in FORMS.items()
    }
    if (form := forms.get(action)) and form.is_valid():
        data = form.cleaned_data
        edit = Edit(by=visit.by, reason=data.get("reason", ""))
        table, seated = data.get("seat") or (data["table"], None)
        with refusals_into(form):
            if seated and action == "leave":
                table_changes.leave_table(round_, table, seated, edit)
            else:
                ranked = None if data["stand_in"] is None else not data["stand_in"]
                table_changes.seat_at_table(
                    round_, table, data["player"], edit, instead_of=seated, ranked=ranked
                )
            facts = {"number": table, "name": data.get("player"), "gone": seated}
            done = DONE_WITH_NO_DECK if visit.tournament.other_game_id else DONE
            messages.success(request, done[action] % facts)
            return visit.go("desk")
    return visit.show(
        "rounds/table_changes.html",
        round=round_,
        forms=forms,
        action=action,
        tables=tables,
        progress=progress_of(table for table, _scores in tables),
        byes=byes_of(round_),
        unmet=unmet_wishes(round_),
        players=by_name(club.players.filter(anonymised_at=None)),
        unseated=unseated_in(round_),
    )
