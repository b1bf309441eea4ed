from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from salad_league.accounts.views import sent_once, shown_once, signed_in
from salad_league.clubs import queries
from salad_league.clubs.access import Access
from salad_league.clubs.forms import InvitationForm, RoleForm
from salad_league.clubs.models import Role
from salad_league.clubs.services import members
from salad_league.clubs.views.base import club_page, show
from salad_league.core.web.forms import bind, refusals_as_messages, refusals_into


@never_cache
@sent_once
@club_page(Role.ORGANISER)
def people(request: HttpRequest, access: Access) -> HttpResponse:
    form = bind(InvitationForm, request, access=access, initial=request.GET.dict())
    link = ""
    if form.is_valid():
        with refusals_into(form):
            _made, link = members.invite(access.club, by=signed_in(request), **form.cleaned_data)
    page = show(
        request,
        access,
        "clubs/people.html",
        form=form,
        link=link,
        roles=Role.choices,
        members=queries.members(access.club),
        invitations=queries.open_invitations(access.club),
    )
    return shown_once(page, link)


@require_POST
@club_page(Role.OWNER)
def set_role(request: HttpRequest, access: Access, member: str) -> HttpResponse:
    membership = get_object_or_404(access.club.memberships, public_id=member)
    form = bind(RoleForm, request)
    if not form.is_valid():
        messages.error(request, _("Choose a role from the list."))
        return redirect("people", access.club.slug)
    with refusals_as_messages(request):
        members.change_role(membership, form.cleaned_data["role"], by=access.user)
        messages.success(request, _("Saved: %(member)s.") % {"member": membership})
    stepped_down = membership.user == access.user and not Role(membership.role).covers("organiser")
    return redirect("club" if stepped_down else "people", access.club.slug)


@require_POST
@club_page(Role.OWNER)
def remove(request: HttpRequest, access: Access, member: str) -> HttpResponse:
    membership = get_object_or_404(access.club.memberships, public_id=member)
    with refusals_as_messages(request):
        members.remove_member(membership, by=access.user)
        messages.success(request, _("%(name)s is no longer a member.") % {"name": membership.user})
        if membership.user == access.user:
            return redirect("home")
    return redirect("people", access.club.slug)


@require_POST
@club_page(Role.ORGANISER)
def revoke(request: HttpRequest, access: Access, invitation: str) -> HttpResponse:
    found = get_object_or_404(access.club.invitations, public_id=invitation)
    with refusals_as_messages(request):
        members.revoke_invitation(found, by=signed_in(request))
        messages.success(request, _("That invitation no longer works."))
    return redirect("people", access.club.slug)
