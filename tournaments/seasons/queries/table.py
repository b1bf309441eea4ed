"""Builds a season's table as the results now give it, or as a revision froze it."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from datetime import date
from fractions import Fraction
from typing import Any

from django.utils.translation import gettext as _

from games.engine.direction import Direction
from salad_league.clubs.models import Player
from tournaments.groups.queries import Lineup, divisions_of
from tournaments.models import Season, SeasonLine, SeasonRevision, Tournament
from tournaments.ranking import seasons as ranking
from tournaments.ranking.seasons import MEASURES, Cell, Finish, Line, Method, Scoring
from tournaments.seasons.queries.seasons import Fixture, day_of, fixtures_of
from tournaments.standings.queries import explain_tie
from tournaments.teams.queries import TeamTable, add_up

MAX_LEADERS = 40  # the rows that a page shows before its fold


@dataclass(frozen=True)
class Column:
    """Describes a night that counts."""

    id: str
    name: str
    day: date


@dataclass(frozen=True)
class SeasonRow:
    player: Player
    line: Line  # as written
    scoring: Scoring
    is_champion: bool  # if the season ended now
    division: str = ""  # its public id. A revision stores it, so that no merge moves the line

    @property
    def score(self) -> Fraction:
        return ranking.score(self.line, self.scoring)

    @property
    def average(self) -> Fraction | None:
        """Returns their average against par. Over several games it would mean nothing."""
        return None if self.scoring.mixed else self.line.average

    @property
    def race(self) -> list[Fraction | None]:
        return ranking.race(self.line, self.scoring)

    @property
    def decider(self) -> Fraction | int | None:
        """Returns their figure in the measure that parted a tie."""
        return MEASURES[self.line.tie_break].of(self.line) if self.line.tie_break else None

    @property
    def needs_last_measure(self) -> bool:
        """Whether the first tie-break left them level, and the second parted them."""
        return self.line.tie_break in self.scoring.order[2:]

    @property
    def tie(self) -> str:
        """Explains the row's tie in a sentence, or returns nothing."""
        if not self.line.tied:
            return ""
        names = {measure: MEASURES[measure].name for measure in self.scoring.order}
        return explain_tie(names, self.line.tie_break)


@dataclass(frozen=True)
class SeasonTable:
    scoring: Scoring
    nights: list[Column]
    rows: list[SeasonRow]
    revision: SeasonRevision | None = None
    direction: Direction = Direction.LOW_WINS  # of its averages
    net: bool = False  # the handicaps are counted
    # With handicaps: the scratch table beside a net one, or the net beside a scratch one.
    other: "SeasonTable | None" = None
    teams: TeamTable = field(default_factory=TeamTable)

    def select(self, group: Lineup | None, net: bool | None) -> "SeasonTable":
        """Returns the net or the scratch table, of everyone or of one group."""
        table = self.other if self.other and net == self.other.net else self
        return table.among(group) if group else table

    def among(self, group: Lineup) -> "SeasonTable":
        """Ranks a group's players afresh, on the scores that they have in this table."""
        if any(row.division == group.public_id for row in self.rows):
            return self.ranked_afresh([row for row in self.rows if row.division == group.public_id])
        return self.ranked_afresh([row for row in self.rows if row.player.pk in group.players])

    def ranked_afresh(self, rows: Sequence[SeasonRow]) -> "SeasonTable":
        """Returns a table of some of its rows alone."""

        def turned(line: Line, key: int) -> Line:  # for ranking, and then back again
            return replace(as_written(line, self.scoring, self.direction), player=key)

        # Lines go by their place in `rows`, since after a merge two may be one player's.
        lines = [turned(row.line, at) for at, row in enumerate(rows)]
        own = [
            replace(row := rows[line.player], line=turned(line, row.line.player))
            for line in ranking.rank_among(lines, [range(len(rows))], self.scoring)
        ]
        return replace(self, rows=own, other=None)

    @property
    def by_average(self) -> bool:
        return self.scoring.method == Method.AVERAGE

    @property
    def tie_breaks(self) -> list[str]:
        """The names of the measures that part a tie, in order."""
        return [_(MEASURES[measure].name) for measure in self.scoring.order[1:]]

    @property
    def leaders(self) -> list[SeasonRow]:
        return self.rows[:MAX_LEADERS]

    @property
    def trailing(self) -> list[SeasonRow]:
        return self.rows[MAX_LEADERS:]

    @property
    def ranked(self) -> list[SeasonRow]:
        return [row for row in self.rows if row.line.rank]

    @property
    def contenders(self) -> list[SeasonRow]:
        """Lists those who can be given a place in the final."""
        return [row for row in self.ranked if not row.player.anonymised_at]

    @property
    def champions(self) -> list[Player]:
        return [row.player for row in self.rows if row.is_champion]

    def agrees_with(self, other: "SeasonTable") -> bool:
        """Compares two tables. A night's new name or date does not count as a correction."""
        return self._content() == other._content()

    def _content(self) -> object:
        rows = [
            json.dumps([r.player.pk, r.line.rank, r.is_champion, r.division, _figures(r.line)])
            for r in self.rows
        ]
        other = self.other and self.other._content()
        teams = sorted((row.id, row.rank, row.figures) for row in self.teams.rows)
        return self.scoring, [night.id for night in self.nights], sorted(rows), other, teams


def official_table(season: Season, fixtures: Sequence[Fixture] | None = None) -> SeasonTable:
    """Returns the table as it stands, or the latest revision once the season is closed."""
    revision = season.revisions.last() if season.is_closed else None
    return frozen_table(revision) if revision else live_table(season, fixtures)


def division_tables(season: Season, table: SeasonTable) -> list[tuple[Lineup, SeasonTable]]:
    """Parts a table into each division's, and then that of the players who are in none."""
    divisions = divisions_of(season)
    if not divisions or not any(row.division for row in table.rows):  # or it predates them
        return []
    parts = [*divisions, Lineup("", _("In no division"), frozenset())]
    rows: dict[str, list[SeasonRow]] = {part.public_id: [] for part in parts}
    for row in table.rows:
        rows[row.division if row.division in rows else ""].append(row)
    return [(part, table.ranked_afresh(own)) for part in parts if (own := rows[part.public_id])]


def live_table(season: Season, fixtures: Sequence[Fixture] | None = None) -> SeasonTable:
    """Ranks the nights that count. A higher division ranks above all of a lower one."""
    fixtures = fixtures_of(season) if fixtures is None else fixtures
    counted = [each for each in fixtures if each.counts]
    mixed = len({each.night.other_game_id for each in counted}) > 1
    scoring = replace(season.scoring, mixed=mixed)
    direction = Direction.LOW_WINS if mixed else (counted[0].night if counted else season).direction
    divisions = divisions_of(season)
    division_of = {player: each.public_id for each in divisions for player in each.players}

    def lines_by(net: bool) -> list[Line]:
        nights = [each.given.scored_by(scoring.method, net=net) for each in counted]
        ranked = ranking.season_table(nights, scoring)
        if divisions:
            others = {line.player for line in ranked} - division_of.keys()
            ranked = ranking.rank_among(ranked, [*(d.players for d in divisions), others], scoring)
        return [as_written(line, scoring, direction) for line in ranked]

    has_handicaps = any(each.night.handicapped for each in counted)
    lines = lines_by(net := has_handicaps and season.by_net)
    champions = _champions(fixtures, lines)
    # An organiser may let someone into the final who played on no night that counts.
    outsiders = sorted(champions - {line.player for line in lines})
    lines += [Line(player, (None,) * len(counted)) for player in outsiders]
    players = season.club.players.in_bulk([line.player for line in lines])

    def row(line: Line) -> SeasonRow:
        key = line.player
        return SeasonRow(players[key], line, scoring, key in champions, division_of.get(key, ""))

    table = SeasonTable(
        scoring,
        [_column(each.night, season) for each in counted],
        [row(line) for line in lines],
        direction=direction,
        net=net,
        teams=add_up({each.night: each.given.teams for each in counted}),
    )
    return _beside(table, [row(line) for line in lines_by(not net)]) if has_handicaps else table


def _beside(table: SeasonTable, rows: list[SeasonRow]) -> SeasonTable:
    return replace(table, other=replace(table, rows=rows, net=not table.net))


def as_written(line: Line, scoring: Scoring, direction: Direction) -> Line:
    """Turns a ranked player's figures back into the game's own. It must not be ranked again."""
    if not direction.high_wins:
        return line

    def turned(cell: Cell) -> Cell:
        finish = replace(cell.finish, against_par=direction.orient(cell.finish.against_par))
        worth = finish.against_par if scoring.method == Method.AVERAGE else cell.worth
        return Cell(finish, worth, cell.dropped)

    return replace(line, cells=tuple(cell and turned(cell) for cell in line.cells))


def frozen_table(revision: SeasonRevision) -> SeasonTable:
    kept = revision.scoring
    points = tuple(kept["position_points"])
    scoring = Scoring(
        Method(kept["method"]),
        kept["best_nights"],
        kept["qualifying_games"],
        points,
        kept.get("mixed", False),
    )
    lines = list(revision.lines.select_related("player"))

    def row(stored: SeasonLine, rank: int | None, figures: dict[str, Any]) -> SeasonRow:
        line = _line(stored.player_id, rank, figures)
        division = stored.figures.get("division", "")
        return SeasonRow(stored.player, line, scoring, stored.is_champion, division)

    table = SeasonTable(
        scoring,
        [Column(key, name, date.fromisoformat(day)) for key, name, day in revision.nights],
        [row(stored, stored.rank, stored.figures) for stored in lines],
        revision,
        Direction.of(kept.get("high_wins")),
        net=bool(kept.get("net")),
        teams=TeamTable.from_data(revision.teams),
    )
    others = [(stored, own) for stored in lines if (own := stored.figures.get("other"))]
    others.sort(key=lambda pair: pair[1]["position"])
    return _beside(table, [row(s, own["rank"], own) for s, own in others]) if others else table


def as_revision(table: SeasonTable, season: Season) -> tuple[SeasonRevision, list[SeasonLine]]:
    """Turns a table into unsaved rows, which `frozen_table` reads back."""
    nights = [[night.id, night.name, night.day.isoformat()] for night in table.nights]
    scoring = asdict(table.scoring) | {"high_wins": table.direction.high_wins, "net": table.net}
    revision = SeasonRevision(
        season=season, scoring=scoring, nights=nights, teams=table.teams.as_data()
    )
    others = {
        row.player: {"other": _figures(row.line) | {"rank": row.line.rank, "position": position}}
        for position, row in enumerate(table.other.rows if table.other else ())
    }
    return revision, [
        SeasonLine(
            revision=revision,
            player=row.player,
            rank=row.line.rank,
            is_champion=row.is_champion,
            figures=_figures(row.line) | {"division": row.division} | others.get(row.player, {}),
        )
        for row in table.rows
    ]


def changes_between(
    before: SeasonTable, after: SeasonTable
) -> list[tuple[Player, SeasonRow | None, SeasonRow | None]]:
    """Lists everyone whose rank, score or title differs, with their row in each."""
    old = {row.player: row for row in reversed(before.rows)}
    new = {row.player: row for row in after.rows}

    def outcome(row: SeasonRow | None) -> object:
        return row and (row.line.rank, row.score, row.is_champion)

    pairs = [(player, old.get(player), new.get(player)) for player in {**new, **old}]
    return [pair for pair in pairs if outcome(pair[1]) != outcome(pair[2])]


def _champions(fixtures: Sequence[Fixture], lines: Sequence[Line]) -> set[int]:
    """Returns the best ranked of those who won the final or, with no final, of all."""
    ranks = {line.player: line.rank for line in lines if line.rank}
    won = {key for each in fixtures if each.night.is_season_final for key in each.winners}
    best = min((ranks[key] for key in won or ranks if key in ranks), default=None)
    return {key for key in won or ranks if ranks.get(key) == best}


def _column(night: Tournament, season: Season) -> Column:
    return Column(night.public_id, night.name, day_of(night, season.club))


def _figures(line: Line) -> dict[str, object]:
    """Stores a line's figures, with fractions as text such as 37/4, so that they stay exact."""
    cells = [
        cell
        and {
            "rank": cell.finish.rank,
            "games": cell.finish.games,
            "place_points": str(cell.finish.place_points),
            "against_par": str(cell.finish.against_par),
            "worth": str(cell.worth),
            "dropped": cell.dropped,
        }
        for cell in line.cells
    ]
    return {"cells": cells, "tied": line.tied, "tie_break": line.tie_break}


def _line(player: int, rank: int | None, kept: dict[str, Any]) -> Line:
    cells = tuple(_cell(cell) if cell else None for cell in kept["cells"])
    return Line(player, cells, rank, kept["tied"], kept["tie_break"])


def _cell(kept: dict[str, Any]) -> Cell:
    points, against_par = Fraction(kept["place_points"]), Fraction(kept["against_par"])
    finish = Finish(kept["rank"], kept["games"], points, against_par)
    return Cell(finish, Fraction(kept["worth"]), kept["dropped"])
