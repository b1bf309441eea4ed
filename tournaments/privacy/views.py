"""Shows the pages of an account that reach into every club where it plays."""

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from salad_league.accounts.views import signed_in
from salad_league.clubs.access import Access
from salad_league.clubs.models import Role
from salad_league.clubs.views.base import club_page, show
from salad_league.core.web.forms import bind, refusals_into
from tournaments.privacy.forms import AnonymiseForm, DeleteAccountForm
from tournaments.privacy.queries import own_data
from tournaments.privacy.services.account_deletion import delete_account, deletion_obstacle
from tournaments.privacy.services.anonymising import anonymise_player


@never_cache
@require_safe
@login_required
def download(request: HttpRequest) -> HttpResponse:
    return JsonResponse(
        own_data(signed_in(request)),
        json_dumps_params={"indent": 2, "ensure_ascii": False},
        headers={"Content-Disposition": 'attachment; filename="my-salad-league-data.json"'},
    )


@never_cache
@login_required
def delete(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = bind(DeleteAccountForm, request, user=user)
    if form.is_valid():
        with refusals_into(form):
            delete_account(user, anonymise=form.cleaned_data.get("games") == "anonymise")
            auth.logout(request)
            messages.success(request, _("Your account is deleted."))
            return redirect("home")
    context = {
        "form": form,
        "obstacle": deletion_obstacle(user),
        "players": user.players.select_related("club").order_by("pk"),
    }
    return render(request, "privacy/delete_account.html", context)


@club_page(Role.OWNER)
def anonymise(request: HttpRequest, access: Access, player: str) -> HttpResponse:
    found = get_object_or_404(access.club.players, public_id=player)
    form, is_own = bind(AnonymiseForm, request), found.user == access.user
    if form.is_valid():
        with refusals_into(form):
            anonymise_player(found, by=access.user)
            messages.success(request, _("They are now shown as %(name)s.") % {"name": found})
            return redirect("home" if is_own else found)
    return show(request, access, "privacy/anonymise.html", form=form, player=found)
