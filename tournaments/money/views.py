"""Shows a night's money settings, cash box and slip, and a season's dues and statement."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from salad_league.accounts.models import User
from salad_league.accounts.views import sent_once
from salad_league.clubs.models import Player, Role
from salad_league.clubs.queries import by_name, players_by_id
from salad_league.core.web.downloads import sheet_response
from salad_league.core.web.forms import bind, refusals_as_messages, refusals_into
from tournaments.common.views import Visit, tournament_page
from tournaments.models import Season, Tournament
from tournaments.money import queries, services
from tournaments.money.forms import FreeEntryForm, PayerForm, TermsForm
from tournaments.seasons.views.base import SeasonVisit, season_page

TICKS = {"paid": True, "unpaid": False}  # by the name of the button


@tournament_page(Role.ORGANISER)
def edit_terms(visit: Visit) -> HttpResponse:
    form = bind(TermsForm, visit.request, night=visit.tournament, is_owner=visit.access.is_owner)
    if form.is_valid():
        with refusals_into(form):
            services.set_terms(visit.tournament, by=visit.by, **form.cleaned_data)
            messages.success(visit.request, _("The settings are saved."))
            return visit.go("cash-box")
    return visit.show("money/settings.html", form=form, has_rows=visit.tournament.ledger.exists())


@sent_once
@tournament_page(Role.ORGANISER)
def cash_box(visit: Visit) -> HttpResponse:
    form = bind(FreeEntryForm, visit.request)
    if _added(visit.request, form, visit.tournament, visit.by):
        return visit.go("cash-box")
    return visit.show("money/cash_box.html", form=form, **_box_context(visit.tournament))


@tournament_page(Role.ORGANISER)
def slip(visit: Visit) -> HttpResponse:
    return visit.show("money/slip.html", **_box_context(visit.tournament))


@require_POST
@sent_once
@tournament_page(Role.ORGANISER)
def pay_prizes(visit: Visit) -> HttpResponse:
    posted, player = visit.request.POST, None
    with refusals_as_messages(visit.request):
        if "player" in posted:
            player = _posted_player(visit, "player")
        services.pay_prizes(
            visit.tournament, by=visit.by, player=player, seen=posted.get("seen", "")
        )
    return visit.go("cash-box")


@require_POST
@tournament_page(Role.ORGANISER)
def tick_fee(visit: Visit) -> HttpResponse:
    with refusals_as_messages(visit.request):
        for button in TICKS.keys() & visit.request.POST.keys():
            player = _posted_player(visit, button)
            entry = get_object_or_404(visit.tournament.entries, player=player)
            services.set_paid(entry, TICKS[button], by=visit.by)
    return visit.go("cash-box")


@season_page(Role.ORGANISER)
def dues(visit: SeasonVisit) -> HttpResponse:
    if visit.request.method == "POST":
        with refusals_as_messages(visit.request):
            for button in TICKS.keys() & visit.request.POST.keys():
                player = _posted_player(visit, button)
                services.set_dues_paid(visit.season, player, TICKS[button], by=visit.by)
        return visit.go("season-dues")
    listed = queries.dues_of(visit.season)
    present = visit.access.club.players.filter(anonymised_at=None)
    others = by_name(present.exclude(pk__in=[each.player.pk for each in listed]))
    return visit.show(
        "money/dues.html",
        owing=[each for each in listed if not each.paid],
        paid=[each for each in listed if each.paid],
        form=PayerForm(others) if others else None,
    )


@sent_once
@season_page(Role.ORGANISER)
def statement(visit: SeasonVisit) -> HttpResponse:
    form = bind(FreeEntryForm, visit.request)
    if _added(visit.request, form, visit.season, visit.by):
        return visit.go("season-statement")
    found = queries.statement_of(visit.season)
    return visit.show("money/statement.html", form=form, statement=found)


@season_page(Role.ORGANISER)
def download_statement(visit: SeasonVisit, format: str) -> HttpResponse:
    sheet = queries.statement_sheet(visit.season)
    return sheet_response(sheet, f"{visit.season} {sheet.title}", format)


def _box_context(night: Tournament) -> dict[str, object]:
    box = queries.cash_box(night)
    held = queries.fees_held(box)
    return {
        "box": box,
        "owed": queries.fees_owed(night),
        "held": [fee for fee in held if fee.amount],
        "only_ticked": [fee for fee in held if night.fee and not fee.amount],
    }


def _added(
    request: HttpRequest, form: FreeEntryForm, account: Tournament | Season, by: User | None
) -> bool:
    if form.is_valid():
        with refusals_into(form):
            services.add_free_entry(account, by=by, **form.entry())
            messages.success(request, _("It is in the ledger."))
            return True
    return False


def _posted_player(visit: Visit | SeasonVisit, button: str) -> Player:
    public_id = visit.request.POST.get(button, "").replace("\0", "")
    return players_by_id(visit.access.club, [public_id])[0]
