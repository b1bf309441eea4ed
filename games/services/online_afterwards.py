"""Reviews of finished online games, and clearing away those that nobody came back to."""

from dataclasses import asdict
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.bots.review import MOST_PLAYS, review_game
from games.engine.state import GameState
from games.models import DealSet, Game, OnlineGame, Review
from games.queries.online import moves_a_hand, open_state, state_of, table_of
from games.services.log import Edit
from games.services.scores import void_game
from salad_league.clubs.languages import club_language
from salad_league.core.dispatch import nudge
from salad_league.core.errors import Conflict
from salad_league.core.locking import lock
from salad_league.core.workers import for_each

MISTAKES_SHOWN = 5
ABANDONED_AFTER = timedelta(days=14)
GUEST_GAMES_KEPT = timedelta(days=30)


@transaction.atomic
def ask_for_review(game: Game, seat: int) -> Review:
    """Asking again gives the same one."""
    table = table_of(lock(game))
    if not open_state(table).finished:
        raise Conflict("game_unfinished", _("Only a game that was played out can be reviewed."))
    review, is_new = table.reviews.get_or_create(position=seat)
    if is_new:
        nudge("games.tasks.write_reviews")
    return review


def write_reviews() -> None:
    for_each(Review.objects.filter(mistakes__isnull=True).order_by("pk"), _write_review)


def clear_away() -> None:
    """A club's abandoned game is voided, a guest's deleted. A tournament's is left to its desk."""
    for_each(_abandoned().filter(club__isnull=False, tournament_key=""), _void_abandoned)
    _abandoned().filter(club=None).delete()
    Game.objects.filter(club=None, online__moved_at__lt=timezone.now() - GUEST_GAMES_KEPT).delete()
    DealSet.objects.filter(tables=None).delete()


def _write_review(review: Review) -> None:
    table = review.table
    state, seat = state_of(table), review.position
    own = [
        asdict(mistake)
        for mistake in review_game(state, seat, most=MOST_PLAYS)
        if _move_of(table, state, seat, mistake.hand, mistake.trick) not in table.timed_out
    ]
    Review.objects.filter(pk=review.pk).update(mistakes=own[:MISTAKES_SHOWN])


def _move_of(table: OnlineGame, state: GameState, seat: int, hand: int, trick: int) -> int:
    place = (seat - state.hands[hand - 1].tricks[trick - 1].leader) % state.players
    return (hand - 1) * moves_a_hand(table) + (trick - 1) * state.players + place


def _abandoned() -> QuerySet[Game]:
    cutoff = timezone.now() - ABANDONED_AFTER
    return Game.objects.filter(status=Game.Status.PLAYING, online__moved_at__lt=cutoff)


@transaction.atomic
def _void_abandoned(game: Game) -> None:
    if _abandoned().filter(pk=lock(game).pk).exists():
        with club_language(game.club):
            reason = _("Abandoned: no card was played for %(days)d days.")
        void_game(game, Edit(by=None, reason=reason % {"days": ABANDONED_AFTER.days}))
