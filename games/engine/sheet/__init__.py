"""Checks on a written sheet. None of them refuses what a legal game can produce."""

from games.engine.sheet.counts import check_counts
from games.engine.sheet.points import check_points, check_totals
from games.engine.sheet.shape import check_count_shape, check_points_shape, check_totals_shape

__all__ = [
    "check_count_shape",
    "check_counts",
    "check_points",
    "check_points_shape",
    "check_totals",
    "check_totals_shape",
]
