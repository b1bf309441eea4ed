from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.views.profile import profile_of
from games.views.ratings import LONG_LIST
from salad_league.clubs.access import Access
from salad_league.clubs.forms import NewPlayerForm, PlayerForm
from salad_league.clubs.models import Role
from salad_league.clubs.queries import by_name
from salad_league.clubs.services import links, players
from salad_league.clubs.views.base import club_page, show
from salad_league.core.forms import bind, refusals_into
from salad_league.core.paging import page_of


@club_page(Role.MEMBER)
def player_list(request: HttpRequest, access: Access) -> HttpResponse:
    if request.method == "POST":
        access.require(Role.DOOR)
    form = bind(NewPlayerForm, request, club=access.club)
    if form.is_valid():
        with refusals_into(form):
            player = players.add_player(access.club, by=access.user, **form.cleaned_data)
            messages.success(request, _("Added %(name)s.") % {"name": player})
            return redirect("players", access.club.slug)
    page = page_of(request, by_name(access.club.players.select_related("rating")), size=LONG_LIST)
    return show(request, access, "games/players.html", form=form, page=page)


@club_page()
def player_detail(request: HttpRequest, access: Access, player: str) -> HttpResponse:
    found = get_object_or_404(access.club.players, public_id=player)
    return show(request, access, "games/player.html", player=found, **profile_of(request, found))


@require_POST
@club_page(Role.ORGANISER)
def revoke_links(request: HttpRequest, access: Access, player: str) -> HttpResponse:
    found = get_object_or_404(access.club.players, public_id=player)
    links.revoke_links(found, by=access.user)
    messages.success(request, _("The private links of %(name)s no longer work.") % {"name": found})
    return redirect(found)


@club_page(Role.ORGANISER)
def edit_player(request: HttpRequest, access: Access, player: str) -> HttpResponse:
    found = get_object_or_404(access.club.players, public_id=player)
    form = bind(PlayerForm, request, initial={"name": found.name, "nickname": found.nickname})
    if form.is_valid():
        with refusals_into(form):
            return redirect(players.update_player(found, by=access.user, **form.cleaned_data))
    return show(request, access, "games/edit_player.html", form=form, player=found)
