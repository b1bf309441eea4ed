"""Splits a night's fees between the house and the prizes, in whole cents."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

Who = TypeVar("Who")
PLACE, BOOBY = "place", "booby"


@dataclass(frozen=True)
class Terms:
    house_cut: int
    booby: int
    payouts: Sequence[int]  # percentages of the pot, the winner's first
    round_to: int


@dataclass(frozen=True)
class Prize(Generic[Who]):
    player: Who
    kind: str
    rank: int
    amount: int


@dataclass(frozen=True)
class Split(Generic[Who]):
    taken: int
    house: int
    prizes: list[Prize[Who]]
    remainder: int


def split(taken: int, terms: Terms, ranks: Mapping[Who, int]) -> Split[Who]:
    """Pays the house, then the booby prize, and shares the pot that is left between the places.

    Players of one rank share the places that they span. The remainder is what rounding leaves,
    and any prize that nobody is there to win.
    """
    house = min(terms.house_cut, taken)
    booby = min(terms.booby, taken - house)
    pot = taken - house - booby
    tied = defaultdict(list)
    for player, rank in ranks.items():
        tied[rank].append(player)

    def shared(kind: str, rank: int, cents: int) -> list[Prize[Who]]:
        each = cents // (len(tied[rank]) * terms.round_to) * terms.round_to
        return [Prize(player, kind, rank, each) for player in tied[rank] if each]

    prizes, ahead = [], 0
    for rank in sorted(tied):
        percent = sum(terms.payouts[ahead : ahead + len(tied[rank])])
        prizes += shared(PLACE, rank, pot * percent // 100)
        ahead += len(tied[rank])
    if tied:
        prizes += shared(BOOBY, max(tied), booby)
    return Split(taken, house, prizes, taken - house - sum(prize.amount for prize in prizes))
