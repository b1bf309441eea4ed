"""Shows the pages that tie an account to a player, merge duplicates and remove a leaver."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from salad_league.accounts.queries import user_of
from salad_league.accounts.views import dead_link, sent_once, signed_in
from salad_league.clubs.access import Access, LoginNeeded
from salad_league.clubs.models import Role
from salad_league.clubs.queries import find_invitation, merged_into
from salad_league.clubs.views.base import club_page, show
from salad_league.core.web.forms import bind, refusals_as_messages, refusals_into
from salad_league.core.web.paging import page_of
from tournaments.players.forms import ClaimForm, PairForm
from tournaments.players.queries import merges_of, preview_merge, suggest_duplicates
from tournaments.players.services import claims
from tournaments.players.services.merging import merge_players, undo_merge
from tournaments.players.services.roster import delete_player


@never_cache
def invitation(request: HttpRequest, secret: str) -> HttpResponse:
    found, user = find_invitation(secret), user_of(request)
    if found is None:
        return dead_link(request)
    if request.method == "POST" and user:
        with refusals_as_messages(request):
            claims.accept_invitation(found, user)
            messages.success(request, _("Welcome to %(club)s.") % {"club": found.club})
            return redirect(found.club)
    context: dict[str, object] = {"invitation": found}
    if user and found.player and not found.player.user_id:
        context["own"] = claims.own_player_in(found.club, user)
        context["obstacle"] = claims.grant_obstacle(found.player, user)
    return render(request, "clubs/invitation.html", context)


@club_page()
def new_claim(request: HttpRequest, access: Access) -> HttpResponse:
    if access.user is None:
        raise LoginNeeded
    form = bind(ClaimForm, request, access=access, initial=request.GET.dict())
    if form.is_valid():
        with refusals_into(form):
            claims.ask_for_player(user=access.user, **form.cleaned_data)
            messages.success(request, _("Your claim is with the organisers."))
            return redirect("claim-new", access.club.slug)
    made = claims.claims_of(access.club).filter(user=access.user)
    own = claims.own_player_in(access.club, access.user)
    return show(request, access, "players/claim.html", form=form, claims=made, own=own)


@require_POST
@sent_once
@club_page()
def withdraw_own_claim(request: HttpRequest, access: Access, claim: str) -> HttpResponse:
    if access.user is None:
        raise LoginNeeded
    found = get_object_or_404(access.club.claims, public_id=claim, user=access.user)
    with refusals_as_messages(request):
        claims.withdraw_claim(found, by=access.user)
        messages.success(request, _("Your claim is withdrawn."))
    return redirect("claim-new", access.club.slug)


@club_page(Role.ORGANISER)
def claim_list(request: HttpRequest, access: Access) -> HttpResponse:
    page = page_of(
        request, access.club.claims.waiting().select_related("player", "user").order_by("pk")
    )
    own = {p.user_id: p for p in access.club.players.filter(user__in=[c.user_id for c in page])}
    rows = [(claim, own.get(claim.user_id)) for claim in page]
    return show(request, access, "players/claims.html", page=page, rows=rows)


@require_POST
@sent_once
@club_page(Role.ORGANISER)
def approve_player_claim(request: HttpRequest, access: Access, claim: str) -> HttpResponse:
    found = get_object_or_404(access.club.claims, public_id=claim)
    with refusals_as_messages(request):
        claims.approve_claim(found, by=access.user)
        messages.success(request, _("Approved: %(claim)s.") % {"claim": found})
    return redirect("claims", access.club.slug)


@require_POST
@sent_once
@club_page(Role.ORGANISER)
def decline_player_claim(request: HttpRequest, access: Access, claim: str) -> HttpResponse:
    found = get_object_or_404(access.club.claims, public_id=claim)
    with refusals_as_messages(request):
        claims.decline_claim(found, by=access.user)
        messages.success(request, _("Declined: %(claim)s.") % {"claim": found})
    return redirect("claims", access.club.slug)


@require_POST
@club_page(Role.ORGANISER)
def play_as(request: HttpRequest, access: Access, player: str) -> HttpResponse:
    """Gives an organiser a player at once, since they could approve their own claim anyway."""
    found = get_object_or_404(access.club.players, public_id=player)
    with refusals_as_messages(request):
        claims.grant_player(found, signed_in(request), by=access.user)
        messages.success(request, _("You play as %(name)s.") % {"name": found})
    return redirect(found)


@require_POST
@sent_once
@club_page(Role.ORGANISER)
def untie_player(request: HttpRequest, access: Access, player: str) -> HttpResponse:
    found = get_object_or_404(access.club.players, public_id=player)
    role = access.club.memberships.filter(user=found.user_id).exclude(user=access.user).first()
    with refusals_as_messages(request):
        parted = claims.untie_account(found, by=access.user)
        messages.success(request, _("%(name)s has no account.") % {"name": found})
        if parted:
            messages.info(request, _("The account plays as %(name)s again.") % {"name": parted})
        if role:
            message = _("%(name)s keeps their role. To end it, go to Members and roles.")
            messages.warning(request, message % {"name": role.user.name})
    return redirect(found)


@require_POST
@sent_once
@club_page(Role.ORGANISER)
def remove_player(request: HttpRequest, access: Access, player: str) -> HttpResponse:
    found = get_object_or_404(access.club.players, public_id=player)
    with refusals_as_messages(request):
        delete_player(found, by=access.user)
        messages.success(request, _("Deleted %(name)s.") % {"name": found})
        return redirect("players", access.club.slug)
    return redirect("player", access.club.slug, player)


@club_page(Role.ORGANISER)
def duplicates(request: HttpRequest, access: Access) -> HttpResponse:
    page = page_of(request, suggest_duplicates(access.club))
    return show(request, access, "players/duplicates.html", page=page)


@club_page(Role.ORGANISER)
def merge(request: HttpRequest, access: Access) -> HttpResponse:
    """Previews and makes a merge. The pair is in the address, so the preview can be reloaded."""
    asked, posted = request.GET, request.method == "POST"
    if posted and (kept := merged_into(access.club, asked.get("duplicate", ""))):
        messages.info(
            request, _("That duplicate is already merged into %(name)s.") % {"name": kept}
        )
        return redirect("merges", access.club.slug)
    chosen = "keep" in asked and "duplicate" in asked
    form = PairForm(access.club, data=asked if chosen else None, initial=asked.dict())
    if not form.is_valid():
        return show(request, access, "players/choose_pair.html", form=form)
    if posted:
        with refusals_as_messages(request):
            done = merge_players(**form.cleaned_data, by=access.user)
            messages.success(request, _("Merged %(merge)s.") % {"merge": done})
            return redirect("merges", access.club.slug)
        return redirect(request.get_full_path())
    return show(request, access, "players/merge.html", preview=preview_merge(**form.cleaned_data))


@club_page(Role.ORGANISER)
def merge_list(request: HttpRequest, access: Access) -> HttpResponse:
    return show(
        request, access, "players/merges.html", page=page_of(request, merges_of(access.club))
    )


@require_POST
@club_page(Role.ORGANISER)
def merge_undo(request: HttpRequest, access: Access, merge: str) -> HttpResponse:
    found = get_object_or_404(access.club.merges, public_id=merge)
    with refusals_as_messages(request):
        back = undo_merge(found, by=access.user)
        messages.success(request, _("%(name)s is a separate player again.") % {"name": back})
    return redirect("merges", access.club.slug)
