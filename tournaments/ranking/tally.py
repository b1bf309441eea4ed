"""What each round is worth to each player."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction

MOST_PLACE_POINTS = 12  # divides evenly at tables of 3, 4, 5 and 7


class Kind(StrEnum):
    PLAYED = "played"
    PLAYING = "playing"
    VOID = "void"
    BYE = "bye"
    MISSED = "missed"


@dataclass(frozen=True)
class PlayedRound:
    """Each finished table's totals by player, and why the others who were present have none."""

    tables: Sequence[Mapping[int, int]]
    others: Mapping[int, Kind] = field(default_factory=dict)
    # By index into `tables`: totals that count toward par and places, and for nobody.
    stand_ins: Mapping[int, Sequence[int]] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Outcome:
    kind: Kind
    against_par: Fraction = Fraction(0)
    place_points: Fraction = Fraction(0)
    won: bool = False
    # The game's total. With no game, what stands in for one when raw totals are ranked.
    total: Fraction = Fraction(0)


def tally(played: PlayedRound, players: Iterable[int], charge: int | None) -> dict[int, Outcome]:
    """A missed round costs `charge` against par, or with None as much as an average last place."""
    whole = [[*t.values(), *played.stand_ins.get(n, ())] for n, t in enumerate(played.tables)]
    pars = [_mean(totals) for totals in whole]
    par = _mean(pars)
    last_place = _mean(map(max, whole)) - par
    cost = last_place if charge is None else Fraction(charge)
    half = Fraction(MOST_PLACE_POINTS, 2)
    without_game = {
        Kind.PLAYING: Outcome(Kind.PLAYING),
        Kind.VOID: Outcome(Kind.VOID, place_points=half, total=par),
        Kind.BYE: Outcome(Kind.BYE, place_points=half, total=par),
        Kind.MISSED: Outcome(Kind.MISSED, against_par=cost, total=par + cost),
    }
    outcomes = {player: without_game[played.others.get(player, Kind.MISSED)] for player in players}
    for table, totals, table_par in zip(played.tables, whole, pars, strict=True):
        for player, total in table.items():
            points, won = place_points(total, totals), total == min(totals)
            outcomes[player] = Outcome(Kind.PLAYED, total - table_par, points, won, Fraction(total))
    return outcomes


def place_points(total: int, totals: Sequence[int]) -> Fraction:
    """Tied players share the points of the places that they span."""
    half_beaten = 2 * sum(other > total for other in totals) + totals.count(total) - 1
    return Fraction(MOST_PLACE_POINTS * half_beaten, 2 * (len(totals) - 1))


def _mean(figures: Iterable[int | Fraction]) -> Fraction:
    listed = list(figures)
    return Fraction(sum(listed), len(listed)) if listed else Fraction(0)
