"""Orders rounds so that repeats fall late: the next is sure to be played, and the last is not."""

from collections.abc import Sequence

from tournaments.seating.byes import byes_in_turn
from tournaments.seating.schedule import Seating, meetings


def cleanest_first(rounds: Sequence[Seating], history: Sequence[Seating]) -> list[Seating]:
    """Puts next whichever round adds the fewest repeats, so long as byes still go in turn."""
    everything = meetings([*history, *rounds])
    # Only a pair that meets more than once can make one order better than another.
    repeating = {s: [pair for pair in s.pairs() if everything[pair] > 1] for s in rounds}
    met = meetings(history)
    ordered: list[Seating] = []
    waiting = list(rounds)
    while waiting:
        added = [sum(met[pair] for pair in repeating[seating]) for seating in waiting]
        for place in sorted(range(len(waiting)), key=added.__getitem__):
            # The rounds behind this one keep their places, and so their turns.
            if not place or byes_in_turn([waiting[place], *waiting[:place]], [*history, *ordered]):
                break
        ordered.append(waiting.pop(place))
        met.update(repeating[ordered[-1]])
    return ordered


def repeats_by_round(rounds: Sequence[Seating], history: Sequence[Seating]) -> list[int]:
    """Counts the repeats that each of `rounds` adds."""
    met = meetings(history)
    added = []
    for seating in rounds:
        added.append(sum(met[pair] for pair in seating.pairs()))
        met.update(seating.pairs())
    return added
