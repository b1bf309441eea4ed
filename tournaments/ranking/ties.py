"""Ranks by an ordered list of measures, and then shares the rank."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple, TypeVar

from tournaments.ranking.exact import over_one_denominator

Row = TypeVar("Row")
Key = Sequence[Fraction | int]  # a figure for each measure; the lowest is the best


class Placing(NamedTuple):
    rank: int
    tied: bool  # level with someone on the first measure
    tie_break: str | None  # the first measure by which nobody is level with them any more


def place(
    rows: Iterable[Row], measures: Sequence[str], key_of: Callable[[Row], Key], *, above: int = 0
) -> Iterator[tuple[Row, Placing]]:
    """Places rows best first, below `above` others. Those who share a rank keep their order."""
    listed = list(rows)
    columns = map(_whole, zip(*map(key_of, listed), strict=True))
    keyed = sorted(zip(zip(*columns, strict=True), listed, strict=True), key=lambda pair: pair[0])
    for _figure, group in groupby(keyed, key=lambda pair: pair[0][0]):
        keys, level = zip(*group, strict=True)
        for index, (key, row) in enumerate(zip(keys, level, strict=True)):
            neighbours = keys[max(index - 1, 0) : index] + keys[index + 1 : index + 2]
            depth = max((_agreement(key, other) for other in neighbours), default=len(measures))
            tie_break = measures[depth] if depth < len(measures) else None
            yield row, Placing(above + keys.index(key) + 1, len(level) > 1, tie_break)
        above += len(level)


def _whole(figures: Key) -> list[int]:
    """Scales figures to whole numbers in the same order, since fractions are slow to compare."""
    return over_one_denominator(figures)[0]


def _agreement(key: Key, other: Key) -> int:
    """Counts on how many measures, from the first, two players are level."""
    return next((i for i, (a, b) in enumerate(zip(key, other, strict=True)) if a != b), len(key))
