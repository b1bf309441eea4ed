"""An organiser's pages for duplicates, and an owner's for a leaver."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from salad_league.clubs.access import Access
from salad_league.clubs.models import Role
from salad_league.clubs.queries import merged_into
from salad_league.clubs.views.base import club_page, show
from salad_league.core.forms import bind, refusals_as_messages, refusals_into
from salad_league.core.paging import page_of
from tournaments.exchange.anonymising import anonymise_player
from tournaments.exchange.duplicates import merges_of, suggest_duplicates
from tournaments.exchange.merge_checks import preview_merge
from tournaments.exchange.merging import merge_players, undo_merge
from tournaments.forms.people import AnonymiseForm, PairForm


@club_page(Role.ORGANISER)
def duplicates(request: HttpRequest, access: Access) -> HttpResponse:
    page = page_of(request, suggest_duplicates(access.club))
    return show(request, access, "people/duplicates.html", page=page)


@club_page(Role.ORGANISER)
def merge(request: HttpRequest, access: Access) -> HttpResponse:
    """The pair is in the address, so the preview is a page that can be reloaded."""
    asked, posted = request.GET, request.method == "POST"
    if posted and (kept := merged_into(access.club, asked.get("duplicate", ""))):
        messages.info(
            request, _("That duplicate is already merged into %(name)s.") % {"name": kept}
        )
        return redirect("merges", access.club.slug)
    chosen = "keep" in asked and "duplicate" in asked
    form = PairForm(access.club, data=asked if chosen else None, initial=asked.dict())
    if not form.is_valid():
        return show(request, access, "people/choose_pair.html", form=form)
    if posted:
        with refusals_as_messages(request):
            done = merge_players(**form.cleaned_data, by=access.user)
            messages.success(request, _("Merged %(merge)s.") % {"merge": done})
            return redirect("merges", access.club.slug)
        return redirect(request.get_full_path())
    return show(request, access, "people/merge.html", preview=preview_merge(**form.cleaned_data))


@club_page(Role.ORGANISER)
def merges(request: HttpRequest, access: Access) -> HttpResponse:
    return show(
        request, access, "people/merges.html", page=page_of(request, merges_of(access.club))
    )


@require_POST
@club_page(Role.ORGANISER)
def undo(request: HttpRequest, access: Access, merge: str) -> HttpResponse:
    found = get_object_or_404(access.club.merges, public_id=merge)
    with refusals_as_messages(request):
        back = undo_merge(found, by=access.user)
        messages.success(request, _("%(name)s is a separate player again.") % {"name": back})
    return redirect("merges", access.club.slug)


@club_page(Role.OWNER)
def anonymise(request: HttpRequest, access: Access, player: str) -> HttpResponse:
    found = get_object_or_404(access.club.players, public_id=player)
    form, is_own = bind(AnonymiseForm, request), found.user == access.user
    if form.is_valid():
        with refusals_into(form):
            anonymise_player(found, by=access.user)
            messages.success(request, _("They are now shown as %(name)s.") % {"name": found})
            return redirect("home" if is_own else found)
    return show(request, access, "people/anonymise.html", form=form, player=found)
