"""Decides who goes through a cut."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import astuple, dataclass
from itertools import groupby

from games.engine.cards import SUITS, Card, rank_of, suit_of


@dataclass(frozen=True)
class Cut:
    through: tuple[int, ...] = ()  # the best first
    absent: tuple[int, ...] = ()  # would have been in line for a place
    # Each group is level for the last places, and must cut the cards before anyone can be seated.
    ties: tuple[tuple[int, ...], ...] = ()
    by_cards: tuple[int, ...] = ()  # those whom their cards put through, or out

    def __add__(self, other: "Cut") -> "Cut":
        return Cut(*(a + b for a, b in zip(astuple(self), astuple(other), strict=True)))


def levels_of(figures: Mapping[int, int]) -> list[list[int]]:
    """Groups the players who have the same figure, the lowest first."""
    ordered = sorted(figures, key=figures.__getitem__)
    return [list(level) for _figure, level in groupby(ordered, key=figures.__getitem__)]


def qualify(
    levels: Iterable[Sequence[int]],
    places: int,
    *,
    present: Container[int],
    cards: Mapping[int, Card],
) -> Cut:
    """Fills `places` from the top. Whoever is absent makes way for the next."""
    through: list[int] = []
    absent: list[int] = []
    for level in levels:
        if (left := places - len(through)) <= 0:
            break
        here = [player for player in level if player in present]
        absent += [player for player in level if player not in present]
        if len(here) > left:
            if len({cards[player] for player in here if player in cards}) < len(here):
                return Cut(tuple(through), tuple(absent), (tuple(here),))
            here.sort(key=lambda player: card_height(cards[player]), reverse=True)
            return Cut((*through, *here[:left]), tuple(absent), by_cards=tuple(here))
        through += here
    return Cut(tuple(through), tuple(absent))


def card_height(card: Card) -> tuple[int, int]:
    """Ranks a card. Aces are high; then spades beat hearts, diamonds and clubs, in that order."""
    return rank_of(card), SUITS.index(suit_of(card))
