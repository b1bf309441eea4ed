"""Shows a club's news, the form for a post, and each post's list of those to phone."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from salad_league.accounts.views import sent_once
from salad_league.clubs.access import Access
from salad_league.clubs.models import Role
from salad_league.clubs.queries import players_by_id
from salad_league.clubs.views.base import club_page, show
from salad_league.core.web.forms import bind, refusals_as_messages, refusals_into
from salad_league.core.web.paging import page_of
from tournaments.news import queries, services
from tournaments.news.forms import PostForm


@club_page()
def news_list(request: HttpRequest, access: Access) -> HttpResponse:
    page = page_of(request, queries.posts_of(access.club), size=10)
    return show(request, access, "news/list.html", page=page)


@sent_once
@club_page(Role.ORGANISER)
def new_post(request: HttpRequest, access: Access) -> HttpResponse:
    form = bind(PostForm, request, club=access.club)
    if form.is_valid():
        with refusals_into(form):
            post = services.publish(access.club, by=access.user, **form.details())
            return redirect("news-to-phone", access.club.slug, post.public_id)
    return show(request, access, "news/new.html", form=form)


@never_cache
@club_page(Role.ORGANISER)
def phone_list(request: HttpRequest, access: Access, post: str) -> HttpResponse:
    found = get_object_or_404(access.club.posts, public_id=post)
    if request.method == "POST":
        key = request.POST.get("phoned") or request.POST.get("not_phoned", "")
        with refusals_as_messages(request):
            [player] = players_by_id(access.club, [key])
            services.set_phoned(found, player, "phoned" in request.POST, by=access.user)
        return redirect(request.path)
    people = queries.to_phone(found)
    return show(
        request,
        access,
        "news/to_phone.html",
        post=found,
        waiting=[each.reader for each in people if each.reader.phone and not each.phoned],
        no_number=[each.reader for each in people if not (each.reader.phone or each.phoned)],
        phoned=[each.reader for each in people if each.phoned],
    )


@require_POST
@sent_once
@club_page(Role.ORGANISER)
def take_down(request: HttpRequest, access: Access, post: str) -> HttpResponse:
    with refusals_as_messages(request):
        services.take_down(get_object_or_404(access.club.posts, public_id=post), by=access.user)
        messages.success(request, _("The post is taken down."))
    return redirect("news", access.club.slug)
