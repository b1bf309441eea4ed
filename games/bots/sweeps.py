"""Stops another seat's sweep. Taking one item costs far less than letting them take all."""

from collections.abc import Iterator

from games.bots.layout import places
from games.bots.position import Position

# A bot that stepped in sooner would take points from anyone who only pretends to sweep.
_SHARE_TAKEN = 0.5
_HIGH = 0.7  # a lead that beats this share of the suit's other cards is meant to win


def block_sweep(position: Position) -> int | None:
    """Returns the place of a card that works against a likely sweep, or None if there is none."""
    for sweeper, items in _threats(position):
        if not position.table:
            return _lead(position, items)
        players = position.layout.players
        is_to_come = (sweeper - position.leader) % players > position.table.bit_count()
        if is_to_come or position.winner == sweeper:
            return _contest(position, items, is_to_come)
    return None


def _threats(position: Position) -> Iterator[tuple[int, int]]:
    """Yields each other seat that seems to be sweeping, with the items that it still needs."""
    everything = sum(position.taken)
    for seat, pile in enumerate(position.taken):
        items = 0
        for mask, _value, sweep in position.layout.stakes:
            has_many = (pile & mask).bit_count() >= _SHARE_TAKEN * mask.bit_count()
            if sweep is not None and has_many and not (everything ^ pile) & mask:
                items |= mask & ~pile
        if items and seat != position.seat and _has_led_high(position, seat):
            yield seat, items


def _has_led_high(position: Position, seat: int) -> bool:
    layout, live = position.layout, position.layout.deck
    for number, (player, place) in enumerate(position.plays):
        live ^= 1 << place
        beaten, rest = live & layout.under[place], live & layout.suit[place]
        is_lead = player == seat and not number % layout.players
        if is_lead and beaten.bit_count() >= _HIGH * rest.bit_count() > 0:
            return True
    return False


def _lead(position: Position, items: int) -> int | None:
    """Leads a sure winner that takes an item, if there is one."""
    sure = [
        place
        for place in places(position.hand)
        if not _above(position, place) and (1 << place | 1 << position.trick) & items
    ]
    return min(sure, key=position.layout.cost.__getitem__, default=None)


def _contest(position: Position, items: int, is_to_come: bool) -> int:
    """Wins an item if it can. Otherwise it plays low, and keeps its items and its high cards."""
    layout, legal = position.layout, places(position.legal)
    winners = [place for place in legal if layout.under[place] >> position.best & 1]
    at_stake = (position.table | 1 << position.trick) & items
    if blocks := [place for place in winners if at_stake or items >> place & 1]:
        return blocks[-1] if is_to_come else min(blocks, key=layout.cost.__getitem__)
    return min(legal, key=lambda place: (items >> place & 1, -_above(position, place)))


def _above(position: Position, place: int) -> int:
    """Counts the others' cards that this one would not beat."""
    layout = position.layout
    return (position.unseen & layout.suit[place] & ~layout.under[place]).bit_count()
