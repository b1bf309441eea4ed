from collections.abc import Iterable
from datetime import date

from django.db.models import F, OuterRef, Q, QuerySet, Subquery, Window
from django.db.models.functions import Rank

from games.models import Game, Ladder, Rating, RatingChange
from salad_league.clubs.models import Club, Player


def club_ratings(club: Club) -> QuerySet[Rating]:
    """Everyone with a rated game, the best first, each with a `rank`."""
    ratings = Rating.objects.filter(player__club=club).select_related("player")
    ranked = ratings.annotate(rank=Window(Rank(), order_by=F("rating").desc()))
    return ranked.order_by("-rating", "player")


def rating_of(player: Player) -> Rating | None:
    return Rating.objects.filter(player=player).first()


def rank_of(rating: Rating) -> int:
    better = Rating.objects.filter(player__club=rating.player.club_id, rating__gt=rating.rating)
    return 1 + better.count()


def changes_of(player: Player) -> QuerySet[RatingChange]:
    """The latest first."""
    return player.rating_changes.select_related("step__game").order_by("-games")


def changes_in(games: Iterable[Game]) -> dict[tuple[int, int], RatingChange]:
    """By the primary keys of game and player."""
    changes = RatingChange.objects.filter(step__game__in=list(games)).select_related("step")
    return {(change.step.game_id, change.player_id): change for change in changes}


def latest_changes(players: QuerySet[Player]) -> QuerySet[RatingChange]:
    """For each of these players who has any."""
    own = RatingChange.objects.filter(player=OuterRef("pk")).order_by("-games")
    return RatingChange.objects.filter(pk__in=players.values(last=Subquery(own.values("pk")[:1])))


def catching_up(club: Club) -> bool:
    return Ladder.objects.filter(club=club, stale_on__isnull=False).exists()


def from_place(day: date, number: int) -> Q:
    """Games, or steps of the replay, at or after this place in the order played."""
    return Q(played_on__gte=day) & ~Q(played_on=day, number__lt=number)
