"""Shows a club's groups, and the page on which a night or a season puts them to use."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from salad_league.accounts.views import sent_once
from salad_league.clubs.access import Access
from salad_league.clubs.models import Group, Role
from salad_league.clubs.queries import by_name, players_by_id
from salad_league.clubs.views.base import club_page, show
from salad_league.core.web.forms import bind, refusals_as_messages, refusals_into
from tournaments.common.views import Visit, tournament_page
from tournaments.groups import queries, services
from tournaments.groups.forms import GroupForm, LeagueForm
from tournaments.lifecycle.services import update_tournament
from tournaments.models import Season, Tournament
from tournaments.seasons.services.seasons import update_season
from tournaments.seasons.views.base import SeasonVisit, season_page


@sent_once
@club_page(Role.ORGANISER)
def group_list(request: HttpRequest, access: Access) -> HttpResponse:
    form = bind(GroupForm, request)
    if form.is_valid():
        with refusals_into(form):
            name = form.cleaned_data["name"]
            return redirect(services.create_group(access.club, name, by=access.user))
    groups = queries.club_groups(access.club)
    return show(request, access, "groups/list.html", form=form, groups=groups)


@sent_once
@club_page(Role.ORGANISER)
def group_page(request: HttpRequest, access: Access, group: str) -> HttpResponse:
    found = get_object_or_404(access.club.groups, public_id=group)
    if "do" in request.POST:
        with refusals_as_messages(request):
            return _press(request, access, found)
        return redirect(found)
    form = bind(GroupForm, request, initial={"name": found.name})
    if form.is_valid():
        with refusals_into(form):
            return redirect(services.rename_group(found, form.cleaned_data["name"], by=access.user))
        found.refresh_from_db()  # the page's heading shows what is stored
    others = access.club.players.filter(anonymised_at=None).exclude(in_groups__group=found)
    return show(
        request,
        access,
        "groups/group.html",
        group=found,
        form=form,
        members=queries.members_of(found),
        others=by_name(others),
    )


def _press(request: HttpRequest, access: Access, group: Group) -> HttpResponse:
    if request.POST["do"] == "delete":
        services.delete_group(group, by=access.user)
        messages.success(request, _("Deleted %(name)s.") % {"name": group})
        return redirect("groups", access.club.slug)
    if not (ticked := players_by_id(access.club, request.POST.getlist("player"))):
        messages.warning(request, _("Tick at least one name first."))
    elif request.POST["do"] == "add":
        services.add_players(group, ticked, by=access.user)
    elif request.POST["do"] == "remove":
        services.remove_players(group, ticked, by=access.user)
    return redirect(group)


@tournament_page(Role.ORGANISER)
def night_settings(visit: Visit) -> HttpResponse:
    night = visit.tournament
    return _settings(visit, night, update_tournament, "groups/night.html", is_over=night.is_over)


@season_page(Role.ORGANISER)
def season_settings(visit: SeasonVisit) -> HttpResponse:
    season = visit.season
    return _settings(visit, season, update_season, "groups/season.html", is_over=season.is_closed)


def _settings(
    visit: Visit | SeasonVisit,
    subject: Tournament | Season,
    update: Callable[..., object],
    template: str,
    *,
    is_over: bool,
) -> HttpResponse:
    request = visit.request
    if "thaw" in request.POST:
        with refusals_as_messages(request):
            services.thaw_groups(subject, by=visit.by)
        return redirect(request.path)
    form = bind(LeagueForm, request, subject=subject)
    if form.is_valid():
        with refusals_into(form):
            update(subject, by=visit.by, **form.settings())
            messages.success(request, _("The settings are saved."))
            return redirect(request.path)
        subject.refresh_from_db()
    today = subject.club.groups.values("public_id")
    return visit.show(
        template,
        form=form,
        subject=subject,
        is_over=is_over,
        is_frozen=subject.frozen_groups.filter(group_public_id__in=today).exists(),
        doubles=queries.doubles_in(subject, subject.club.players.filter(anonymised_at=None)),
    )
