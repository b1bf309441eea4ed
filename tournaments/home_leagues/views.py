"""Shows a round's dates with the tables still out, and each table's own page."""

from dataclasses import replace

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from games.common.queries import scores_of, seat_of
from games.common.views import find_game
from games.scoring.services.days import set_day
from games.scoring.services.log import author
from games.scoring.services.phone import Outcome, send_totals
from salad_league.accounts.views import sent_once
from salad_league.clubs.access import Access
from salad_league.clubs.mail.services.contacts import change_own_contact
from salad_league.clubs.models import Role
from salad_league.clubs.views.base import club_page, show
from salad_league.core.web.forms import bind, refusals_as_messages, refusals_into
from tournaments.common.views import Visit, tournament_page
from tournaments.home_leagues import queries, services
from tournaments.home_leagues.forms import DatesForm, DayForm, DeadlineForm, ReportForm


@never_cache
@sent_once
@tournament_page(Role.ORGANISER)
def dates(visit: Visit, number: int) -> HttpResponse:
    round_ = visit.round(number)
    initial = {"play_by": round_.play_by, "starts_at": round_.starts_at}
    form = bind(DatesForm, visit.request, initial=initial)
    if form.is_valid():
        with refusals_into(form):
            services.set_dates(round_, by=visit.by, **form.cleaned_data)
            return visit.go("desk")
    out = queries.tables_out(round_)
    can_write = any(reader.addresses and not reader.why for t in out for reader in t.players)
    return visit.show(
        "home_leagues/dates.html", round=round_, form=form, out=out, can_write=can_write
    )


@require_POST
@sent_once
@tournament_page(Role.ORGANISER)
def remind(visit: Visit, number: int) -> HttpResponse:
    with refusals_as_messages(visit.request):
        count = services.remind(visit.round(number), by=visit.by)
        done = ngettext(
            "Today's reminder goes to %(count)d address.",
            "Today's reminder goes to %(count)d addresses.",
            count,
        )
        messages.success(visit.request, done % {"count": count})
    return visit.go("round-dates", str(number))


@sent_once
@tournament_page(Role.ORGANISER)
def extend(visit: Visit, number: int, game: str) -> HttpResponse:
    round_, found = visit.round(number), find_game(visit.access, game)
    form = bind(DeadlineForm, visit.request)
    if form.is_valid():
        with refusals_into(form):
            services.extend(round_, found, form.cleaned_data["play_by"], by=visit.by)
            return visit.go("round-dates", str(number))
    return visit.show("home_leagues/extend.html", round=round_, game=found, form=form)


@never_cache
@sent_once
@club_page()
def table(request: HttpRequest, access: Access, game: str) -> HttpResponse:
    """Shows a table its deadline and how to reach each other, and takes its day and totals."""
    found = find_game(access, game)
    if not (access.user or access.link):  # many have a private link, and no account to sign in to
        context = {"club": access.club, "access": access, "game": found}
        return render(request, "home_leagues/stranger.html", context, status=403)
    edit, pressed = author(access, found), request.POST.get("press")
    if not found.play_by:
        return redirect(found)
    seated = access.player if seat_of(found, access.player) is not None else None
    day = DayForm(request.POST if pressed == "day" else None, initial={"played_on": found.own_day})
    report = ReportForm(found, data=request.POST if pressed == "report" else None)
    if day.is_valid():
        with refusals_into(day):
            set_day(found, day.cleaned_data["played_on"], edit)
            messages.success(request, _("The day is saved."))
            return redirect(request.path)
    if seated and report.is_valid():
        with refusals_into(report):
            sent = {name: report.cleaned_data[name] for name in ("version", "played_on")}
            edit = replace(edit, player=seated, **sent)
            if send_totals(found, report.totals(), edit) == Outcome.STORED:
                messages.success(request, _("The result is sent in."))
            else:
                messages.warning(request, _("Another result came first. The desk will see both."))
            return redirect(request.path)
    if seated and pressed in ("share", "hide"):
        with refusals_as_messages(request):
            change_own_contact(seated, by=access.user, shared_with_table=pressed == "share")
        return redirect(request.path)
    found = find_game(access, game)  # a refused change was rolled back
    if report.is_bound:  # the page shows the game as it is now, so the totals may be sent again
        report.data = {**request.POST.dict(), "version": found.version}
    mates = queries.table_mates(found)
    return show(
        request,
        access,
        "home_leagues/table.html",
        game=found,
        scores=scores_of(found),
        is_late=bool(found.play_by and found.play_by < access.club.today()),
        mates=mates,
        own=next((mate for mate in mates if mate.player == seated), None),
        day=day,
        report=report,
    )
