"""Shows the hall's tables and members' wishes, on one page."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from salad_league.accounts.views import sent_once
from salad_league.clubs.models import Role
from salad_league.clubs.queries import by_name
from salad_league.core.web.forms import refusals_into
from tournaments.common.views import Visit, tournament_page
from tournaments.room import services
from tournaments.room.forms import ApartForm, FixedTableForm, RoomTableForm
from tournaments.room.queries import Room, wishes_of


@tournament_page(Role.ORGANISER)
def edit_room(visit: Visit) -> HttpResponse:
    request, club, tournament = visit.request, visit.access.club, visit.tournament
    action, players = request.POST.get("do", ""), by_name(club.players.filter(anonymised_at=None))
    forms = {
        name: form(players, prefix=name, data=request.POST if name == action else None)
        for name, form in (("fixed", FixedTableForm), ("apart", ApartForm))
    } | {"table": RoomTableForm(prefix="table", data=request.POST if action == "table" else None)}
    if (form := forms.get(action)) and form.is_valid():
        data = form.cleaned_data
        with refusals_into(form):
            if action == "fixed":
                services.fix_table(data["player"], data["table_number"], by=visit.by)
            elif action == "apart":
                services.keep_apart(data["player"], data["apart_from"], by=visit.by)
            else:
                in_use = not data["out_of_use"]
                services.set_table(
                    tournament, data["number"], by=visit.by, name=data["name"], in_use=in_use
                )
            messages.success(request, _("Saved. It counts from the next time seats are drawn."))
            return visit.go("room")
    return visit.show(
        "room/room.html",
        forms=forms,
        wishes=wishes_of(club),
        closed_to=Room(tournament).closed_to(wishes_of(club)),
        room_tables=tournament.room_tables.all(),
    )


@require_POST
@sent_once
@tournament_page(Role.ORGANISER)
def remove_wish(visit: Visit, wish: str) -> HttpResponse:
    services.remove_wish(
        get_object_or_404(wishes_of(visit.access.club), public_id=wish), by=visit.by
    )
    return visit.go("room")
