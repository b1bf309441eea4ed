"""Sums up one night: its podium, its highlights and the season's leaders after it."""

from dataclasses import dataclass

from games.models import Game
from salad_league.clubs.models import Player
from tournaments.common.queries.rounds import games_of
from tournaments.models import Tournament
from tournaments.seasons.queries.records import RecordRow, highlights_of
from tournaments.seasons.queries.seasons import fixtures_of
from tournaments.seasons.queries.table import SeasonRow, live_table
from tournaments.standings.queries import Row, standings_of

PODIUM = 3
LEADERS = 5


@dataclass(frozen=True)
class Leader:
    row: SeasonRow
    rank_before: int | None

    @property
    def player(self) -> Player:
        return self.row.player


@dataclass(frozen=True)
class Summary:
    players: int
    games: int
    podium: list[Row]
    highlights: list[RecordRow]
    leaders: list[Leader]  # of the season just after this night, if it counts


def summary_of(night: Tournament) -> Summary:
    rows = standings_of(night)
    return Summary(
        len(rows),
        games_of(night).filter(status=Game.Status.CONFIRMED).count(),
        [row for row in rows if row.standing.rank <= PODIUM],
        highlights_of(night),
        _leaders_after(night),
    )


def _leaders_after(night: Tournament) -> list[Leader]:
    if (season := night.season) is None:
        return []
    counted = [each for each in fixtures_of(season) if each.counts]
    index = next((index for index, each in enumerate(counted) if each.night == night), None)
    if index is None:
        return []
    before = {row.player: row.line.rank for row in live_table(season, counted[:index]).rows}
    after = live_table(season, counted[: index + 1]).ranked
    return [Leader(row, before.get(row.player)) for row in after if (row.line.rank or 0) <= LEADERS]
