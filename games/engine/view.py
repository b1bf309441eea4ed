"""Defines what one seat may know. Bots and pages get this, never the game's state."""

from dataclasses import dataclass

from games.engine.cards import Card
from games.engine.errors import RuleError
from games.engine.play import legal_cards
from games.engine.rules import Rules, check_seat
from games.engine.state import GameState, Trick
from salad_league.core.i18n import gettext as _


@dataclass(frozen=True, slots=True)
class SeatView:
    """Holds the seat's own cards, and what has been played face up in the latest hand."""

    rules: Rules
    players: int
    seat: int
    hand: int  # the latest hand dealt, from 1
    dealer: int
    leader: int
    turn: int | None
    cards: tuple[Card, ...]
    legal: tuple[Card, ...]
    table: tuple[Card, ...]
    tricks: tuple[Trick, ...]
    totals: tuple[int, ...]
    finished: bool


def seat_view(state: GameState, seat: int) -> SeatView:
    """Returns the view from a seat, once the first hand has been dealt."""
    check_seat(state.players, seat)
    if not state.hands:
        raise RuleError("not_dealt", _("The next hand has not been dealt."))
    hand = state.hands[-1]
    return SeatView(
        rules=state.rules,
        players=state.players,
        seat=seat,
        hand=hand.number,
        dealer=hand.dealer,
        leader=hand.leader,
        turn=hand.turn,
        cards=hand.held[seat],
        legal=legal_cards(state, seat),
        table=hand.table,
        tricks=hand.tricks,
        totals=state.totals,
        finished=state.finished,
    )
