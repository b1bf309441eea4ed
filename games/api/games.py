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
from games.services.games import start_game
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
        mode: str = Game.Mode.RECORDED,  # the only one on offer
        **choice: Any,
    ) -> Game:
        """Start a game outside any tournament."""
        players = players_by_id(self.club, [seat["player"] for seat in seats], field="seats")
        chosen = take_rules(self.club, choice)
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
        """List the events of a game."""
        return self.game.events.select_related("actor", "player")
