"""Builds the table as one seat or a spectator may see it, at any step of the game so far.

A hand has a step for its deal and one for each card. A page shows the steps that it has missed
one after another, so the server never waits for anyone to watch.
"""

from collections import Counter
from dataclasses import dataclass

from django.utils import timezone

from games.common.queries import rules_of
from games.engine.cards import Card
from games.engine.house import name_of
from games.engine.play import legal_cards
from games.engine.scoring import Stake, stakes_in
from games.engine.state import GameState, HandState, Trick
from games.models import OnlineGame
from games.online.queries.state import is_away, moves_a_hand, state_of

TRICKS_BEHIND = 3  # a page that is further behind skips ahead


@dataclass(frozen=True)
class Face:
    """Holds a card that may be seen, and what it costs in this hand."""

    card: Card
    cost: int
    playable: bool = False
    copy: int = 0  # tells apart identical cards in one hand


@dataclass(frozen=True)
class Chair:
    position: int
    name: str
    is_bot: bool
    place: int  # clockwise from the viewer, who has 0
    played: Face | None
    points: int
    total: int
    deals: bool
    led: bool
    took: bool
    to_play: bool
    away: bool


@dataclass(frozen=True)
class Frame:
    step: int
    move: int
    is_latest: bool
    seat: int | None
    hand: int
    hands: int
    hand_name: str
    stakes: tuple[Stake, ...]
    trick: int
    tricks: int
    chairs: list[Chair]  # in seat order
    cards: list[Face]
    table: tuple[Card, ...]  # the trick under way
    previous: Trick | None
    turn: int | None
    sheet: list[tuple[str, tuple[int, ...]]]
    seconds_left: int | None

    @property
    def hand_over(self) -> bool:
        return self.turn is None

    @property
    def game_over(self) -> bool:
        return self.hand_over and self.hand == self.hands

    @property
    def taken(self) -> Trick | None:
        """Returns the trick that has just ended. It lies there until the next is led."""
        return None if self.table else self.previous

    @property
    def my_turn(self) -> bool:
        return any(face.playable for face in self.cards)

    @property
    def me(self) -> Chair | None:
        return None if self.seat is None else self.chairs[self.seat]

    @property
    def previous_plays(self) -> list[tuple[Chair, Card, bool]]:
        """Lists who played what, and whether it won."""
        if (trick := self.previous) is None:
            return []
        order = self.chairs[trick.leader :] + self.chairs[: trick.leader]
        plays = zip(order, trick.cards, strict=True)
        return [(chair, card, chair.position == trick.winner) for chair, card in plays]

    @property
    def ranking(self) -> list[tuple[int, Chair]]:
        chairs = sorted(self.chairs, key=lambda chair: chair.total)
        return [(1 + sum(c.total < chair.total for c in chairs), chair) for chair in chairs]


def latest_step(table: OnlineGame) -> int:
    hands_over = min(table.moves // moves_a_hand(table), len(rules_of(table.game).hands) - 1)
    return table.moves + hands_over


def frames_after(table: OnlineGame, seat: int | None, step: int | None) -> list[Frame]:
    """Returns the frames that follow `step`, and always the latest."""
    last = latest_step(table)
    oldest = max(0, last - TRICKS_BEHIND * len(table.missed))
    first = last if step is None else min(last, max(step + 1, oldest))
    return [frame_at(table, seat, each) for each in range(first, last + 1)]


def frame_at(table: OnlineGame, seat: int | None, step: int) -> Frame:
    before, laid = divmod(step, moves_a_hand(table) + 1)
    state = state_of(table, step - before, deal_on=laid == 0)
    hand, rules = state.hands[-1], state.rules
    stakes = stakes_in(rules, state.players, hand.number)
    is_latest = step == latest_step(table)
    in_play = is_latest and table.game.is_live_online
    timed = in_play and table.due_at and not table.game.seats.all()[hand.turn or 0].bot
    left = (table.due_at - timezone.now()).total_seconds() if timed and table.due_at else None
    return Frame(
        step=step,
        move=step - before,
        is_latest=is_latest,
        seat=seat,
        hand=hand.number,
        hands=len(rules.hands),
        hand_name=name_of(rules.hand(hand.number)),
        stakes=stakes,
        trick=max(1, len(hand.tricks) + bool(hand.table)),
        tricks=len(hand.deal[0]),
        chairs=_chairs(table, state, seat or 0, stakes),
        cards=[] if seat is None else _own_cards(state, seat, stakes, in_play),
        table=hand.table,
        previous=hand.tricks[-1] if hand.tricks else None,
        turn=hand.turn,
        sheet=[(name_of(rules.hand(each.number)), each.points) for each in state.finished_hands],
        seconds_left=None if left is None else max(0, int(left)),
    )


def _own_cards(state: GameState, seat: int, stakes: tuple[Stake, ...], in_play: bool) -> list[Face]:
    legal = legal_cards(state, seat) if in_play else ()
    seen: Counter[Card] = Counter()
    faces = []
    # Black and red suits take turns, so that neighbours are not mistaken for each other.
    for card in sorted(state.hands[-1].held[seat], key=lambda card: "CDSH".index(card[1])):
        faces.append(Face(card, _cost(card, stakes), card in legal, seen[card]))
        seen[card] += 1
    return faces


def _chairs(
    table: OnlineGame, state: GameState, viewer: int, stakes: tuple[Stake, ...]
) -> list[Chair]:
    hand = state.hands[-1]
    leader, lying, winner = _on_the_felt(hand)
    played = {(leader + n) % state.players: card for n, card in enumerate(lying)}
    points, totals = hand.points, state.totals
    return [
        Chair(
            position=n,
            name=str(seat),
            is_bot=bool(seat.bot),
            place=(n - viewer) % state.players,
            played=Face(played[n], _cost(played[n], stakes)) if n in played else None,
            points=points[n],
            total=totals[n],
            deals=n == hand.dealer,
            led=n == leader and bool(lying),
            took=n == winner,
            to_play=n == hand.turn and table.game.is_live_online,
            away=is_away(table, n) and table.game.is_live_online,
        )
        for n, seat in enumerate(table.game.seats.all())
    ]


def _on_the_felt(hand: HandState) -> tuple[int, tuple[Card, ...], int | None]:
    if hand.table or not hand.tricks:
        return hand.leader, hand.table, None
    return hand.tricks[-1].leader, hand.tricks[-1].cards, hand.tricks[-1].winner


def _cost(card: Card, stakes: tuple[Stake, ...]) -> int:
    return sum(stake.value for stake in stakes if card in stake.category.cards)
