"""Computes exact figures more quickly than `Fraction`, which reduces itself at every step."""

from collections.abc import Iterable
from fractions import Fraction
from math import lcm


def over_one_denominator(figures: Iterable[int | Fraction]) -> tuple[list[int], int]:
    ratios = [figure.as_integer_ratio() for figure in figures]
    common = lcm(*[below for _above, below in ratios])
    return [above * (common // below) for above, below in ratios], common


def added(figures: Iterable[int | Fraction]) -> Fraction:
    numerators, denominator = over_one_denominator(figures)
    return Fraction(sum(numerators), denominator)
