"""Serves calendar feeds, and the page that hands out their addresses."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from salad_league.accounts.views import sent_once, shown_once
from salad_league.clubs.access import Access, LoginNeeded
from salad_league.clubs.mail.queries import calendar_access, calendar_link_of
from salad_league.clubs.mail.services import calendar_links
from salad_league.clubs.views.base import club_page, show
from salad_league.core.addresses import absolute_url
from tournaments.calendars import queries
from tournaments.common.views import Visit, tournament_page


@never_cache
@sent_once
@club_page()
def choose(request: HttpRequest, access: Access) -> HttpResponse:
    club, feeds = access.club, []
    if club.is_public:
        feeds.append(
            (_("All the club's nights"), absolute_url(reverse("calendar-club", args=[club.slug])))
        )
    if is_new := request.method == "POST":
        issued = calendar_links.issue(access)
        feeds = feeds or [(_("All the club's nights"), issued.club_url)]
        feeds.insert(0, (_("The nights you have entered"), issued.player_url))
    page = show(
        request,
        access,
        "calendars/calendars.html",
        feeds=[(title, url, f"webcal:{url.partition(':')[2]}") for title, url in feeds],
        is_new=is_new,
        held=calendar_link_of(access),
    )
    return shown_once(page, is_new)


@require_POST
@club_page()
def revoke(request: HttpRequest, access: Access) -> HttpResponse:
    if not (access.user or access.link):
        raise LoginNeeded
    if held := calendar_link_of(access):
        calendar_links.revoke(held, by=access.user)
        messages.success(request, _("Your private calendar address no longer works."))
    return redirect("calendars", access.club.slug)


@club_page()
def club_feed(request: HttpRequest, access: Access) -> HttpResponse:
    return _calendar(queries.club_calendar(access.club), access.club.slug)


@tournament_page()
def one_night(visit: Visit) -> HttpResponse:
    name = f"{visit.access.club.slug}-{visit.tournament.public_id}"
    return _calendar(queries.tournament_calendar(visit.tournament), name)


def members_feed(request: HttpRequest, secret: str) -> HttpResponse:
    club = _holder(secret).club
    return _calendar(queries.club_calendar(club), club.slug)


def own_feed(request: HttpRequest, secret: str) -> HttpResponse:
    access = _holder(secret)
    return _calendar(queries.player_calendar(access.club, access.player), access.club.slug)


def _holder(secret: str) -> Access:
    if (access := calendar_access(secret)) is None:
        raise Http404
    return access


def _calendar(text: bytes, name: str) -> HttpResponse:
    headers = {
        "Content-Disposition": f'inline; filename="{name}.ics"',
        "Cache-Control": "private, no-cache",
    }
    return HttpResponse(text, content_type="text/calendar; charset=utf-8", headers=headers)
