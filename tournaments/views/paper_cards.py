"""Players' private links, as cards to cut out."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from salad_league.clubs.access import Access
from salad_league.clubs.models import Club, Role
from salad_league.clubs.queries import by_name
from salad_league.clubs.services.links import issue_links
from salad_league.clubs.views.base import club_page, show
from salad_league.core.addresses import reachable_by_phones
from salad_league.core.forms import bind
from tournaments.forms.paper import CardsForm
from tournaments.models import Entry
from tournaments.queries.paper import players_for_cards


@never_cache
@club_page(Role.ORGANISER)
def cards(request: HttpRequest, access: Access) -> HttpResponse:
    """Only digests of the links are kept, so the answer to the POST is the one copy."""
    form, reachable = bind(CardsForm, request, club=access.club), reachable_by_phones()
    if form.is_valid():
        issued = issue_links(access.club, by_name(form.cleaned_data["player"]), by=access.user)
        return show(request, access, "paper/cards.html", issued=issued, reachable=reachable)
    return show(
        request,
        access,
        "paper/choose_cards.html",
        form=form,
        players=players_for_cards(access.club),
        ticked=set(request.POST.getlist("player"))
        if form.is_bound
        else _asked(request, access.club),
        reachable=reachable,
    )


def _asked(request: HttpRequest, club: Club) -> set[str]:
    """The players whom the address names, singly or by their tournament."""
    entrants = Entry.objects.filter(
        tournament__club=club,
        tournament__public_id=request.GET.get("tournament", "").replace("\0", ""),
        status__in=Entry.HOLDING_A_PLACE,
    )
    return {*request.GET.getlist("player"), *entrants.values_list("player__public_id", flat=True)}
