"""Shares out byes in turn: they fall to those who have had the fewest."""

from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random

from tournaments.seating.schedule import Seating


def next_byes(
    players: Sequence[int], count: int, earlier: Sequence[Seating], rng: Random | None
) -> tuple[int, ...]:
    """Picks `count` to sit out after `earlier`. Without `rng`, ties go to the last listed."""
    if not count:
        return ()
    had = _byes_had(earlier)
    # Among equals, spare whoever has just sat out or has only now arrived.
    just_played = set(earlier[-1].seated()) if earlier else set()
    queue = rng.sample(players, len(players)) if rng else list(reversed(players))
    queue.sort(key=lambda p: (had[p], p not in just_played))
    return tuple(sorted(queue[:count]))


def byes_in_turn(rounds: Iterable[Seating], history: Iterable[Seating]) -> bool:
    """Tells whether nobody in `rounds` sits out while someone with fewer byes plays."""
    had = _byes_had(history)
    for seating in rounds:
        most = max((had[player] for player in seating.byes), default=0)
        if most and any(had[player] < most for player in seating.seated()):
            return False
        had.update(seating.byes)
    return True


def _byes_had(rounds: Iterable[Seating]) -> Counter[int]:
    return Counter(player for seating in rounds for player in seating.byes)
