"""How every page of an online game finds who is asking, and which seat is theirs."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from games.models import Game, OnlineGame
from games.queries.online import online_games
from games.queries.online_sealing import seat_held
from games.queries.online_seats import keys_held
from salad_league.accounts.queries import user_of
from salad_league.clubs.access import Access
from salad_league.clubs.views.base import View, visitor_access

SECRETS = "online_seats"  # in the session: pairs of a guest's game and its secret, the latest last
MOST_SECRETS = 100


@dataclass(frozen=True)
class Visit:
    request: HttpRequest
    table: OnlineGame
    seat: int | None  # None for someone who only watches
    access: Access | None  # None in a game with no club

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
        return {"game": self.game, "table": self.table, "seat": self.seat, "sees_club": sees_club}


def online_page(*, seated: bool = False) -> Callable[[View], View]:
    """A guest's game is open to whoever has its address, a club's to whoever sees the club."""

    def decorate(view: View) -> View:
        @never_cache
        @wraps(view)
        def guarded(request: HttpRequest, game: str, **arguments: Any) -> HttpResponse:
            table = online_games().filter(game__public_id=game).first()
            found = table.game if table else _paper_game(game)
            access = visitor_access(request, found.club) if found.club else None
            secret = dict(held_secrets(request)).get(game)
            link = access.link if access else None
            keys = keys_held(user_of(request), link, [secret] if secret else [])
            player = access.player if access else None
            seat = seat_held(table, keys, player) if table else None
            if seat is None and access and not access.sees_club:
                if access.user or request.method != "GET":
                    raise Http404
                return redirect_to_login(request.get_full_path())
            if seat is None and seated:
                refusal = {"exception": _("Only a player in this game may do this.")}
                return render(request, "403.html", refusal, status=403)
            if table is None:
                return redirect(found)
            return view(Visit(request, table, seat, access), **arguments)

        return guarded

    return decorate


def held_secrets(request: HttpRequest) -> list[tuple[str, str]]:
    return [(game, secret) for game, secret in request.session.get(SECRETS, [])]


def visitor_keys(request: HttpRequest) -> list[str]:
    """What opens this visitor's seats without a club's private link."""
    return keys_held(user_of(request), secrets=[secret for _game, secret in held_secrets(request)])


def hold_secret(request: HttpRequest, game: Game, secret: str) -> None:
    if secret:
        others = [pair for pair in held_secrets(request) if pair[0] != game.public_id]
        request.session[SECRETS] = [*others, (game.public_id, secret)][-MOST_SECRETS:]


def _paper_game(public_id: str) -> Game:
    """It may have been online a moment ago. A score pad's page would give away its code."""
    return get_object_or_404(Game.objects.filter(club__isnull=False), public_id=public_id)
