from collections.abc import Mapping
from datetime import date
from typing import Any

from django.db.models import QuerySet

from games.api.base import GameEndpoint, in_full
from games.api.filters import GameFilters
from games.api.inputs import GameInput
from games.api.rules_input import take_rules
from games.api.serializers import (
    EventSerializer,
    GameDetailSerializer,
    GameSerializer,
    GameSummarySerializer,
)
from games.models import Game, GameEvent
from games.queries.games import club_games
from games.queries.online_sealing import hides_hands
from games.services.games import start_game
from games.services.online import Bot, start_online_game
from salad_league.clubs.api.base import ClubEndpoint
from salad_league.clubs.models import Role
from salad_league.clubs.queries import players_by_id
from salad_league.core.api.operations import ANYONE, listing, operation


class GameList(ClubEndpoint):
    tag = "Games"

    @listing(ANYONE, of=GameSummarySerializer, filters=GameFilters)
    def get(self, **filters: object) -> QuerySet[Game]:
        """List games.

        The latest first.
        """
        return club_games(self.club).filter(**filters)

    @operation(Role.ORGANISER, takes=GameInput, gives=GameSerializer, status=201)
    def post(
        self,
        seats: list[Mapping[str, str]],
        rated: bool,
        played_on: date | None = None,
        mode: str = Game.Mode.RECORDED,
        clock: int | None = None,
        **choice: Any,
    ) -> Game:
        """Start a game outside any tournament.

        An online game is dealt at once, so its players need their accounts or private links first.
        """
        ids = [seat["player"] for seat in seats if "player" in seat]
        players = players_by_id(self.club, ids, field="seats")
        chosen = take_rules(self.club, choice)
        if mode == Game.Mode.ONLINE:
            named = dict(zip(ids, players, strict=True))
            sitters = [Bot(s["bot"]) if "bot" in s else named[s["player"]] for s in seats]
            game = start_online_game(
                self.club, chosen, sitters, clock=clock, rated=rated, by=self.user
            )
            return in_full(game)
        game = start_game(
            self.club, chosen, players, played_on=played_on, rated=rated, by=self.user
        )
        return in_full(game)


class GameDetail(GameEndpoint):
    @operation(ANYONE, gives=GameDetailSerializer)
    def get(self) -> Game:
        """Get a game."""
        return in_full(self.game)


class EventList(GameEndpoint):
    @listing(ANYONE, of=EventSerializer)
    def get(self) -> QuerySet[GameEvent]:
        """List the events of a game.

        While a duplicate round is in play, those about one hand are shown only to its table.
        """
        events = self.game.events.select_related("actor", "player")
        return (
            events.exclude(data__has_key="hand")
            if hides_hands(self.game, self.access, self.program)
            else events
        )
