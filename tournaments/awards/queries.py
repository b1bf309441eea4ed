"""Gathers a closed season's awards, and each player's year."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from functools import cached_property

from django.db.models import TextChoices
from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import Game, OtherGame
from games.models.other_games import direction_of
from salad_league.clubs.models import Player
from salad_league.clubs.queries import by_name
from tournaments.awards import merits
from tournaments.groups.queries import Lineup, lineups_of, on_offer
from tournaments.models import Award, Season
from tournaments.ranking.records import Played
from tournaments.ranking.seasons import Cell
from tournaments.seasons.queries.records import played_in
from tournaments.seasons.queries.table import (
    Column,
    SeasonRow,
    SeasonTable,
    division_tables,
    official_table,
)


class Kind(TextChoices):
    CHAMPION = "champion"
    TEAM = "team"
    GROUP = "group"
    IMPROVED = "most_improved"
    BEST_GAME = "best_game"
    ATTENDANCE = "attendance"
    ADDED = "added"


@dataclass(frozen=True)
class Honour:
    kind: Kind
    title: str
    players: list[Player]
    detail: str = ""
    added: Award | None = None


@dataclass(frozen=True)
class OwnBest:
    """Describes a player's best game of one kind, in that game's own figures."""

    of: OtherGame | None
    total: int
    against_par: Fraction
    day: date


@dataclass(frozen=True)
class Position:
    """Says where a player finished in the table that the season shows them in."""

    rank: int | None
    field: int
    division: Lineup | None = None


@dataclass(frozen=True)
class Year:
    row: SeasonRow
    position: Position
    nights: list[tuple[Column, Cell]]
    games_won: int
    best: list[OwnBest]
    honours: list[Honour]


class YearEnd:
    """Reads a closed season. It rests on the frozen table, so later groups change nothing."""

    def __init__(self, season: Season) -> None:
        self.season, self.table = season, official_table(season)
        # After a merge a frozen table may have two lines for a player. The better stands.
        self.rows = {row.player.pk: row for row in reversed(self.table.rows)}

    @cached_property
    def honours(self) -> list[Honour]:
        added = self.season.awards.select_related("player")
        found = [
            Honour(Kind.CHAMPION, _("Champion"), self.table.champions),
            *self._of_groups(),
            self._most_improved(),
            *self._best_games(),
            self._best_attendance(),
            *(Honour(Kind.ADDED, each.title, [each.player], added=each) for each in added),
        ]
        return [honour for honour in found if honour.players]

    def years(self) -> list[Year]:
        """Lists the year of everyone in the table, by name."""
        won = Counter(
            player
            for games in self._played.values()
            for _game, totals, players in games
            for seat, player in players.items()
            if totals[seat] == min(totals)
        )
        positions = self._positions()
        return [
            Year(
                row := self.rows[player.pk],
                positions[player.pk],
                [
                    (n, cell)
                    for n, cell in zip(self.table.nights, row.line.cells, strict=True)
                    if cell
                ],
                won[player.pk],
                [
                    self._own_best(of, best[player.pk])
                    for of, best in self._best.items()
                    if player.pk in best
                ],
                [honour for honour in self.honours if player in honour.players],
            )
            for player in self._players(self.rows)
        ]

    def _positions(self) -> dict[int, Position]:
        positions = {}
        parts: Sequence[tuple[Lineup | None, SeasonTable]] = division_tables(
            self.season, self.table
        )
        for division, table in parts or [(None, self.table)]:
            field, named = len(table.ranked), division if division and division.public_id else None
            for row in reversed(table.rows):
                positions[row.player.pk] = Position(row.line.rank, field, named)
        return positions

    def _of_groups(self) -> Iterator[Honour]:
        teams = {row.id: row for row in self.table.teams.rows}
        for group in on_offer(self.season, lineups_of(self.season)):
            if group.public_id not in teams:
                best = [row.player for row in self.table.among(group).rows if row.line.rank == 1]
                yield Honour(Kind.GROUP, _("Best of %(group)s") % {"group": group}, best)
            elif teams[group.public_id].rank == 1:
                yield Honour(Kind.TEAM, _("Best team"), self._players(group.players), group.name)

    def _most_improved(self) -> Honour:
        gains = {key: merits.improvement(row.line) or Fraction(0) for key, row in self.rows.items()}
        gain = floatformat(float(max(gains.values(), default=0)), -1)
        detail = _("%(gain)s more place points a game in their later nights") % {"gain": gain}
        return Honour(
            Kind.IMPROVED, _("Most improved"), self._players(merits.leaders(gains)), detail
        )

    def _best_games(self) -> Iterator[Honour]:
        for of, best in self._best.items():
            margins = {player: -own.against_par for player, own in best.items()}
            margin = floatformat(float(max(margins.values(), default=0)), -1)
            title = _("Best game")
            if len(self._best) > 1:
                title = _("Best game of %(game)s") % {"game": of or _("Canadian Salad")}
            detail = _("%(margin)s better than the table's average") % {"margin": margin}
            yield Honour(Kind.BEST_GAME, title, self._players(merits.leaders(margins)), detail)

    def _best_attendance(self) -> Honour:
        nights = {key: len(row.line.played) for key, row in self.rows.items()}
        held = len(self.table.nights)
        detail = ngettext("%(most)d of %(held)d night", "%(most)d of %(held)d nights", held)
        detail %= {"most": max(nights.values(), default=0), "held": held}
        players = self._players(merits.leaders(nights))
        return Honour(Kind.ATTENDANCE, _("Best attendance"), players, detail)

    def _own_best(self, of: OtherGame | None, best: merits.BestGame) -> OwnBest:
        turn, day = direction_of(of).orient, self._games[best.game][1]
        return OwnBest(of, turn(best.total), turn(best.against_par), day)

    def _players(self, keys: Iterable[int]) -> list[Player]:
        return by_name(self.rows[key].player for key in keys if key in self.rows)

    @cached_property
    def _games(self) -> dict[int, tuple[int | None, date]]:
        """Maps the games of the nights that count to what was played, and on which day."""
        nights = [night.id for night in self.table.nights]
        games = Game.objects.filter(club=self.season.club_id, tournament_key__in=nights)
        return {pk: (of, day) for pk, of, day in games.values_list("pk", "other_game", "played_on")}

    @cached_property
    def _played(self) -> dict[OtherGame | None, list[Played]]:
        keys = defaultdict(list)
        for game, (of, _day) in self._games.items():
            keys[of].append(game)
        others = OtherGame.objects.in_bulk([key for key in keys if key])
        kinds = {key: others.get(key or 0) for key in sorted(keys, key=lambda key: key or 0)}
        return {
            of: played_in(Game.objects.filter(pk__in=keys[key]), direction_of(of))
            for key, of in kinds.items()
        }

    @cached_property
    def _best(self) -> dict[OtherGame | None, dict[int, merits.BestGame]]:
        return {of: merits.best_games(games) for of, games in self._played.items()}


def latest_year(player: Player) -> Season | None:
    """Finds the newest closed season that the player took part in."""
    seasons = player.club.seasons.filter(is_closed=True, revisions__lines__player=player)
    return seasons.order_by("pk").last()
