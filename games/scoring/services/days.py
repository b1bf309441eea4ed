"""Dates a game that is not played when its round starts, as in a home league."""

from datetime import date

from django.db import transaction
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.models import Game, GameEvent
from games.ratings import services as ratings
from games.scoring.queries.sheets import likely_day
from games.scoring.services.log import Edit, log
from salad_league.clubs.models import Club
from salad_league.core.db.locking import lock
from salad_league.core.errors import Conflict, Forbidden, Invalid
from salad_league.core.years import FIRST_YEAR, LAST_YEAR


@transaction.atomic
def set_day(game: Game, day: date, edit: Edit) -> Game:
    """Records the day that a table has agreed on or, once it has a result, the day it played."""
    if lock(game).status == Game.Status.VOID:
        raise Conflict("void", _("This game is void."))
    if edit.at_table and game.is_settled:
        raise Conflict("settled", _("This result is settled. Only the desk can change it."))
    if game.club and day != game.own_day:
        _date(game, game.club, day, edit, is_played=game.status != Game.Status.PLAYING)
    return game


def date_result(game: Game, edit: Edit) -> None:
    """Dates a game that is getting a result. The caller holds the lock.

    A home game that is sent in with no day gets the one agreed, or today if that has not come.
    """
    if (club := game.club) is None:
        return
    if edit.played_on or game.play_by or game.own_day:
        day = edit.played_on or likely_day(game)
        if day != game.played_on or (game.play_by and day != game.own_day):
            _date(game, club, day, edit, is_played=True)
    elif game.played_on > club.today():  # it was played early
        game.played_on = club.today()
        game.save(update_fields=["played_on"])


def _date(game: Game, club: Club, day: date, edit: Edit, *, is_played: bool) -> None:
    _check_day(game, club, day, edit, is_played=is_played)
    earliest = min(day, game.played_on)
    game.own_day = day
    if is_played:
        game.played_on = day
    game.save(update_fields=["own_day", "played_on"])
    log(game, GameEvent.Kind.DATED, edit, day=day.isoformat())
    if is_played and game.number and game.rated:
        ratings.mark_stale(club, earliest)


def _check_day(game: Game, club: Club, day: date, edit: Edit, *, is_played: bool) -> None:
    if edit.at_table and not game.play_by:
        raise Forbidden("desk_only", _("Only the desk can change the day of this game."))
    if not FIRST_YEAR <= day.year <= LAST_YEAR:
        message = _("The year must be from %(first)d to %(last)d.")
        years = {"first": FIRST_YEAR, "last": LAST_YEAR}
        raise Invalid("invalid", message % years, field="played_on")
    if is_played and day > club.today():
        raise Invalid("future_date", _("That date has not come yet."), field="played_on")
    began = min(game.played_on, timezone.localdate(game.created_at, club.zone))
    if edit.at_table and day < began and day != game.own_day:
        message = _("This round began on %(day)s. Only the desk can give an earlier day.")
        raise Invalid("too_early", message % {"day": date_format(began)}, field="played_on")
