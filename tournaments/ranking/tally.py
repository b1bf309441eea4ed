"""Works out what each round is worth to each player."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from itertools import zip_longest

from tournaments.ranking.exact import added

MAX_PLACE_POINTS = 12  # divides evenly at tables of 3, 4, 5 and 7
EXCUSED_PLACE_POINTS = Fraction(MAX_PLACE_POINTS, 2)  # for a bye or a void game

# A finished game in seat order: who is ranked there, if anyone, and the total.
Seats = Sequence[tuple[int | None, int]]


class Kind(StrEnum):
    PLAYED = "played"
    PLAYING = "playing"
    VOID = "void"
    BYE = "bye"
    MISSED = "missed"


@dataclass(frozen=True)
class PlayedRound:
    """Holds each finished table's totals by player, and why the others present have none."""

    tables: Sequence[Mapping[int, int]]
    others: Mapping[int, Kind] = field(default_factory=dict)
    # By index into `tables`: totals that count toward par and places, and for nobody.
    stand_ins: Mapping[int, Sequence[int]] = field(default_factory=dict)

    @property
    def whole_tables(self) -> list[list[int]]:
        return [[*t.values(), *self.stand_ins.get(n, ())] for n, t in enumerate(self.tables)]


@dataclass(frozen=True, slots=True)
class Outcome:
    kind: Kind
    against_par: Fraction = Fraction(0)
    place_points: Fraction = Fraction(0)
    won: bool = False
    # The game's total. With no game, what stands in for one when raw totals are ranked.
    total: Fraction = Fraction(0)
    handicap: int = 0  # taken off `against_par`, and not off `total`


def as_played(games: Iterable[Seats], others: Mapping[int, Kind]) -> PlayedRound:
    tables: list[dict[int, int]] = []
    stand_ins = {}
    for seats in games:
        if ranked := {player: total for player, total in seats if player is not None}:
            stand_ins[len(tables)] = [total for player, total in seats if player is None]
            tables.append(ranked)
    return PlayedRound(tables, others, stand_ins)


def as_duplicate(games: Sequence[Seats], others: Mapping[int, Kind]) -> PlayedRound:
    """Compares those who held the same cards, in place of those who shared a table."""
    return as_played(zip(*games, strict=True), others)


def tally(
    played: PlayedRound,
    players: Iterable[int],
    charge: int | None,
    usual: Sequence[Sequence[int]] = (),
    handicaps: Mapping[int, int] | None = None,
) -> dict[int, Outcome]:
    """Values a round for each player.

    Missing it costs `charge` against par, or with None as much as an average last place. If every
    game was void, the averages are those of the `usual` tables: absent is never 0. `handicaps`
    count only in a game that was played.
    """
    whole = played.whole_tables
    known = whole if whole or Kind.PLAYING in played.others.values() else usual
    par = _mean_par(known)
    last_place = _mean(map(max, known)) - par
    cost = last_place if charge is None else Fraction(charge)
    without_game = {
        Kind.PLAYING: Outcome(Kind.PLAYING),
        Kind.VOID: Outcome(Kind.VOID, place_points=EXCUSED_PLACE_POINTS, total=par),
        Kind.BYE: Outcome(Kind.BYE, place_points=EXCUSED_PLACE_POINTS, total=par),
        Kind.MISSED: Outcome(Kind.MISSED, against_par=cost, total=par + cost),
    }
    outcomes = dict.fromkeys(players, without_game[Kind.MISSED])
    outcomes |= {p: without_game[kind] for p, kind in played.others.items() if p in outcomes}
    for table, totals in zip(played.tables, whole, strict=True):
        valued = _at_table(tuple(totals))
        if handicaps:
            valued = _net(valued, [handicaps.get(player, 0) for player in table])
        outcomes.update(zip(table, valued, strict=False))  # stand-ins come last
    return outcomes


def _net(scratch: Sequence[Outcome], handicaps: Sequence[int]) -> tuple[Outcome, ...]:
    """Takes each handicap off. Par stays as it was, and the places follow the net scores."""
    totals = [int(own.total) for own in scratch]
    by_net = _at_table(tuple(a - b for a, b in zip_longest(totals, handicaps, fillvalue=0)))
    return tuple(
        replace(net, against_par=own.against_par - points, total=own.total, handicap=points)
        for own, points, net in zip(scratch, handicaps, by_net, strict=False)
    )


@lru_cache(maxsize=8192)  # a new result leaves every other table as it was
def _at_table(totals: tuple[int, ...]) -> tuple[Outcome, ...]:
    par, least = _mean(totals), min(totals)
    return tuple(
        Outcome(Kind.PLAYED, t - par, place_points(t, totals), t == least, Fraction(t))
        for t in totals
    )


def place_points(total: int, totals: Sequence[int]) -> Fraction:
    """Returns the points for a place. Tied players share those of the places that they span."""
    half_beaten = 2 * sum(other > total for other in totals) + totals.count(total) - 1
    return Fraction(MAX_PLACE_POINTS * half_beaten, 2 * (len(totals) - 1))


def _mean_par(tables: Sequence[Sequence[int]]) -> Fraction:
    by_size = Counter[int]()
    for totals in tables:
        by_size[len(totals)] += sum(totals)
    return added(Fraction(total, size) for size, total in by_size.items()) / (len(tables) or 1)


def _mean(figures: Iterable[int]) -> Fraction:
    listed = list(figures)
    return Fraction(sum(listed), len(listed) or 1)
