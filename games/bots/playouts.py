"""The fast path: the rest of a hand played out on bits, with nothing checked."""

from collections.abc import Callable, Sequence

from games.bots.position import Position
from games.bots.thumb import thumb_for


def play_out(
    position: Position,
    deal: Sequence[int],
    place: int,
    care: float,
    draw: Callable[[], float],
    log: list[int] | None = None,
) -> list[int]:
    """Each seat's points for the hand, if the seat plays the card at `place`.

    Every later card follows the rules of thumb with the chance `care`, and is otherwise any legal
    one. Play stops when nothing that counts is left. `log` is given the place of each card.
    """
    layout = position.layout
    thumb = thumb_for(layout)
    lead, follow, discard = thumb.lead, thumb.follow, thumb.discard
    players, suit, under, cost = layout.players, layout.suit, layout.under, layout.cost
    hands, taken = list(deal), list(position.taken)
    seat, trick, table = position.seat, position.trick, position.table
    best, winner = position.best, position.winner
    live, at_stake = position.hand | position.unseen, layout.scoring & ~sum(taken)
    led, pot, to_come = suit[best] if table else 0, position.pot, players - table.bit_count()
    while True:
        card = 1 << place
        hands[seat] ^= card
        live ^= card
        table |= card
        pot += cost[place]
        if log is not None:
            log.append(place)
        if not led or (card & led and not card & under[best]):
            led, best, winner = suit[place], place, seat
        to_come -= 1
        if to_come:
            seat = (seat + 1) % players
        else:
            table |= 1 << trick
            taken[winner] |= table
            at_stake &= ~table
            if not at_stake:
                return layout.points(taken)
            trick += 1
            seat, table, led, pot, to_come = winner, 0, 0, cost[trick], players
        hand = hands[seat]
        legal = hand & led or hand
        if not legal & (legal - 1):
            place = legal.bit_length() - 1
        elif care and draw() < care:
            out = live ^ hand
            place = (
                follow(legal, out, best, pot, to_come - 1)
                if legal & led
                else discard(hand, out)
                if led
                else lead(hand, out, trick)
            )
        else:
            skip = int(draw() * legal.bit_count())
            while skip:
                legal &= legal - 1
                skip -= 1
            place = (legal & -legal).bit_length() - 1
