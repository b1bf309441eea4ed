from collections.abc import Mapping
from datetime import date
from typing import Any

from django.db.models import QuerySet, prefetch_related_objects
from django.utils.translation import gettext as _

from games.common.api import GameEndpoint, in_full
from games.common.queries import club_games, seats_with_players
from games.common.serializers import GameSerializer, GameSummarySerializer, ResultSerializer
from games.engine.presets import make_rules
from games.engine.sheet.points import check_no_sweep
from games.engine.sheet.writing import Revoke, Writing
from games.models import Dispute, Game, GameEvent, OtherGame, Result
from games.online.queries.visibility import hides_hands
from games.online.services.start import Bot, start_online_game
from games.other_games.serializers import take_rules_or_game
from games.scoring.queries.sheets import sheet_of
from games.scoring.serializers import (
    ConfirmationInput,
    DisputeFilters,
    DisputeSerializer,
    EditInput,
    EventSerializer,
    GameDetailSerializer,
    GameFilters,
    GameInput,
    HandInput,
    ObjectionInput,
    PadInput,
    PadSerializer,
    ResultInput,
    SettlementInput,
    VoidInput,
)
from games.scoring.services import disputes, phone, results, scores
from games.scoring.services.games import start_game, start_pad
from salad_league.accounts.api.base import Endpoint
from salad_league.clubs.api.base import ClubEndpoint
from salad_league.clubs.models import Role
from salad_league.clubs.queries import players_by_id
from salad_league.core.addresses import absolute_url
from salad_league.core.api.errors import find, invalid_at
from salad_league.core.api.operations import ANYONE, SEATED, listing, operation
from salad_league.core.errors import Conflict, Forbidden
from salad_league.core.web.rate_limits import client_address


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
        chosen = take_rules_or_game(self.club, choice)
        if mode == Game.Mode.ONLINE:
            if isinstance(chosen, OtherGame):
                raise invalid_at(("rules",), _("Only Canadian Salad can be played online."))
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


class OpenDisputes(ClubEndpoint):
    tag = "Disputes"

    @listing(Role.ORGANISER, of=DisputeSerializer)
    def get(self) -> QuerySet[Dispute]:
        """List open disputes.

        In all of the club's games, the oldest first.
        """
        return _with_sheets().filter(game__club=self.club, status=Dispute.Status.OPEN)


class DisputeList(GameEndpoint):
    tag = "Disputes"

    @listing(ANYONE, of=DisputeSerializer, filters=DisputeFilters)
    def get(self, status: str = "") -> QuerySet[Dispute]:
        """List the disputes of a game."""
        raised = _with_sheets().filter(game=self.game)
        return raised.filter(status=status) if status else raised

    @operation(SEATED, takes=ObjectionInput, gives=DisputeSerializer, status=201)
    def post(self, note: str) -> Dispute:
        """Dispute a result.

        It stands, or goes on waiting, until the desk has looked.
        """
        return disputes.object_to(self.game, note, self.edit())


class Settle(GameEndpoint):
    tag = "Disputes"

    def locate(self) -> None:
        super().locate()
        self.dispute = find(self.game.disputes.all(), public_id=self.kwargs["dispute"])

    @operation(SEATED, takes=SettlementInput, gives=DisputeSerializer)
    def post(self, accept: bool, replace_totals: bool, reason: str = "") -> Dispute:
        """Settle a dispute.

        A player may settle only one that is not `for_desk`.
        """
        edit = self.edit(reason=reason, replace_totals=replace_totals)
        return disputes.settle(self.dispute, edit, accept=accept)


def _with_sheets() -> QuerySet[Dispute]:
    return Dispute.objects.select_related("game", "player").prefetch_related("game__events")


class PadList(Endpoint):
    tag = "Score pads"

    @operation(ANYONE, takes=PadInput, gives=PadSerializer, status=201)
    def post(self, rules: str, names: list[str], **options: Any) -> dict[str, str]:
        """Start a score pad.

        Its `url` opens the sheet, and is the only way back to it.
        """
        pad = start_pad(make_rules(rules, **options), names, address=client_address(self.request))
        return {"url": absolute_url(pad.table_path), "code": pad.code}


class Hand(GameEndpoint):
    @operation(SEATED, takes=HandInput, gives=GameSerializer)
    def put(self, writing: Writing, **fields: Any) -> Game | Conflict:
        """Record a hand.

        In any order. Changing a recorded hand needs the game's current `version`. The hand that
        completes the sheet confirms the result if an organiser sends it, and otherwise sends the
        result in. Confirmed totals give way to a sheet that differs only with `replace_totals`.

        A player's hand that is late, or differs from the desk's, is kept as a dispute and
        answered with 409 `sent_to_desk`.
        """
        number, edit = self.kwargs["hand"], self.edit(**fields)
        if not edit.at_table:
            return in_full(scores.record_hands(self.game, {number: writing}, edit))
        if isinstance(writing, Revoke):
            raise Forbidden("desk_only", _("Only the desk can rule on a revoke."))
        return after_sending(self.game, phone.send_hand(self.game, number, writing, edit))

    @operation(Role.ORGANISER, takes=EditInput, gives=GameSerializer)
    def delete(self, **fields: Any) -> Game:
        """Rub out a hand.

        It needs the game's current `version`. A confirmed game cannot lose a hand, unless that is
        a revoke. Rubbing out a revoke needs a `reason`, and brings back any hand that it replaced.
        """
        if (number := self.kwargs["hand"]) in sheet_of(self.game):
            scores.record_hands(self.game, {number: None}, self.edit(**fields))
        return in_full(self.game)


class ResultList(GameEndpoint):
    @listing(ANYONE, of=ResultSerializer)
    def get(self) -> QuerySet[Result]:
        """List the revisions of a result."""
        return self.game.results.all()

    @operation(SEATED, takes=ResultInput, gives=GameSerializer, status=201)
    def post(self, totals: list[int], swept: bool = True, **fields: Any) -> Game | Conflict:
        """Enter or correct totals.

        An organiser's count at once. A correction needs a `reason`, and works after the round has
        closed.

        A player's wait as the club's `confirmation` says. They are kept as a dispute, and answered
        with 409 `sent_to_desk`, if the game is settled, if the desk wrote one of its hands, or if
        another result is waiting and `version` is not the current one.
        """
        edit, rules = self.edit(**fields), self.game.rules
        if rules and not swept and not edit.overrule:
            check_no_sweep(rules, self.game.seats.count(), totals)
        if edit.at_table:
            return after_sending(self.game, phone.send_totals(self.game, totals, edit))
        return in_full(scores.record_totals(self.game, totals, edit))


class Confirm(GameEndpoint):
    @operation(SEATED, takes=ConfirmationInput, gives=GameSerializer)
    def post(self, revision: int | None = None) -> Game:
        """Confirm a result.

        A player may only where the club's `confirmation` is `tablemate`, and not a result that
        they sent in. An open dispute must be settled first.
        """
        return in_full(results.confirm_result(self.game, self.edit(), revision=revision))


class Void(GameEndpoint):
    @operation(Role.ORGANISER, takes=VoidInput, gives=GameSerializer)
    def post(self, **fields: Any) -> Game:
        """Declare a game void.

        A new result brings it back.
        """
        return in_full(scores.void_game(self.game, self.edit(**fields)))


def after_sending(game: Game, outcome: phone.Outcome) -> Game | Conflict:
    if outcome == phone.Outcome.STORED:
        prefetch_related_objects([game], seats_with_players(), "events")  # its lock refreshed it
        return game
    # Returned and not raised, since raising would roll the dispute back.
    message = _("Only the desk can change this now. Your version has been kept for it to look at.")
    return Conflict("sent_to_desk", message, version=game.version)
