"""Shows a season's lists, a night's call-round, and the page that a letter's link opens."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from salad_league.accounts.queries import user_of
from salad_league.accounts.views import dead_link
from salad_league.clubs.access import LoginNeeded
from salad_league.clubs.models import Role
from salad_league.clubs.queries import by_name, players_by_id
from salad_league.core.web.forms import bind, refusals_as_messages, refusals_into
from tournaments.common.views import Visit, tournament_page
from tournaments.notifications.answer_links import read_secret
from tournaments.regulars import queries
from tournaments.regulars.forms import CallForm
from tournaments.regulars.services import answers, lists
from tournaments.seasons.views.base import SeasonVisit, season_page


@season_page(Role.ORGANISER)
def season_lists(visit: SeasonVisit) -> HttpResponse:
    request, season, club = visit.request, visit.season, visit.access.club
    if request.method == "POST":
        with refusals_as_messages(request):
            _change_lists(visit)
        return visit.go("season-regulars")
    others = club.players.filter(anonymised_at=None).exclude(
        pk__in=season.regulars.values("player")
    )
    return visit.show(
        "regulars/lists.html",
        regulars=by_name(row.player for row in queries.listed(season, spares=False)),
        spares=by_name(row.player for row in queries.listed(season, spares=True)),
        others=by_name(others),
    )


def _change_lists(visit: SeasonVisit) -> None:
    posted, season = visit.request.POST, visit.season
    if not (ticked := players_by_id(visit.access.club, posted.getlist("player"))):
        messages.warning(visit.request, _("Tick at least one name first."))
    elif posted.get("do") in ("regulars", "spares"):
        lists.add(season, ticked, as_spares=posted["do"] == "spares", by=visit.by)
    elif posted.get("do") in ("not_regulars", "not_spares"):
        lists.remove(season, ticked, from_spares=posted["do"] == "not_spares", by=visit.by)


@never_cache
@tournament_page(Role.ORGANISER)
def call_round(visit: Visit) -> HttpResponse:
    night = visit.tournament
    attendance = queries.attendance_of(night)
    form = bind(
        CallForm, visit.request, initial={"wanted": attendance.wanted or attendance.suggested}
    )
    if not settings.MAIL_CONFIGURED:
        del form.fields["mail"]
    if form.is_valid():
        with refusals_into(form):
            wanted, mail = form.cleaned_data["wanted"], form.cleaned_data.get("mail", False)
            answers.call_spares(night, wanted, mail=mail, by=visit.by)
            return visit.go("call-round")
    return visit.show("regulars/call_round.html", form=form, attendance=attendance)


@require_POST
@tournament_page(Role.ORGANISER)
def answer_at_desk(visit: Visit) -> HttpResponse:
    posted = visit.request.POST
    key = posted.get("yes") or posted.get("no", "")
    with refusals_as_messages(visit.request):
        [player] = players_by_id(visit.access.club, [key])
        answers.answer(visit.tournament, player, "yes" in posted, at_desk=True, by=visit.by)
    return visit.go("call-round")


@require_POST
@tournament_page()
def answer_own(visit: Visit) -> HttpResponse:
    if not (visit.access.user or visit.access.link):
        raise LoginNeeded
    if player := visit.access.player:
        with refusals_as_messages(visit.request):
            answers.answer(visit.tournament, player, "yes" in visit.request.POST, by=visit.by)
    return redirect("my-games", visit.access.club.slug)


@never_cache
def answer_by_link(request: HttpRequest, secret: str) -> HttpResponse:
    """Acts only on a post, since mail scanners open links."""
    if not (found := read_secret(secret)) or not (availability := queries.availability_of(*found)):
        return dead_link(request)
    if request.method == "POST":
        with refusals_as_messages(request):
            answers.answer(*found, "yes" in request.POST, by=user_of(request))
        return redirect(request.path)
    with timezone.override(availability.night.club.zone):
        return render(request, "regulars/answer.html", {"availability": availability})
