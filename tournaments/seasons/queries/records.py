"""Finds a club's records and past champions, and the highlights of one night."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from django.core.cache import cache
from django.db.models import Count, Max, OuterRef, QuerySet, Subquery, Sum
from django.utils.translation import gettext as _

from games.engine.direction import Direction
from games.models import Game, OtherGame, Result, Seat
from games.models.game import as_played
from games.models.other_games import direction_of
from salad_league.clubs.models import Club, Player
from salad_league.core.i18n import gettext_noop
from tournaments.common.queries.rounds import games_of
from tournaments.models import Season, SeasonLine, SeasonRevision, Tournament
from tournaments.ranking.records import Played, Record, game_records, night_records
from tournaments.seasons.queries.seasons import results_of
from tournaments.standings.queries import CACHE_SECONDS

CACHE_FORMAT = 1  # raise it when a record is added or changed
MAX_HOLDERS = 5
TITLES = {
    "best_game": gettext_noop("Best game against par"),
    "lowest_total": gettext_noop("Lowest total at a table of %(size)d"),
    "highest_total": gettext_noop("Highest total at a table of %(size)d"),
    "most_wins": gettext_noop("Most games won"),
    "winning_run": gettext_noop("Most games won in a row"),
    "most_games": gettext_noop("Most games played"),
    "nights_won": gettext_noop("Most nights won"),
    "most_nights": gettext_noop("Most nights played"),
}
SCORES = ("best_game", "lowest_total")  # the other records are counts


@dataclass(frozen=True)
class Feat:
    player: Player
    game: Game | None


@dataclass(frozen=True)
class RecordRow:
    key: str
    title: str
    table_size: int | None
    figure: Fraction
    holders: list[Feat]
    others: int  # who are level with those listed


@dataclass(frozen=True)
class Title:
    season: Season
    champions: list[Player]


def club_records(club: Club, game: OtherGame | None = None) -> list[RecordRow]:
    """Finds a game's records, or Salad's. Casual and imported games count too."""
    games = club.games.filter(status=Game.Status.CONFIRMED, other_game=game)
    nights = club.tournaments.filter(status=Tournament.Status.FINISHED, other_game=game)
    direction = direction_of(game)

    def compute() -> dict[str, list[Record]]:
        of_nights = night_records(list(results_of(nights).values()))
        return game_records(played_in(games, direction)) | of_nights

    # A merge or its undoing moves seats, and leaves the games' versions as they were.
    # A restored archive repeats every count, with new primary keys.
    versions = [
        *games.aggregate(Max("pk"), Count("pk"), Sum("version")).values(),
        *nights.aggregate(Max("pk"), Count("pk"), Sum("version")).values(),
        *club.merges.aggregate(Count("pk"), Count("undone_at")).values(),
    ]
    key = f"records:{club.pk}:{game and game.pk}:{'.'.join(map(str, versions))}"
    return _rows(cache.get_or_set(key, compute, CACHE_SECONDS, CACHE_FORMAT) or {}, direction)


def highlights_of(night: Tournament) -> list[RecordRow]:
    found = game_records(played_in(games_of(night), night.direction))
    return _rows({key: found[key] for key in ("best_game", "most_wins")}, night.direction)


def past_champions(club: Club) -> list[Title]:
    """Lists each closed season's champions by its latest revision, the latest season first."""
    latest = SeasonRevision.objects.filter(season=OuterRef("revision__season")).order_by("-number")
    lines = SeasonLine.objects.filter(
        revision__season__club=club, is_champion=True, revision=Subquery(latest.values("pk")[:1])
    )
    champions = defaultdict(list)
    for line in lines.select_related("revision", "player"):
        champions[line.revision.season_id].append(line.player)
    closed = club.seasons.filter(is_closed=True).annotate(ends=Max("nights__starts_at"))
    return [Title(season, champions[season.pk]) for season in closed.order_by("-ends", "-pk")]


def played_in(games: QuerySet[Game], direction: Direction) -> list[Played]:
    seats: dict[int, dict[int, int]] = defaultdict(dict)
    ranked = Seat.objects.filter(game__in=games, ranked=True, player__isnull=False).order_by()
    for game, position, player in ranked.values_list("game", "position", "player"):
        seats[game][position] = player
    results = Result.objects.filter(game__in=games, status=Result.Status.CONFIRMED)
    in_order = results.order_by(*as_played("game__")).values_list("game", "totals")
    return [
        Played(game, [*map(direction.orient, totals)], seats[game]) for game, totals in in_order
    ]


def _rows(records: Mapping[str, list[Record]], direction: Direction) -> list[RecordRow]:
    listed = [_as_written(key, each, direction) for key, group in records.items() for each in group]
    shown = [holder for _key, record in listed for holder in record.holders[:MAX_HOLDERS]]
    players = Player.objects.in_bulk({holder.player for holder in shown})
    games = Game.objects.in_bulk({holder.game for holder in shown if holder.game})
    return [
        RecordRow(
            key,
            _(TITLES[key]) % {"size": record.table_size},
            record.table_size,
            record.figure,
            [Feat(players[who], games.get(game)) for who, game in record.holders[:MAX_HOLDERS]],
            max(len(record.holders) - MAX_HOLDERS, 0),
        )
        for key, record in listed
    ]


def _as_written(key: str, record: Record, direction: Direction) -> tuple[str, Record]:
    if key not in SCORES or not direction.high_wins:
        return key, record
    return key.replace("lowest", "highest"), replace(record, figure=direction.orient(record.figure))
