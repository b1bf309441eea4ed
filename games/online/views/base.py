"""Finds who is asking for a page of an online game, and which seat is theirs."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from games.models import Game, OnlineGame, TakenBackGame
from games.online.queries.seats import keys_held, opens_by_link
from games.online.queries.state import online_games
from games.online.queries.visibility import is_sealed, seat_held
from games.online.services.seats import hold_seat
from salad_league.accounts.queries import user_of
from salad_league.clubs.access import Access
from salad_league.clubs.views.base import View, visitor_access
from salad_league.core.db.rows import get_or_none
from salad_league.core.ids import new_secret

SECRETS = "online_seats"  # in the session: pairs of a guest's game and its secret, the latest last
MAX_SECRETS = 100
BROWSER = "online_browser"  # in the session: a random name for it


@dataclass(frozen=True)
class Visit:
    request: HttpRequest
    table: OnlineGame
    seat: int | None  # None for someone who only watches
    access: Access | None  # None in a game with no club
    elsewhere: int | None = None  # the seat that their link opens, while another browser has it

    @property
    def game(self) -> Game:
        return self.table.game

    def show(self, template: str, status: int = 200, **context: object) -> HttpResponse:
        return render(self.request, template, {**self.context, **context}, status=status)

    @property
    def has_own_page(self) -> bool:
        access = self.access
        return bool(access and access.sees_club and (access.user or access.player))

    @property
    def context(self) -> dict[str, object]:
        sees_club = bool(self.access and self.access.sees_club)
        seats = {"seat": self.seat, "is_elsewhere": self.elsewhere is not None}
        return {"game": self.game, "table": self.table, "sees_club": sees_club, **seats}


def online_page(*, seated: bool = False) -> Callable[[View], View]:
    """Opens a guest's game to whoever has its address, and a club's to whoever sees the club."""

    def decorate(view: View) -> View:
        @never_cache
        @wraps(view)
        def guarded(request: HttpRequest, game: str, **arguments: Any) -> HttpResponse:
            table = get_or_none(online_games(), game__public_id=game)
            if table is None and (gone := TakenBackGame.objects.filter(game_key=game).first()):
                return _taken_back(request, gone)
            found = table.game if table else _paper_game(game)
            access = visitor_access(request, found.club) if found.club else None
            secret = dict(held_secrets(request)).get(game)
            link = access.link if access else None
            keys = keys_held(user_of(request), link, [secret] if secret else [])
            player = access.player if access else None
            seat = seat_held(table, keys, player) if table else None
            elsewhere = None
            if table and seat is not None and not _has_cards(request, table, seat):
                seat, elsewhere = None, seat
            if seat is None and access and not access.sees_club:
                if access.user or request.method != "GET":
                    raise Http404
                return redirect_to_login(request.get_full_path())
            if seat is None and seated:
                refusal = {"exception": _("Only a player in this game may do this.")}
                return render(request, "403.html", refusal, status=403)
            if table is None:
                return redirect(found)
            return view(Visit(request, table, seat, access, elsewhere), **arguments)

        return guarded

    return decorate


def held_secrets(request: HttpRequest) -> list[tuple[str, str]]:
    return [(game, secret) for game, secret in request.session.get(SECRETS, [])]


def browser_of(request: HttpRequest) -> str:
    """Returns what tells this browser from others with the same link, once it has sat down."""
    return str(request.session.get(BROWSER, ""))


def visitor_keys(request: HttpRequest) -> list[str]:
    """Lists what opens this visitor's seats without a club's private link."""
    return keys_held(user_of(request), secrets=[secret for _game, secret in held_secrets(request)])


def hold_secret(request: HttpRequest, game: Game, secret: str) -> None:
    if secret:
        others = [pair for pair in held_secrets(request) if pair[0] != game.public_id]
        request.session[SECRETS] = [*others, (game.public_id, secret)][-MAX_SECRETS:]


def _has_cards(request: HttpRequest, table: OnlineGame, seat: int) -> bool:
    if not (table.game.club_id and is_sealed(table) and opens_by_link(table, seat)):
        return True
    return hold_seat(table, seat, request.session.setdefault(BROWSER, new_secret()))


def _taken_back(request: HttpRequest, gone: TakenBackGame) -> HttpResponse:
    """Says that the game was taken back. It is still a 404, on which the script loads the page."""
    sees_club = visitor_access(request, gone.club).sees_club
    night = sees_club and reverse("tournament", args=[gone.club.slug, gone.tournament_key])
    return render(request, "online/taken_back.html", {"night": night}, status=404)


def _paper_game(public_id: str) -> Game:
    """Finds a game that may have just gone offline. A score pad's page would give away its code."""
    return get_object_or_404(Game.objects.filter(club__isnull=False), public_id=public_id)
