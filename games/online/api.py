"""Serves online play. A seat opens to the account or link that its player had at the start."""

from dataclasses import fields
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _

from games.common.api import GameEndpoint
from games.engine.presets import make_rules
from games.engine.records import to_record
from games.engine.view import seat_view
from games.models import OnlineGame, Review
from games.online import serializers
from games.online.queries import state as online
from games.online.queries.seats import hand_overs, keys_held, opens_by_link, seat_opened
from games.online.queries.visibility import is_sealed, open_state, seat_held
from games.online.services import play
from games.online.services.guests import start_guest_game
from games.online.services.reviews import ask_for_review
from games.online.services.seats import hand_to_bot, hand_to_link, hold_seat, move_seat
from salad_league.accounts.api.base import Endpoint
from salad_league.core.addresses import absolute_url
from salad_league.core.api.errors import find
from salad_league.core.api.operations import ANY_TOKEN, ANYONE, operation
from salad_league.core.db.rows import get_or_none
from salad_league.core.errors import Forbidden
from salad_league.core.web.rate_limits import client_address

TAG = "Online play"


class SeatEndpoint(GameEndpoint):
    tag = TAG
    needs_cards = True

    def admit(self, needs: str) -> None:
        super().admit(needs)
        tables = online.online_games()
        if self.request.method == "GET":  # programs poll, and a view seldom needs the seats
            tables = tables.prefetch_related(None)
        named = {"game__club": self.club, "game__public_id": self.kwargs["game"]}
        if (table := get_or_none(tables, **named)) is None:
            self._named_game()  # or it is not found
        keys = keys_held(self.access.user, self.access.link)
        if table is None or (seat := seat_held(table, keys, self.access.player)) is None:
            message = _(
                "This needs a seat in an online game. A seat opens to the account that its player "
                "had when the game began, or else to the private links that they had then."
            )
            raise Forbidden("not_seated", message)
        self.table, self.seat = table, seat
        self.by_link = is_sealed(table) and opens_by_link(table, seat)
        if self.by_link and self.needs_cards and not hold_seat(table, seat, self.program):
            message = _(
                "This seat is open on another device. Move it here first, which the table is told."
            )
            raise Forbidden("seat_taken", message)

    def locate(self) -> None:
        self.game = self.table.game

    def seen(self, table: OnlineGame) -> dict[str, Any]:
        state = online.state_of(table)
        view = seat_view(state, self.seat)
        timed = table.clock and view.turn is not None and not table.game.seats.all()[view.turn].bot
        stopped = {} if table.game.is_live_online else {"turn": None, "legal": ()}
        return {
            **{field.name: getattr(view, field.name) for field in fields(view)},
            "status": table.game.status,
            "move": table.moves,
            "deadline": table.due_at if timed else None,
            "away": online.is_away(table, self.seat),
            "hand_overs": hand_overs(table),
            "points": state.hands[-1].points,
            **stopped,
        }


class View(SeatEndpoint):
    @operation(ANY_TOKEN, gives=serializers.SeatViewSerializer)
    def get(self) -> dict[str, Any]:
        """See an online game from your seat."""
        return self.seen(self.table)


class Plays(SeatEndpoint):
    @operation(ANY_TOKEN, takes=serializers.PlayInput, gives=serializers.TurnSerializer, status=201)
    def post(self, card: str, move: int | None = None) -> dict[str, Any]:
        """Play a card.

        A card that may not be played is 400, and one out of turn 409. The answer holds no cards,
        since answers are kept.
        """
        return self.seen(play.play_card(self.game, self.seat, card, move=move))


class ComeBack(SeatEndpoint):
    @operation(ANY_TOKEN, gives=serializers.TurnSerializer)
    def post(self) -> dict[str, Any]:
        """Have the whole clock again after being away."""
        return self.seen(play.come_back(self.game, self.seat))


class MoveSeat(SeatEndpoint):
    needs_cards = False

    @operation(ANY_TOKEN, gives=serializers.TurnSerializer)
    def post(self) -> dict[str, Any]:
        """Move your seat to this program.

        A private link's seat stays with the first browser or program that opens it, and is 403
        `seat_taken` for any other. Everyone at the table is told of a move. Programs that share a
        link tell themselves apart by any secret name in the header `Seat-Device`.
        """
        moved = move_seat(self.game, self.seat, self.program) if self.by_link else self.table
        return self.seen(moved)


class Hint(SeatEndpoint):
    @operation(ANY_TOKEN, gives=serializers.HintSerializer)
    def get(self) -> dict[str, str]:
        """Get a hint.

        On your turn, when all the others are bots and the game is in no tournament.
        """
        return {"card": play.hint(self.table, self.seat)}


class OwnReview(SeatEndpoint):
    @operation(ANY_TOKEN, gives=serializers.ReviewSerializer)
    def get(self) -> Review:
        """Get the review of your play."""
        return find(self.table.reviews.all(), position=self.seat)

    @operation(ANY_TOKEN, gives=serializers.ReviewSerializer, status=202)
    def post(self) -> Review:
        """Ask for a review of your play.

        A worker writes it. It is 409 for as long as the record is.
        """
        return ask_for_review(self.game, self.seat)


class Record(GameEndpoint):
    tag = TAG

    @operation(ANYONE, gives=serializers.GameRecordSerializer)
    def get(self) -> dict[str, Any]:
        """Get an online game's record.

        It is 409 until the game is over, and until every table with the same deals has finished.
        """
        return to_record(open_state(online.table_of(self.game)))


class GuestGames(Endpoint):
    tag = TAG

    @operation(
        ANYONE, takes=serializers.GuestGameInput, gives=serializers.GuestGameSerializer, status=201
    )
    def post(self, rules: str, deck: str, dampened: bool, **choices: Any) -> dict[str, str]:
        """Start a game with no club, to play in a browser.

        `seat_url` opens the first seat.
        """
        chosen, address = make_rules(rules, deck, dampened), client_address(self.request)
        place = start_guest_game(chosen, **choices, user=None, address=address)
        own = reverse("online-seat", args=[place.game.public_id, place.secret])
        return {"url": online.sitting_url(place.game), "seat_url": absolute_url(own)}


class HandOn(Endpoint):
    tag = TAG

    @operation(ANYONE, takes=serializers.HandOnInput, gives=serializers.HandedOnSerializer)
    def post(self, secret: str, seat: int, to: str) -> dict[str, str | None]:
        """Hand on a seat in a game with no club.

        For its host. Whoever had the seat loses it, and everyone at the table is told.
        """
        games = online.online_games().filter(game__club=None)
        table = find(games, game__public_id=self.kwargs["game"])
        keys = keys_held(self.visitor, secrets=[secret] if secret else [])
        if (own := seat_opened(table, keys)) is None:
            raise Forbidden("not_seated", _("Only a player in this game may do this."))
        if to == "bot":
            hand_to_bot(table.game, seat, by=own)
            return {"seat_url": None}
        offer = hand_to_link(table.game, seat, by=own)
        return {"seat_url": absolute_url(reverse("online-seat", args=[self.kwargs["game"], offer]))}
