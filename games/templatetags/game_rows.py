"""Draws long lists of seats and ratings through `core.caching.fragment_cache`."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from django import template
from django.utils.safestring import SafeString

from games.common.queries import Score
from games.models import OtherGame, Rating
from games.models.other_games import Playable
from games.ratings.queries import experience_of
from salad_league.clubs.models import Club, Player
from salad_league.core.caching.fragment_cache import draw_rows

register = template.Library()


class SeatRow(NamedTuple):
    name: str
    player: str  # on a shared page, which picks out its visitor's rows by this
    is_me: bool
    stands_in: bool
    won: bool
    deals: bool
    total: int | None


class RatingRow(NamedTuple):
    slug: str
    query: str
    player: str
    name: str
    rank: int
    rating: float
    games: int
    last_played: date
    provisional: bool
    active: bool


@register.simple_tag(takes_context=True)
def seat_rows(context: template.Context, scores: Iterable[Score]) -> SafeString:
    shared, access, dealing = context.get("shared"), context.get("access"), context.get("dealing")
    me = access.player if access and not shared else None
    rows = (
        SeatRow(
            name=score.name,
            player=score.player.public_id if shared and score.player else "",
            is_me=me is not None and score.player == me,
            stands_in=score.player is not None and not score.ranked,
            won=score.place == 1,
            deals=bool(dealing) and position == 0 and score.total is None,
            total=score.total,
        )
        for position, score in enumerate(scores)
    )
    return draw_rows("scoring/rows/seat.html", rows)


@register.simple_tag
def rating_rows(club: Club, ratings: Iterable[Rating], game: OtherGame | None = None) -> SafeString:
    """Draws the rows of `club_ratings`, which adds `rank` and `active`."""
    rows = (
        RatingRow(
            slug=club.slug,
            query=game_query(game),
            player=row.player.public_id,
            name=str(row.player),
            rank=vars(row)["rank"],
            rating=row.rating,
            games=row.games,
            last_played=row.last_played,
            provisional=row.provisional,
            active=vars(row)["active"],
        )
        for row in ratings
    )
    return draw_rows("ratings/rows/rating.html", rows)


@register.filter
def rated_games(player: Player) -> int:
    return experience_of(player)[1]


@register.filter
def game_query(game: OtherGame | None) -> str:
    """Returns what keeps a link on an other game."""
    return f"?game={game.public_id}" if game else ""


@register.filter
def as_written(points: int, played: Playable) -> int:
    """Turns points that count against a player into the game's own."""
    return played.direction.orient(points)
