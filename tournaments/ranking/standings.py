"""A tournament's standings: an ordered list of named measures, then a shared rank."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby

from salad_league.core.i18n import gettext_noop
from tournaments.ranking.tally import Kind, Outcome, PlayedRound, tally


@dataclass(frozen=True)
class Standing:
    player: int
    rounds: tuple[Outcome, ...]
    penalty: int = 0
    rank: int = 0
    # Level with someone on the first measure; `tie_break` is the one that parted them, if any.
    tied: bool = False
    tie_break: str | None = None

    @property
    def games(self) -> int:
        return sum(outcome.kind == Kind.PLAYED for outcome in self.rounds)

    @property
    def total(self) -> int:
        return sum(int(outcome.total) for outcome in self.rounds if outcome.kind == Kind.PLAYED)

    @property
    def charged_total(self) -> Fraction:
        """Absent is never 0, which is a perfect game."""
        return sum((outcome.total for outcome in self.rounds), Fraction(self.penalty))

    @property
    def against_par(self) -> Fraction:
        return sum((outcome.against_par for outcome in self.rounds), Fraction(self.penalty))

    @property
    def place_points(self) -> Fraction:
        return sum((outcome.place_points for outcome in self.rounds), Fraction(0))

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


def rank(
    rounds: Sequence[PlayedRound],
    *,
    measures: Sequence[str] = DEFAULT_MEASURES,
    charge: int | None = None,
    penalties: Mapping[int, int] | None = None,
) -> list[Standing]:
    """The best first. Someone who played no game is left out."""
    players = sorted({player for played in rounds for table in played.tables for player in table})
    tallies = [tally(played, players, charge) for played in rounds]
    rows = [
        Standing(player, tuple(t[player] for t in tallies), (penalties or {}).get(player, 0))
        for player in players
    ]
    keys = {row.player: [MEASURES[name].lowest_first(row) for name in measures] for row in rows}
    rows.sort(key=lambda row: keys[row.player])

    ranked: list[Standing] = []
    for _figure, group in groupby(rows, key=lambda row: keys[row.player][0]):
        level, ahead = list(group), len(ranked)
        level_keys = [keys[row.player] for row in level]
        for index, row in enumerate(level):
            key = level_keys[index]
            neighbours = level_keys[max(index - 1, 0) : index] + level_keys[index + 1 : index + 2]
            depth = max((_agreement(key, other) for other in neighbours), default=len(measures))
            tie_break = measures[depth] if depth < len(measures) else None
            place = ahead + level_keys.index(key) + 1
            ranked.append(replace(row, rank=place, tied=len(level) > 1, tie_break=tie_break))
    return ranked


def _agreement(key: Sequence[Fraction | int], other: Sequence[Fraction | int]) -> int:
    """On how many measures, from the first, two players are level."""
    return next((i for i, (a, b) in enumerate(zip(key, other, strict=True)) if a != b), len(key))
