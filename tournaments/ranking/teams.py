"""Ranks teams by adding up their best members, on one night and over a season."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from tournaments.ranking.exact import added
from tournaments.ranking.standings import MEASURES, Standing
from tournaments.ranking.ties import place

# They can be added up over nights of any game.
COMMON_MEASURES = ("place_points", "wins")

Figures = Mapping[str, Fraction]  # by measure, each turned so that the lowest is the best


@dataclass(frozen=True)
class TeamLine:
    team: str
    figures: Figures
    counted: tuple[int, ...] = ()  # on a night, the members who were added up, the best first
    nights: int = 0  # in a season, those on which it had a full side
    rank: int | None = None  # None for a team that is short
    tied: bool = False
    tie_break: str | None = None


def night_teams(
    standings: Iterable[Standing],
    teams: Mapping[str, Collection[int]],
    counts: int,
    measures: Sequence[str],
) -> list[TeamLine]:
    """Ranks teams by their best `counts` members, and then lists those with fewer ranked."""
    own = {
        row.player: {name: measure.lowest_first(row) for name, measure in MEASURES.items()}
        for row in standings
    }
    lines = []
    for team, members in teams.items():
        ranked = sorted(own.keys() & members, key=lambda p: ([own[p][m] for m in measures], p))
        best = tuple(ranked[:counts])
        lines.append(TeamLine(team, _sum([own[player] for player in best]), best))
    full = [line for line in lines if len(line.counted) == counts]
    return _ranked(full, measures) + [line for line in lines if len(line.counted) < counts]


def season_teams(nights: Sequence[Sequence[TeamLine]], measures: Sequence[str]) -> list[TeamLine]:
    """Adds up nights. A team with no rank on one is given the figures of that night's last team.

    So staying away never pays. A team that never had a full side is listed without a rank.
    """
    ranked = [{line.team: line.figures for line in night if line.rank} for night in nights]
    last_places = [(night, list(night.values())[-1]) for night in ranked if night]
    lines = [
        TeamLine(
            team,
            _sum([night.get(team, last) for night, last in last_places]),
            nights=sum(team in night for night in ranked),
        )
        for team in dict.fromkeys(line.team for night in nights for line in night)
    ]
    full = _ranked([line for line in lines if line.nights], measures)
    return full + [line for line in lines if not line.nights]


def _sum(parts: Sequence[Mapping[str, Fraction | int]]) -> Figures:
    return {name: added(part[name] for part in parts) for name in MEASURES}


def _ranked(lines: Iterable[TeamLine], measures: Sequence[str]) -> list[TeamLine]:
    placed = place(lines, measures, lambda line: [line.figures[name] for name in measures])
    return [replace(line, **placing._asdict()) for line, placing in placed]
