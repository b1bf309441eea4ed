"""Builds the table of teams for a night, and adds nights up for a season."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from fractions import Fraction
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from games.engine.direction import Direction
from tournaments.groups.queries import Lineup, teams_of
from tournaments.models import Tournament
from tournaments.ranking.standings import MEASURES, Standing
from tournaments.ranking.teams import COMMON_MEASURES, TeamLine, night_teams, season_teams
from tournaments.standings.queries import Row, cached_ranking, explain_tie, standings_of

_OF_SCORES = ("against_par", "total")  # the measures that a game's direction turns


@dataclass(frozen=True)
class TeamRow:
    id: str
    name: str
    rank: int | None
    figures: list[Fraction]  # as written, one for each of the table's measures
    tied: bool
    tie_break: str | None
    nights: int
    measures: Sequence[str]
    counted: list[Row] = field(default_factory=list)

    @property
    def score(self) -> Fraction:
        return self.figures[0]

    @property
    def by_measure(self) -> list[tuple[str, Fraction]]:
        return list(zip(self.measures, self.figures, strict=True))

    @property
    def tie(self) -> str:
        names = {measure: MEASURES[measure].name for measure in self.measures}
        return explain_tie(names, self.tie_break) if self.tied else ""


@dataclass(frozen=True)
class TeamTable:
    rows: list[TeamRow] = field(default_factory=list)

    @property
    def measures(self) -> Sequence[str]:
        return self.rows[0].measures if self.rows else ()

    @property
    def headings(self) -> list[str]:
        return [_(MEASURES[measure].name) for measure in self.measures]

    @property
    def has_ties(self) -> bool:
        return any(row.tied for row in self.rows)

    def as_data(self) -> list[dict[str, Any]]:
        """Stores a season's rows, with fractions as text so that they stay exact."""
        return [
            {key: value for key, value in asdict(row).items() if key != "counted"}
            | {"figures": list(map(str, row.figures)), "measures": list(row.measures)}
            for row in self.rows
        ]

    @classmethod
    def from_data(cls, rows: Sequence[dict[str, Any]]) -> "TeamTable":
        return cls(
            [replace(TeamRow(**row), figures=[*map(Fraction, row["figures"])]) for row in rows]
        )


class TeamNight(NamedTuple):
    """Holds what a finished night gives to its season's table of teams."""

    lines: list[TeamLine]
    names: dict[str, str]


def rank_teams(night: Tournament, teams: Sequence[Lineup], ranked: Sequence[Standing]) -> TeamNight:
    members = {team.public_id: team.players for team in teams}
    lines = night_teams(ranked, members, night.team_counts, night.measures)
    return TeamNight(lines, {team.public_id: team.name for team in teams})


def team_table(night: Tournament, *, net: bool | None = None) -> TeamTable:
    """Ranks a night's teams, by default on the scores that decide its winners."""
    if not (teams := teams_of(night)):
        return TeamTable()
    lines, names = rank_teams(night, teams, cached_ranking(night, net=net))
    players = {row.player.pk: row for row in standings_of(night, net=net)}
    return _table(lines, names, night.measures, night.direction, players)


def add_up(nights: Mapping[Tournament, TeamNight]) -> TeamTable:
    """Ranks a season's teams as its nights did or, where those differ, by place points."""
    if not (played := {night: own for night, own in nights.items() if own.lines}):
        return TeamTable()
    first = next(iter(played))
    is_uniform = len({(night.other_game_id, *night.measures) for night in played}) == 1
    measures = first.measures if is_uniform else COMMON_MEASURES
    names = {key: name for own in played.values() for key, name in own.names.items()}
    lines = season_teams([own.lines for own in played.values()], measures)
    return _table(lines, names, measures, first.direction, {})


def _table(
    lines: Sequence[TeamLine],
    names: Mapping[str, str],
    measures: Sequence[str],
    direction: Direction,
    players: Mapping[int, Row],
) -> TeamTable:
    def as_written(line: TeamLine, measure: str) -> Fraction:
        figure = line.figures[measure]
        return direction.orient(figure) if measure in _OF_SCORES else -figure

    return TeamTable(
        [
            TeamRow(
                line.team,
                names[line.team],
                line.rank,
                [as_written(line, measure) for measure in measures],
                line.tied,
                line.tie_break,
                line.nights,
                list(measures),
                [players[player] for player in line.counted if player in players],
            )
            for line in lines
        ]
    )
