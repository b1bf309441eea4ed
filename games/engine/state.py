"""Holds a game in progress as immutable values. Only `play` makes new ones."""

from dataclasses import dataclass

from games.engine.cards import Card
from games.engine.rules import Category, Kind, Rules
from games.engine.scoring import add_up, score_counts

Deal = tuple[tuple[Card, ...], ...]
"""Each seat's cards, in seat order."""


@dataclass(frozen=True, slots=True)
class Trick:
    """Holds a finished trick. Its cards are in the order played, the leader's first."""

    leader: int
    cards: tuple[Card, ...]
    winner: int


@dataclass(frozen=True, slots=True)
class HandState:
    rules: Rules
    number: int
    dealer: int
    deal: Deal
    held: Deal
    tricks: tuple[Trick, ...] = ()
    table: tuple[Card, ...] = ()  # the trick under way

    @property
    def players(self) -> int:
        return len(self.deal)

    @property
    def finished(self) -> bool:
        return not any(self.held)

    @property
    def leader(self) -> int:
        return self.tricks[-1].winner if self.tricks else (self.dealer + 1) % self.players

    @property
    def turn(self) -> int | None:
        return None if self.finished else (self.leader + len(self.table)) % self.players

    @property
    def plays(self) -> tuple[Card, ...]:
        return (*(card for trick in self.tricks for card in trick.cards), *self.table)

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(trick.winner for trick in self.tricks)

    @property
    def counts(self) -> dict[str, tuple[int, ...]]:
        """Returns what each seat has taken so far."""
        categories = self.rules.hand(self.number).categories
        return {category.key: self._taken(category) for category in categories}

    @property
    def points(self) -> tuple[int, ...]:
        """Returns the points so far, which a sweep may overturn until the hand is finished."""
        return score_counts(self.rules, self.players, self.number, self.counts)

    def _taken(self, category: Category) -> tuple[int, ...]:
        taken = [0] * self.players
        for number, trick in enumerate(self.tricks, 1):
            match category.kind:
                case Kind.CARDS:
                    taken[trick.winner] += sum(card in category.cards for card in trick.cards)
                case Kind.TRICKS:
                    taken[trick.winner] += 1
                case Kind.FIRST_TRICK:
                    taken[trick.winner] += number == 1
                case Kind.LAST_TRICK:
                    taken[trick.winner] += number == len(self.deal[0])
        return tuple(taken)


@dataclass(frozen=True, slots=True)
class GameState:
    rules: Rules
    players: int
    dealer: int  # of the first hand
    hands: tuple[HandState, ...] = ()  # those dealt so far

    @property
    def current(self) -> HandState | None:
        """Returns the hand being played: None before a deal and after the game."""
        return self.hands[-1] if self.hands and not self.hands[-1].finished else None

    @property
    def turn(self) -> int | None:
        return self.hands[-1].turn if self.hands else None

    @property
    def finished_hands(self) -> tuple[HandState, ...]:
        return self.hands[:-1] if self.current else self.hands

    @property
    def finished(self) -> bool:
        return len(self.finished_hands) == len(self.rules.hands)

    @property
    def totals(self) -> tuple[int, ...]:
        return add_up(self.players, (hand.points for hand in self.finished_hands))
