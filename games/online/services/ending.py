"""Ends an online game at its last card, with a result, an unrated one, or none."""

from collections import Counter

from django.utils.translation import gettext as _

from games.engine.state import GameState
from games.models import Game, GameEvent, OnlineGame, Result
from games.scoring.services import results
from games.scoring.services.log import Edit, log
from games.scoring.services.scores import void_game
from salad_league.clubs.queries import club_language


def conclude(table: OnlineGame, state: GameState) -> None:
    """Ends the game. The caller holds its lock, and has written the last hand."""
    game = table.game
    if table.timed_out and not table.touched:
        with club_language(game.club):
            reason = _("Nobody played a card.")
        void_game(game, Edit(by=None, reason=reason))
        return
    if game.club_id and (absent := _mostly_played_by_the_clock(table, state)):
        _unrank(game, absent)
    edit = Edit(by=None, at_table=True)
    results.add_revision(game, state.totals, Result.Source.COUNTS, False, edit)


def rank_absent_again(game: Game) -> None:
    """Undoes `_unrank`, for a game that is to be played afresh."""
    last = game.events.filter(kind__in=[GameEvent.Kind.RESEATED, GameEvent.Kind.ONLINE]).last()
    if last and (absent := last.data.get("absent")):
        game.seats.filter(position__in=absent).update(ranked=True)


def _unrank(game: Game, absent: list[int]) -> None:
    """Makes these seats stand-ins, so that their players have missed the round."""
    seats = game.seats.filter(position__in=absent, ranked=True)
    absent = [seat.position for seat in seats]
    seats.update(ranked=False)
    game.rated = False
    game.save(update_fields=["rated"])
    if not absent:
        return
    people = list(game.seats.filter(bot="").values_list("player__public_id", "ranked"))
    with club_language(game.club):
        reason = _("A bot stood in for most of someone's cards, so they have missed this game.")
    log(
        game,
        GameEvent.Kind.RESEATED,
        Edit(by=None, at_table=True, reason=reason),
        players=[player for player, _ranked in people],
        stand_ins=[player for player, ranked in people if not ranked],
        absent=absent,
    )


def _mostly_played_by_the_clock(table: OnlineGame, state: GameState) -> list[int]:
    leaders = [trick.leader for hand in state.hands for trick in hand.tricks]
    moves = (divmod(move, state.players) for move in table.timed_out)
    by_seat = Counter((leaders[trick] + place) % state.players for trick, place in moves)
    return [seat for seat, cards in by_seat.items() if 2 * cards > len(leaders)]
