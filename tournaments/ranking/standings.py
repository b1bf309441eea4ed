"""Ranks a tournament by an ordered list of named measures, and then shares the rank."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import groupby

from salad_league.core.i18n import gettext_noop
from tournaments.ranking.exact import added
from tournaments.ranking.tally import Kind, Outcome, PlayedRound, tally
from tournaments.ranking.ties import Key, place


@dataclass(frozen=True)
class Stage:
    """Names the last round of a cut that someone played. It has a place once the result counts."""

    round_number: int
    place: int | None = None
    total: int | None = None


@dataclass(frozen=True)
class Standing:
    player: int
    rounds: tuple[Outcome, ...]
    penalty: int = 0
    rank: int = 0
    # Level with someone on the first measure; `tie_break` is the one that parted them, if any.
    tied: bool = False
    tie_break: str | None = None
    stage: Stage | None = None

    @property
    def games(self) -> int:
        return sum(outcome.kind == Kind.PLAYED for outcome in self.rounds)

    @property
    def total(self) -> int:
        return sum(int(outcome.total) for outcome in self.rounds if outcome.kind == Kind.PLAYED)

    @cached_property
    def charged_total(self) -> Fraction:
        """Returns the total with a charge for absence, since 0 would be a perfect game."""
        return added([self.penalty, -self.handicap, *[outcome.total for outcome in self.rounds]])

    @property
    def handicap(self) -> int:
        """Returns what net standings have taken off, over all their games."""
        return sum(outcome.handicap for outcome in self.rounds)

    @cached_property
    def against_par(self) -> Fraction:
        return added([self.penalty, *[outcome.against_par for outcome in self.rounds]])

    @cached_property
    def place_points(self) -> Fraction:
        return added([outcome.place_points for outcome in self.rounds])

    @property
    def wins(self) -> int:
        return sum(outcome.won for outcome in self.rounds)

    @property
    def playing(self) -> bool:
        return any(outcome.kind == Kind.PLAYING for outcome in self.rounds)


@dataclass(frozen=True)
class Measure:
    name: str
    lowest_first: Callable[[Standing], Fraction | int]


MEASURES = {
    "against_par": Measure(gettext_noop("score against par"), lambda row: row.against_par),
    "place_points": Measure(gettext_noop("place points"), lambda row: -row.place_points),
    "wins": Measure(gettext_noop("wins"), lambda row: -row.wins),
    "total": Measure(gettext_noop("raw total"), lambda row: row.charged_total),
}
DEFAULT_MEASURES = ("against_par", "place_points", "wins")
# It comes before the others for those who made a cut.
AT_TABLE = "place_at_table"
_NO_PLACE = Fraction(5, 2)  # with no result at that table: midway down a table of four
_PLACE_AT_TABLE = Measure(
    gettext_noop("place at their last table"),
    lambda row: (row.stage and row.stage.place) or _NO_PLACE,
)


def rank(
    rounds: Sequence[PlayedRound],
    *,
    measures: Sequence[str] = DEFAULT_MEASURES,
    charge: int | None = None,
    penalties: Mapping[int, int] | None = None,
    stages: Mapping[int, Stage] | None = None,
    handicaps: Mapping[int, int] | None = None,
) -> list[Standing]:
    """Ranks the players, the best first. Someone who played no game is left out.

    Whoever reached a later stage of a cut ranks above all who did not.
    """
    penalties, stages = penalties or {}, stages or {}
    players = {player for played in rounds for table in played.tables for player in table}
    players |= stages.keys()
    usual = [totals for played in rounds for totals in played.whole_tables]
    tallies = [tally(played, players, charge, usual, handicaps) for played in rounds]
    rows = [
        Standing(p, tuple(t[p] for t in tallies), penalties.get(p, 0), stage=stages.get(p))
        for p in sorted(players)
    ]
    return _by_stage(rows, measures)


def rank_among(
    rows: Iterable[Standing], players: Container[int], measures: Sequence[str]
) -> list[Standing]:
    """Ranks some of the players afresh. Their figures stay those of the whole field."""
    return _by_stage([copy(row) for row in rows if row.player in players], measures)


def _by_stage(rows: list[Standing], measures: Sequence[str]) -> list[Standing]:
    rows.sort(key=lambda row: -_reached(row))
    ranked: list[Standing] = []
    for reached, group in groupby(rows, key=_reached):
        ranked += _order(list(group), [AT_TABLE, *measures] if reached else measures, len(ranked))
    return ranked


def measure_named(name: str) -> Measure:
    return _PLACE_AT_TABLE if name == AT_TABLE else MEASURES[name]


def _reached(row: Standing) -> int:
    return row.stage.round_number if row.stage else 0


def _order(rows: list[Standing], measures: Sequence[str], above: int) -> list[Standing]:
    def key_of(row: Standing) -> Key:
        return [measure_named(name).lowest_first(row) for name in measures]

    ranked = []
    for row, placing in place(rows, measures, key_of, above=above):
        tied = placing.tied and not (row.stage and row.stage.place is None)
        # Nobody has seen the row yet, and a copy would have to add up its rounds again.
        vars(row).update(rank=placing.rank, tied=tied, tie_break=placing.tie_break)
        ranked.append(row)
    return ranked
