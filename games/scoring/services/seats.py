"""Changes who sits where. For a tournament's game, its own services keep the round in step."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from games.models import Game, GameEvent, Seat
from games.scoring.queries.sheets import has_scores
from games.scoring.services import results
from games.scoring.services.games import check_lineup
from games.scoring.services.log import Edit, check_author, earlier_event, log
from salad_league.clubs.models import Player
from salad_league.core.db.locking import lock
from salad_league.core.errors import Conflict, Invalid

MIN_RANKED = 2  # one alone has nobody to be ranked against


class Sitter(NamedTuple):
    player: Player
    ranked: bool = True


def sitters_of(game: Game) -> list[Sitter]:
    seats = game.seats.select_related("player")
    return [Sitter(seat.player, seat.ranked) for seat in seats if seat.player]


@transaction.atomic
def replace_players(game: Game, replacements: Mapping[Player, Player], edit: Edit) -> Game:
    """Puts other players in these seats. Scores stay with the seats."""
    if earlier_event(lock(game), edit):
        return game
    before = sitters_of(game)
    if any(sitter.player in replacements and not sitter.ranked for sitter in before):
        raise Invalid("stand_in", _("A stand-in's seat is changed from the desk's round."))
    after = [Sitter(replacements.get(player, player), ranked) for player, ranked in before]
    return reseat(game, after, edit)


@transaction.atomic
def reseat(game: Game, sitters: Sequence[Sitter], edit: Edit) -> Game:
    """Reseats a game. Its size decides the deck, so that can change only before the first score."""
    before = sitters_of(lock(game))
    if game.is_online:
        raise Conflict("online_game", _("The seats of an online game cannot be changed."))
    if game.club is None or list(sitters) == before:
        raise Invalid("not_seated", _("Choose two different players, one from this game."))
    if len(sitters) != len(before) and has_scores(game):
        raise Conflict("has_scores", _("A score is in, so the number of players cannot change."))
    check_lineup(game.club, [sitter.player for sitter in sitters])
    if sum(sitter.ranked for sitter in sitters) < MIN_RANKED:
        raise Invalid("too_many_stand_ins", _("Too few are left to rank. Declare the game void."))
    check_author(game, edit)
    # SQLite checks uniqueness row by row, so two rows cannot trade values in place.
    game.seats.all().delete()
    Seat.objects.bulk_create(
        Seat(game=game, position=position, player=player, ranked=ranked)
        for position, (player, ranked) in enumerate(sitters)
    )
    players = [sitter.player.public_id for sitter in sitters]
    stand_ins = [sitter.player.public_id for sitter in sitters if not sitter.ranked]
    log(game, GameEvent.Kind.RESEATED, edit, players=players, stand_ins=stand_ins)
    results.rate_again(game)
    return game
