"""Encodes what a seat knows when it is to play, in the bits of a layout."""

from dataclasses import dataclass

from games.bots.layout import Layout, layout_of, places
from games.engine.cards import winning_place
from games.engine.view import SeatView


@dataclass(frozen=True, slots=True)
class Position:
    layout: Layout
    seat: int
    hand: int
    unseen: int  # the cards that the others hold between them
    sizes: tuple[int, ...]  # how many cards each seat holds
    voids: tuple[int, ...]  # for each seat, the suits that it has failed to follow
    taken: tuple[int, ...]
    plays: tuple[tuple[int, int], ...]  # the seat and the place of each card played in this hand
    trick: int  # the place of the trick under way
    leader: int
    table: int
    best: int  # the place of the card that is winning the trick; -1 before the lead
    winner: int

    @property
    def legal(self) -> int:
        return (self.table and self.hand & self.layout.suit[self.best]) or self.hand

    @property
    def free(self) -> bool:
        """Tells whether the trick under way would cost nothing as it stands."""
        return not (self.table | 1 << self.trick) & self.layout.scoring

    @property
    def cards_left(self) -> int:
        return sum(self.sizes)

    @property
    def settled(self) -> bool:
        """Tells whether everything that counts has been taken."""
        return not self.layout.scoring & ~sum(self.taken)

    def alike(self, low: int, high: int) -> bool:
        """Tells whether two of the seat's cards count the same, with nobody else's between them."""
        layout = self.layout
        span = (1 << layout.copies[layout.cards[high]].bit_length()) - 1 & ~layout.under[low]
        return layout.cards[low] == layout.cards[high] or (
            layout.suit[low] == layout.suit[high]
            and not span & layout.suit[low] & (self.unseen | self.table)
            and all(mask >> low & 1 == mask >> high & 1 for mask, _value, _sweep in layout.stakes)
        )

    def choices(self) -> list[int]:
        """Lists one legal card for each play that differs from the rest."""
        kept: list[int] = []
        for place in reversed(places(self.legal)):
            if not kept or not self.alike(place, kept[-1]):
                kept.append(place)
        return kept


def position_of(view: SeatView) -> Position:
    layout, players = layout_of(view.rules, view.players, view.hand), view.players
    hand = layout.mask(view.cards, layout.deck)
    unseen, taken, voids = layout.deck ^ hand, [0] * players, [0] * players
    plays: list[tuple[int, int]] = []
    so_far = [*((trick.leader, trick.cards) for trick in view.tricks), (view.leader, view.table)]
    for number, (leader, cards) in enumerate(so_far):
        table = led = 0
        for seat, card in enumerate(cards, leader):
            place = layout.find(card, unseen)
            unseen, table, led = unseen ^ 1 << place, table | 1 << place, led or layout.suit[place]
            plays.append((seat % players, place))
            if layout.suit[place] != led:
                voids[seat % players] |= led
        if number < len(view.tricks):
            taken[view.tricks[number].winner] |= table | 1 << (len(layout.cards) + number)
    ahead = winning_place(view.table) if table else 0
    have_played = [(seat - view.leader) % players < len(view.table) for seat in range(players)]
    return Position(
        layout=layout,
        seat=view.seat,
        hand=hand,
        unseen=unseen,
        sizes=tuple(len(view.cards) - played for played in have_played),
        voids=tuple(voids),
        taken=tuple(taken),
        plays=tuple(plays),
        trick=len(layout.cards) + len(view.tricks),
        leader=view.leader,
        table=table,
        best=layout.find(view.table[ahead], table) if table else -1,
        winner=(view.leader + ahead) % players,
    )
