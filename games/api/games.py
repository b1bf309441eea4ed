from collections.abc import Mapping
from datetime import date
from typing import Any

from django.db.models import QuerySet

from games.api.inputs import GameFilters, GameInput, HandInput, ResultInput, VoidInput
from games.api.rules_input import take_rules
from games.api.serializers import (
    EventSerializer,
    GameDetailSerializer,
    GameSerializer,
    GameSummarySerializer,
    ResultSerializer,
)
from games.engine.scoring import Counts
from games.engine.sheet.writing import ByCounts
from games.models import Game, GameEvent, Result
from games.queries.games import club_games, with_scores
from games.services import scores
from games.services.games import start_game
from games.services.scores import Edit
from salad_league.clubs.api.base import ClubEndpoint
from salad_league.clubs.models import Role
from salad_league.clubs.queries import players_by_id
from salad_league.core.api.errors import find
from salad_league.core.api.operations import ANYONE, listing, operation


class GameList(ClubEndpoint):
    tag = "Games"

    @listing(ANYONE, of=GameSummarySerializer, filters=GameFilters)
    def get(self, player: str = "", status: str = "") -> QuerySet[Game]:
        """List games.

        The latest first.
        """
        games = club_games(self.club)
        if player:
            games = games.filter(seats__player=self.player_by_id(player))
        return games.filter(status=status) if status else games

    @operation(Role.ORGANISER, takes=GameInput, gives=GameSerializer, status=201)
    def post(
        self,
        seats: list[Mapping[str, str]],
        played_on: date | None = None,
        mode: str = Game.Mode.RECORDED,  # the only one on offer
        **choice: Any,
    ) -> Game:
        """Start a game outside any tournament."""
        players = players_by_id(self.club, [seat["player"] for seat in seats], field="seats")
        chosen = take_rules(self.club, choice)
        return _in_full(start_game(self.club, chosen, players, played_on=played_on, by=self.user))


class GameEndpoint(ClubEndpoint):
    tag = "Games"

    def locate(self) -> None:
        self.game = find(self.club.games.all(), public_id=self.kwargs["game"])


class GameDetail(GameEndpoint):
    @operation(ANYONE, gives=GameDetailSerializer)
    def get(self) -> Game:
        """Get a game."""
        return _in_full(self.game)


class Hand(GameEndpoint):
    @operation(Role.ORGANISER, takes=HandInput, gives=GameSerializer)
    def put(self, counts: Counts, **edit: Any) -> Game:
        """Record a hand.

        In any order. Changing a recorded hand needs the game's current `version`. The hand that
        completes the sheet confirms the result.
        """
        hands = {self.kwargs["hand"]: ByCounts.of(counts)}
        return _in_full(scores.record_hands(self.game, hands, Edit(by=self.user, **edit)))


class ResultList(GameEndpoint):
    @listing(ANYONE, of=ResultSerializer)
    def get(self) -> QuerySet[Result]:
        """List the revisions of a result."""
        return self.game.results.all()

    @operation(Role.ORGANISER, takes=ResultInput, gives=GameSerializer, status=201)
    def post(self, totals: list[int], **edit: Any) -> Game:
        """Enter or correct totals.

        They count at once. A correction needs a `reason`, and works after the round has closed.
        """
        return _in_full(scores.record_totals(self.game, totals, Edit(by=self.user, **edit)))


class Void(GameEndpoint):
    @operation(Role.ORGANISER, takes=VoidInput, gives=GameSerializer)
    def post(self, **edit: Any) -> Game:
        """Declare a game void.

        A new result brings it back.
        """
        return _in_full(scores.void_game(self.game, Edit(by=self.user, **edit)))


class EventList(GameEndpoint):
    @listing(ANYONE, of=EventSerializer)
    def get(self) -> QuerySet[GameEvent]:
        """List the events of a game."""
        return self.game.events.all()


def _in_full(game: Game) -> Game:
    return with_scores(Game.objects.prefetch_related("events")).get(pk=game.pk)
