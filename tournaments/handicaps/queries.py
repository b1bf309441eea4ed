"""Reads a club's handicaps for one game, and what past games propose."""

from dataclasses import dataclass
from fractions import Fraction

from django.db.models import QuerySet

from games.common.queries import confirmed_seats
from games.models import Game, OtherGame
from games.models.game import as_played
from games.models.other_games import direction_of
from salad_league.clubs.models import Club, Player
from salad_league.clubs.queries import by_name
from tournaments.models import Handicap
from tournaments.ranking.handicaps import form_of

GAMES_READ = 3000  # the club's latest: years of a weekly night


@dataclass(frozen=True)
class HandicapRow:
    player: Player
    points: int
    games: int = 0
    average: Fraction | None = None  # against par, as the game writes it
    proposed: int | None = None


def handicaps_in(club: Club, game: OtherGame | None) -> QuerySet[Handicap]:
    """Returns the handicaps for an other game or, with None, for Canadian Salad."""
    return Handicap.objects.filter(player__club=club, other_game=game)


def borrows_handicaps(club: Club, game: OtherGame | None) -> bool:
    """Tells whether an other game has no list of its own, and so uses the club's main one."""
    if game is None or handicaps_in(club, game).exists():
        return False
    return handicaps_in(club, None).exists()


def handicap_rows(club: Club, game: OtherGame | None) -> list[HandicapRow]:
    """Lists the roster by name, each with their handicap and the one that their form proposes."""
    points = dict(handicaps_in(club, game).values_list("player", "points"))
    played = club.games.filter(status=Game.Status.CONFIRMED, other_game=game)
    latest = played.order_by(*as_played()).reverse().values_list("pk", flat=True)[:GAMES_READ]
    seats = confirmed_seats(club.games.filter(pk__in=(keys := list(latest))))
    forms, turn = form_of(seats[key] for key in keys if key in seats), direction_of(game).orient
    rows = []
    for player in by_name(club.players.filter(anonymised_at=None)):
        own = points.get(player.pk, 0)
        if form := forms.get(player.pk):
            rows.append(HandicapRow(player, own, form.games, turn(form.average), form.handicap))
        else:
            rows.append(HandicapRow(player, own))
    return rows
