"""Reads ratings. Each game has its own, and `game=None` means those of Canadian Salad."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from django.db.models import F, Max, OuterRef, Q, QuerySet, Subquery, Window
from django.db.models.functions import Coalesce, Rank

from games.common.queries import confirmed_scores
from games.models import Game, Ladder, OtherGame, Rating, RatingChange, RatingPreview
from games.models.game import as_played
from games.rating_systems.order import NO_ROUND, Position, StartTimes
from games.rating_systems.replay import Table
from salad_league.clubs.models import Club, Group, Player

ACTIVE_FOR = timedelta(days=365)
_CHUNK = 2000  # games read at a time


@dataclass(frozen=True)
class Restated:
    """Holds one player in a preview. Ranks are among the active."""

    player: Player
    rating_now: float
    rating: float
    rank_now: int
    rank: int


def ladder_of(club: Club) -> Ladder:
    """Returns the club's ladder, or an unsaved one with the defaults before its first result."""
    return Ladder.objects.filter(club=club).first() or Ladder(club=club)


def settings_of(club: Club, game: OtherGame | None = None) -> Ladder | OtherGame:
    """Returns the row that holds a game's rating system."""
    return game or ladder_of(club)


def ratings_in(club: Club, game: OtherGame | None) -> QuerySet[Rating]:
    return Rating.objects.filter(player__club=club, other_game=game)


def active_since(club: Club, game: OtherGame | None = None) -> date:
    """Dates activity back from the club's latest rated game, so that a break empties no list."""
    latest = ratings_in(club, game).aggregate(day=Max("last_played"))["day"]
    return latest - ACTIVE_FOR if latest else date.min


def club_ratings(
    club: Club,
    game: OtherGame | None = None,
    *,
    active_only: bool = False,
    group: Group | None = None,
) -> QuerySet[Rating]:
    """Returns all rated players, the best first, each with `active` and a `rank` among these."""
    is_active = Q(last_played__gte=active_since(club, game))
    ratings = ratings_in(club, game).select_related("player")
    if group:
        ratings = ratings.filter(player__in_groups__group=group)
    ranked = (ratings.filter(is_active) if active_only else ratings).annotate(
        active=is_active, rank=Window(Rank(), order_by=F("rating").desc())
    )
    return ranked.order_by("-rating", "player")


def rating_of(player: Player, game: OtherGame | None = None) -> Rating | None:
    return Rating.objects.filter(player=player, other_game=game).first()


def experience_of(player: Player) -> tuple[date, int]:
    """Returns the day of their latest rated game of any kind, and how many they have played."""
    ratings = player.ratings.all()  # which a list of players prefetches
    latest = max((rating.last_played for rating in ratings), default=date.min)
    return latest, sum(rating.games for rating in ratings)


def rank_of(rating: Rating) -> int | None:
    """Returns the player's rank among the active, or None if they are not active."""
    club, game = rating.player.club, rating.other_game
    if rating.last_played < (since := active_since(club, game)):
        return None
    active = ratings_in(club, game).filter(last_played__gte=since)
    return 1 + active.filter(rating__gt=rating.rating).count()


def changes_of(player: Player) -> QuerySet[RatingChange]:
    """Returns the player's rating changes in all games. Those of one game are the latest first."""
    return player.rating_changes.select_related("step__game", "other_game").order_by("-games")


def changes_in(games: Iterable[Game]) -> dict[tuple[int, int], RatingChange]:
    """Returns these games' rating changes, by the primary keys of game and player."""
    changes = RatingChange.objects.filter(step__in=[game.pk for game in games])
    return {(change.step_id, change.player_id): change for change in changes}


def latest_changes(players: QuerySet[Player], game: OtherGame | None) -> QuerySet[RatingChange]:
    """Returns the latest rating change of each of these players who has one."""
    own = RatingChange.objects.filter(player=OuterRef("pk"), other_game=game).order_by("-games")
    return RatingChange.objects.filter(pk__in=players.values(last=Subquery(own.values("pk")[:1])))


def catching_up(club: Club) -> bool:
    """Tells whether ratings are stale. Ask before reading them, or old ones may pass for new."""
    return Ladder.objects.filter(club=club, stale_on__isnull=False).exists()


def from_position(games: QuerySet[Game], position: Position) -> QuerySet[Game]:
    """Keeps the games at or after this position in the order played."""
    day, start, round_, number = position
    in_round = Q(stage__gt=round_) | Q(stage=round_, number__gte=number)
    later = Q(played_on__gt=day) | Q(start_time__gt=start) | Q(in_round, start_time=start)
    return games.alias(stage=Coalesce("round_number", NO_ROUND)).filter(later, played_on__gte=day)


def latest_starts(club: Club, game: OtherGame | None, first: date, last: date) -> StartTimes:
    """Finds the latest start of each of these days, among the games that have a number."""
    games = club.games.filter(other_game=game, played_on__range=(first, last), number__isnull=False)
    return StartTimes(games.order_by().values_list("played_on").annotate(Max("start_time")))


def rated_games(club: Club) -> QuerySet[Game]:
    """Returns the club's rated games of every kind, in the order in which they are rated."""
    return club.games.filter(status=Game.Status.CONFIRMED, rated=True).order_by(*as_played())


def rated_tables(games: Sequence[int]) -> dict[int, Table]:
    """Maps each game to its table, except where a lone player has only stand-ins to play."""
    return {game: table for game, table in confirmed_scores(games).items() if len(table) > 1}


def all_tables(club: Club, game: OtherGame | None = None) -> list[Table]:
    """Lists every table that a replay from nothing is fed."""
    games, tables = list(rated_games(club).filter(other_game=game).values_list("pk", flat=True)), []
    for start in range(0, len(games), _CHUNK):
        found = rated_tables(chunk := games[start : start + _CHUNK])
        tables += [found[pk] for pk in chunk if pk in found]
    return tables


def previews_of(club: Club, game: OtherGame | None = None) -> QuerySet[RatingPreview]:
    """Returns the club's one preview, if it is of this game."""
    return RatingPreview.objects.filter(club=club, other_game=game).order_by("pk")


def restated(preview: RatingPreview) -> list[Restated]:
    """Lists the active players, in the order that the new settings would give them."""
    club, game = preview.club, preview.other_game
    lapsed = ratings_in(club, game).filter(last_played__lt=active_since(club, game))
    players = club.players.exclude(pk__in=lapsed.values("player")).in_bulk()
    rows = [row for row in preview.ratings if row[0] in players]
    now, then = _ranks(row[1] for row in rows), _ranks(row[2] for row in rows)
    found = [Restated(players[pk], old, new, now[old], then[new]) for pk, old, new in rows]
    return sorted(found, key=lambda row: row.rank)


def _ranks(ratings: Iterable[float]) -> dict[float, int]:
    ranks: dict[float, int] = {}
    for rank, rating in enumerate(sorted(ratings, reverse=True), 1):
        ranks.setdefault(rating, rank)
    return ranks
