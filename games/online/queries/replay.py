"""Shows one trick of a game that is over, with every hand face up."""

from dataclasses import dataclass

from games.engine.cards import Card
from games.engine.house import name_of
from games.engine.state import GameState
from games.models import OnlineGame
from games.online.queries.frames import Frame, frame_at
from games.online.queries.state import moves_a_hand, state_of
from games.online.queries.visibility import open_state

Spot = tuple[int, int]  # a hand and a trick, each from 1


@dataclass(frozen=True)
class Replay:
    frame: Frame
    # From the leader on: the name, the cards held before the trick, and the one played.
    holdings: list[tuple[str, tuple[Card, ...], Card]]
    hands: list[tuple[int, str]]
    before: Spot | None
    after: Spot | None


def replay_of(table: OnlineGame, seat: int | None, wanted: Spot) -> Replay | None:
    """Returns the trick that is wanted, or None if the game has no such trick."""
    state = open_state(table)
    spots = _spots(state)
    if wanted not in spots:
        return None
    (hand, trick), index = wanted, spots.index(wanted)
    start = (hand - 1) * moves_a_hand(table) + (trick - 1) * state.players
    frame = frame_at(table, seat, start + state.players + hand - 1)
    held = state_of(table, start).hands[-1].held
    return Replay(
        frame,
        [(chair.name, held[chair.position], card) for chair, card, _won in frame.previous_plays],
        [(h.number, name_of(state.rules.hand(h.number))) for h in state.hands if h.tricks],
        spots[index - 1] if index else None,
        spots[index + 1] if index + 1 < len(spots) else None,
    )


def played_before(state: GameState, seat: int, spot: Spot) -> list[tuple[int, Card]]:
    """Lists the seats and cards that came before this seat's in a finished trick."""
    trick = state.hands[spot[0] - 1].tricks[spot[1] - 1]
    earlier = trick.cards[: (seat - trick.leader) % state.players]
    return [((trick.leader + n) % state.players, card) for n, card in enumerate(earlier)]


def _spots(state: GameState) -> list[Spot]:
    return [(hand.number, n + 1) for hand in state.hands for n in range(len(hand.tricks))]
