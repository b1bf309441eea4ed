"""Works out who goes up and down between two divisions."""

from collections import Counter
from collections.abc import Mapping

Ranks = Mapping[int, int | None]  # by player; None for one with too few games to be ranked


def exchange(upper: Ranks, lower: Ranks, places: int) -> tuple[dict[int, bool], dict[int, bool]]:
    """Returns who goes down and who goes up. Each is False if level with someone who would stay.

    The unranked are the first to go down, and never go up. Half of a division at most moves each
    way, so that nobody in a middle division goes both up and down.
    """
    ranked = {player: rank for player, rank in lower.items() if rank}
    places = min(places, len(upper) // 2, len(lower) // 2, len(ranked))
    worst_first = {player: -(rank or len(upper) + 1) for player, rank in upper.items()}
    return _first(worst_first, places), _first(ranked, places)


def _first(figures: Mapping[int, int], places: int) -> dict[int, bool]:
    if not places:
        return {}
    last = sorted(figures.values())[places - 1]
    within = Counter(figure for figure in figures.values() if figure <= last)
    is_clear = within.total() == places
    return {p: figure < last or is_clear for p, figure in figures.items() if figure <= last}
