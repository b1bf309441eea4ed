"""Clears away online games that nobody came back to."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import DealSet, Game
from games.scoring.services.log import Edit
from games.scoring.services.scores import void_game
from salad_league.clubs.models import HIDDEN, Club
from salad_league.clubs.queries import club_language
from salad_league.core.db.locking import lock
from salad_league.core.jobs.workers import for_each

ABANDONED_AFTER = timedelta(days=14)
GUEST_GAMES_KEPT = timedelta(days=30)


def clear_away() -> None:
    """Voids a club's abandoned games and deletes guests'. A tournament's are left to its desk."""
    for_each(_abandoned().filter(club__isnull=False, tournament_key=""), _void_abandoned)
    _abandoned().filter(club=None).delete()
    Game.objects.filter(club=None, online__moved_at__lt=timezone.now() - GUEST_GAMES_KEPT).delete()
    delete_unused_deals()


def delete_unused_deals() -> None:
    """Waits while any club is hidden, since a restore stores deals some steps before the games."""
    if not Club._base_manager.filter(slug__startswith=HIDDEN).exists():
        DealSet.objects.filter(tables=None).delete()


def _abandoned() -> QuerySet[Game]:
    cutoff = timezone.now() - ABANDONED_AFTER
    return Game.objects.filter(status=Game.Status.PLAYING, online__moved_at__lt=cutoff)


@transaction.atomic
def _void_abandoned(game: Game) -> None:
    if _abandoned().filter(pk=lock(game).pk).exists():
        with club_language(game.club):
            reason = _("Abandoned: no card was played for %(days)d days.")
        void_game(game, Edit(by=None, reason=reason % {"days": ABANDONED_AFTER.days}))
