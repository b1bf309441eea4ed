from django.contrib import auth, messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from salad_league.accounts.queries import find_setup_link
from salad_league.accounts.services import use_setup_link
from salad_league.accounts.views import dead_link
from salad_league.clubs.models import Club
from salad_league.clubs.services.clubs import create_club
from salad_league.core.web.forms import bind, refusals_into
from salad_league.core.web.languages import current_language
from tournaments.setup import demo
from tournaments.setup.forms import SetupForm


@never_cache
def first_start(request: HttpRequest, secret: str) -> HttpResponse:
    if (link := find_setup_link(secret)) is None:
        return dead_link(request)
    has_clubs = Club.objects.exists()  # restored, or made by a command
    form = bind(SetupForm, request, has_clubs=has_clubs)
    if form.is_valid():
        data = form.cleaned_data
        with refusals_into(form), transaction.atomic():
            user = use_setup_link(
                link, email=data["email"], name=data["name"], password=data["password"]
            )
            if data["demo"] and not Club.objects.filter(slug=demo.SLUG).exists():
                demo.add_demo_club(user)
                messages.success(request, _("The demo club is under Home, with your other clubs."))
            settings = {name: data[name] for name in ("is_public", "time_zone")}
            settings["language"] = current_language()
            club = create_club(data["club"], owner=user, **settings) if data["club"] else None
            auth.login(request, user)
            return redirect(club or "home")
    context = {"form": form, "has_clubs": has_clubs, "secret": secret}
    return render(request, "setup/setup.html", context)
