"""Adds, changes, retires and deletes a club's other games."""

from django.db import transaction
from django.db.models import ProtectedError
from django.utils.translation import gettext as _

from games.models import OtherGame
from games.other_games.queries import has_results, salad_name
from games.ratings.services import lock_ladder
from salad_league.accounts.models import User
from salad_league.clubs.models import Club
from salad_league.clubs.services import audit
from salad_league.clubs.services.clubs import renew_club
from salad_league.core.db.locking import lock
from salad_league.core.errors import Conflict
from salad_league.core.text import name_key
from salad_league.core.validation import assign

MAX_OTHER_GAMES = 30  # they all appear in one list to choose from
EDITABLE = ("name", "high_wins", "total", "retired")


@transaction.atomic
def create_other_game(club: Club, *, by: User | None, **settings: object) -> OtherGame:
    game = OtherGame(club=lock(club))
    assign(game, settings, EDITABLE)
    _check_name(game)
    if club.other_games.count() >= MAX_OTHER_GAMES:
        message = _("A club can keep %(most)d other games.") % {"most": MAX_OTHER_GAMES}
        raise Conflict("too_many_games", message)
    game.save()
    renew_club(club)
    audit.record(club, by, "other_game.created", game)
    return game


@transaction.atomic
def update_other_game(game: OtherGame, *, by: User | None, **changes: object) -> OtherGame:
    """Changes or retires a game. A new sum is asked only of the scores still to come."""
    club = lock(game.club)
    lock_ladder(club)  # a game's first result takes it too
    if not (changed := assign(lock(game), changes, EDITABLE)):
        return game
    if "name" in changed:
        _check_name(game)
    if "high_wins" in changed and has_results(game):
        message = _("%(game)s has results, so who wins it cannot change. Add another game instead.")
        raise Conflict("has_results", message % {"game": game}, field="high_wins")
    game.save(update_fields=changed)
    renew_club(club)
    audit.record(club, by, "other_game.changed", game, fields=changed)
    return game


@transaction.atomic
def delete_other_game(game: OtherGame, *, by: User | None) -> None:
    club = lock(game.club)
    if has_results(lock(game)):
        message = _("%(game)s has results, so it cannot be deleted. Retire it instead.")
        raise Conflict("has_results", message % {"game": game})
    audit.record(club, by, "other_game.deleted", game)
    try:
        game.delete()
    except ProtectedError as error:
        message = _("%(game)s is the game of “%(user)s”. Change or delete that, or retire it.")
        facts = {"game": game, "user": min(map(str, error.protected_objects))}
        raise Conflict("in_use", message % facts) from None
    renew_club(club)


def _check_name(game: OtherGame) -> None:
    others = game.club.other_games.exclude(public_id=game.public_id)
    taken = [*others.values_list("name", flat=True), "Canadian Salad", salad_name()]
    if name_key(game.name) in map(name_key, taken):
        message = _("The club already has a game called “%(name)s”.") % {"name": game}
        raise Conflict("name_taken", message, field="name")
