from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from salad_league.accounts.queries import has_operator, user_of
from salad_league.accounts.views import sent_once, signed_in
from salad_league.clubs import queries
from salad_league.clubs.access import Access
from salad_league.clubs.forms import ClubForm, ClubPageForm, ClubSettingsForm
from salad_league.clubs.models import Role
from salad_league.clubs.services import clubs
from salad_league.clubs.views.base import club_page, show
from salad_league.core.api.filters import matching
from salad_league.core.web.forms import bind, refusals_into
from salad_league.core.web.paging import page_of


def find_club(request: HttpRequest) -> HttpResponse:
    user, search = user_of(request), request.GET.get("search", "")[:100]
    found = matching(queries.findable_clubs(user), search, "name_and_town")
    context = {
        "search": search,
        "page": page_of(request, found),
        "may_create": not user or queries.may_create_club(user),
        "is_set_up": has_operator(),
    }
    return render(request, "clubs/find.html", context)


@sent_once
@login_required
def new_club(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    if not queries.may_create_club(user):
        raise PermissionDenied(_("On this site, only its operators start clubs."))
    form = bind(ClubForm, request)
    if form.is_valid():
        with refusals_into(form):
            return redirect(clubs.create_club(owner=user, by=user, **form.cleaned_data))
    return render(request, "clubs/new.html", {"form": form})


@club_page(Role.OWNER)
def club_settings(request: HttpRequest, access: Access) -> HttpResponse:
    form = bind(ClubSettingsForm, request, initial=dict(vars(access.club)))
    if form.is_valid():
        with refusals_into(form):
            clubs.update_club(access.club, by=access.user, **form.cleaned_data)
            messages.success(request, _("The club's settings are saved."))
            return redirect(access.club)
    shut_out = queries.players_shut_out(access.club) if access.club.is_public else []
    return show(request, access, "clubs/settings.html", form=form, shut_out=shut_out)


@club_page(Role.OWNER)
def edit_page(request: HttpRequest, access: Access) -> HttpResponse:
    form = bind(ClubPageForm, request, initial=dict(vars(access.club)))
    if form.is_valid():
        with refusals_into(form):
            return redirect(clubs.update_club(access.club, by=access.user, **form.cleaned_data))
    return show(request, access, "clubs/edit_page.html", form=form)
