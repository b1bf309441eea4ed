"""Defines what a sheet can say about one hand."""

from dataclasses import dataclass
from typing import Any, Self, assert_never

from games.engine.rules import Rules, check_seat
from games.engine.scoring import Counts, score_counts, score_revoke
from games.engine.sheet.counts import check_counts
from games.engine.sheet.points import check_points
from games.engine.sheet.shape import check_count_shape, check_points_shape


@dataclass(frozen=True)
class ByCounts:
    counts: dict[str, list[int]]

    @classmethod
    def of(cls, counts: Counts) -> Self:
        return cls({category: list(row) for category, row in counts.items()})


@dataclass(frozen=True)
class ByPoints:
    points: list[int]


@dataclass(frozen=True)
class Revoke:
    """Records a ruling against the player in this seat."""

    revoke: int


Writing = ByCounts | ByPoints | Revoke


def writing_to_data(writing: Writing) -> dict[str, Any]:
    return dict(vars(writing))


def writing_from_data(data: dict[str, Any]) -> Writing:
    """Reads back what `writing_to_data` gave."""
    if "counts" in data:
        return ByCounts(data["counts"])
    return ByPoints(data["points"]) if "points" in data else Revoke(data["revoke"])


def score_writing(rules: Rules, players: int, hand_number: int, writing: Writing) -> list[int]:
    """Returns each seat's points. It refuses only what cannot be scored at all."""
    match writing:
        case ByCounts(counts):
            check_count_shape(rules, players, hand_number, counts)
            return list(score_counts(rules, players, hand_number, counts))
        case ByPoints(points):
            check_points_shape(rules, players, hand_number, points)
            return list(points)
        case Revoke(seat):
            check_seat(players, seat)
            return list(score_revoke(rules, players, hand_number, seat))
        case _:
            assert_never(writing)


def check_writing(rules: Rules, players: int, hand_number: int, writing: Writing) -> None:
    """Checks whether a game could have gone this way. A ruling stands as it is."""
    match writing:
        case ByCounts(counts):
            check_counts(rules, players, hand_number, counts)
        case ByPoints(points):
            check_points(rules, players, hand_number, points)
