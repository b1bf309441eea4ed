"""Finds who is calling a route inside a club, and checks that they may."""

from collections.abc import Collection
from typing import Any, ClassVar

from django.http import Http404
from django.utils import timezone
from rest_framework.response import Response

from salad_league.accounts.api.base import Endpoint
from salad_league.accounts.idempotency import Answer
from salad_league.clubs.access import Access, LoginNeeded, admit
from salad_league.clubs.api.authentication import link_of
from salad_league.clubs.models import Club, Player, Role
from salad_league.clubs.queries import merged_into, players_by_id
from salad_league.core.api.errors import NotFound, find
from salad_league.core.api.operations import ANY_TOKEN, ANYONE, SIGNED_IN, Operation


class ClubEndpoint(Endpoint):
    """Serves an address within a club, and admits only those who can see that club."""

    audiences: ClassVar[Collection[str]] = (ANYONE, ANY_TOKEN, SIGNED_IN, *Role.values)
    access: Access

    @property
    def club(self) -> Club:
        return self.access.club

    def admit(self, needs: str) -> None:
        super().admit(needs)
        link = link_of(self.request)
        try:
            self.access = admit(self.kwargs["slug"], self.visitor, link=link)
        except Http404:
            raise NotFound(Club._meta.verbose_name) from None
        except LoginNeeded:
            if link:  # of another club, so it is told no more than any outsider
                raise NotFound(Club._meta.verbose_name) from None
            raise
        if needs in Role.values:
            self.access.require(Role(needs))

    def answer(self, operation: Operation, body: dict[str, Any]) -> Answer:
        with timezone.override(self.club.zone):
            return super().answer(operation, body)

    def handle_exception(self, exc: Exception) -> Response:
        # A page says to sign in; a program needs to hear about tokens.
        return super().handle_exception(self.no_account() if isinstance(exc, LoginNeeded) else exc)

    def player_by_id(self, public_id: str) -> Player:
        """Finds the player named in a body or a filter, where an unknown id is bad input."""
        return players_by_id(self.club, [public_id])[0]


class PlayerEndpoint(ClubEndpoint):
    def locate(self) -> None:
        # A merged duplicate's id still reads, and never writes to the player who was kept.
        named, reads = self.kwargs["player"], self.request.method in ("GET", "HEAD")
        kept = merged_into(self.club, named) if reads else None
        self.player = kept or find(self.club.players.all(), public_id=named)
