"""Requests and works out reviews of finished online games."""

from dataclasses import asdict

from django.db import transaction
from django.utils.translation import gettext as _

from games.bots.review import MAX_PLAYS, review_game
from games.engine.state import GameState
from games.models import Game, OnlineGame, Review
from games.online.queries.state import moves_a_hand, state_of, table_of
from games.online.queries.visibility import open_state
from salad_league.core.db.locking import lock
from salad_league.core.errors import Conflict
from salad_league.core.jobs.dispatch import enqueue
from salad_league.core.jobs.workers import for_each

MISTAKES_SHOWN = 5


@transaction.atomic
def ask_for_review(game: Game, seat: int) -> Review:
    """Requests a review of one seat's play. Asking again gives the same one."""
    table = table_of(lock(game))
    if not open_state(table).finished:
        raise Conflict("game_unfinished", _("Only a game that was played out can be reviewed."))
    review, is_new = table.reviews.get_or_create(position=seat)
    if is_new:
        enqueue("games.tasks.write_reviews")
    return review


def write_reviews() -> None:
    for_each(Review.objects.filter(mistakes__isnull=True).order_by("pk"), _write_review)


def _write_review(review: Review) -> None:
    table = review.table
    state, seat = state_of(table), review.position
    own = [
        asdict(mistake)
        for mistake in review_game(state, seat, most=MAX_PLAYS)
        if _move_of(table, state, seat, mistake.hand, mistake.trick) not in table.timed_out
    ]
    Review.objects.filter(pk=review.pk).update(mistakes=own[:MISTAKES_SHOWN])


def _move_of(table: OnlineGame, state: GameState, seat: int, hand: int, trick: int) -> int:
    place = (seat - state.hands[hand - 1].tricks[trick - 1].leader) % state.players
    return (hand - 1) * moves_a_hand(table) + (trick - 1) * state.players + place
