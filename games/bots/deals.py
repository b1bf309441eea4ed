"""Guesses at the hidden cards that agree with the suits shown void."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from random import Random

from games.bots.layout import places
from games.bots.position import Position


@dataclass(frozen=True, slots=True)
class _Share:
    """What one seat is to be dealt, and what it must leave for the seats dealt after it."""

    seat: int
    size: int
    room: dict[int, int]  # for each card that it may hold, the room for it here and in later seats
    reserves: list[tuple[int, int]]  # a set of suits, and how many cards of it must be left


def possible_deals(position: Position, random: Random) -> Iterator[list[int]]:
    """Each seat's cards, without end. No guess is thrown away, however tight the voids."""
    others = [seat for seat in range(len(position.sizes)) if seat != position.seat]
    bound = [seat for seat in others if position.voids[seat] & position.unseen]
    bound.sort(key=lambda seat: (position.unseen & ~position.voids[seat]).bit_count())
    free = [seat for seat in others if seat not in bound]
    shares = [_share(position, seat, bound[at + 1 :] + free) for at, seat in enumerate(bound)]
    unseen = [1 << place for place in places(position.unseen)]
    draw = random.random
    while True:
        hands, left = [position.hand] * len(position.sizes), position.unseen
        for share in shares:
            hands[share.seat] = _draw_share(share, left, random)
            left ^= hands[share.seat]
        pool = sorted([card for card in unseen if card & left], key=lambda _card: draw())
        for seat in free:
            hands[seat] = sum(pool[: position.sizes[seat]])
            del pool[: position.sizes[seat]]
        yield hands


def _share(position: Position, seat: int, later: list[int]) -> _Share:
    sizes, suits = position.sizes, position.layout.suits
    allowed = [position.unseen & ~void for void in position.voids]
    room = {
        1 << place: sum(sizes[each] for each in (seat, *later) if allowed[each] >> place & 1)
        for place in places(allowed[seat])
    }
    # Hall's condition: a set of suits must keep enough cards for the seats confined to it.
    groups = (sum(some) for count in range(1, len(suits)) for some in combinations(suits, count))
    needs = (
        (group, sum(sizes[each] for each in later if not allowed[each] & ~group))
        for group in groups
    )
    return _Share(seat, sizes[seat], room, [(group, need) for group, need in needs if need])


def _draw_share(share: _Share, left: int, random: Random) -> int:
    draw, room, hand, wanted = random.random, share.room, 0, share.size
    # A card with few other places to be is the likelier to be here.
    for card in sorted([card for card in room if card & left], key=lambda at: draw() * room[at]):
        if not wanted:
            break
        for group, need in share.reserves:
            if card & group and (left & group).bit_count() <= need:
                break
        else:
            hand |= card
            left ^= card
            wanted -= 1
    return hand
