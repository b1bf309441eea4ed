"""Putting right who sat where. Scores stay with the seats."""

from collections.abc import Mapping

from django.db import transaction
from django.utils.translation import gettext as _

from games.models import Game, GameEvent, Seat
from games.services import results
from games.services.games import check_players
from games.services.log import Edit, check_author, earlier_event, log
from salad_league.clubs.models import Player
from salad_league.core.errors import Invalid
from salad_league.core.locking import lock


@transaction.atomic
def replace_players(game: Game, replacements: Mapping[Player, Player], edit: Edit) -> Game:
    """For a tournament's game, its own service calls this and keeps the round in step."""
    if earlier_event(lock(game), edit):
        return game
    before = [seat.player for seat in game.seats.select_related("player") if seat.player]
    after = [replacements.get(player, player) for player in before]
    if game.club is None or after == before:
        raise Invalid("not_seated", _("Choose two different players, one from this game."))
    check_players(game.club, after)
    check_author(game, edit)
    # SQLite checks uniqueness row by row, so two rows cannot trade values in place.
    game.seats.all().delete()
    Seat.objects.bulk_create(Seat(game=game, position=n, player=p) for n, p in enumerate(after))
    log(game, GameEvent.Kind.RESEATED, edit, players=[player.public_id for player in after])
    results.rate_again(game)
    return game
