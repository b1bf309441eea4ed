"""Stores what an online game adds to a paper one. The cards are here, in no event or result."""

from functools import cached_property

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models.game import Game

MAX_ONLINE_PLAYERS = 8
MIN_TURN_SECONDS = 5
DAY = 24 * 3600
CLOCKS = {
    15: _("15 seconds"),
    30: _("30 seconds"),
    60: _("1 minute"),
    120: _("2 minutes"),
    DAY: _("A day"),
}


class DealSet(models.Model):
    """Holds every hand's deal, shuffled at the start. The tables of a duplicate round share one."""

    # For each hand, each seat's cards run together: "2C9CKH".
    deals = models.JSONField(editable=False)
    shared = models.BooleanField(_("duplicate"), default=False)

    def __str__(self) -> str:
        return gettext("Deals %(number)s") % {"number": self.pk}


class OnlineGame(models.Model):
    """Holds the play so far. It changes only under its game's lock, and ends with the game."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="online")
    deal_set = models.ForeignKey(DealSet, models.PROTECT, related_name="tables", editable=False)
    # Every card so far, run together. They are not events, which anyone may read.
    plays = models.TextField(blank=True, editable=False)
    # Counts changes, so that a card wakes this table's pages and not the whole tournament's.
    version = models.PositiveIntegerField(default=0)
    clock = models.PositiveIntegerField(_("seconds for a turn"), null=True, blank=True)
    waiting = models.BooleanField(_("waiting for friends"), default=False)
    touched = models.BooleanField(_("a person has played a card"), default=False)
    # When the server plays the next card: at once for a bot, at the deadline for a person.
    due_at = models.DateTimeField(_("next card due"), null=True, blank=True, db_index=True)
    timed_out = models.JSONField(default=list)  # the moves, from 0, that a bot made for a person
    missed = models.JSONField(default=list)  # by seat, how many turns in a row ran out
    # For each seat that a private link has opened, the digest of the browser that has its cards.
    holders = models.JSONField(default=dict, db_default={}, editable=False)
    moved_at = models.DateTimeField(_("last card"), default=timezone.now, db_index=True)
    # How many cards had been played when a player was last told by letter that it was their turn.
    told_at_move = models.PositiveSmallIntegerField(null=True, editable=False)

    class Meta:
        verbose_name = _("online game")

    def __str__(self) -> str:
        return str(self.game)

    @property
    def moves(self) -> int:
        return len(self.plays) // 2

    @cached_property
    def seat_keys(self) -> dict[str, int]:
        """Maps each key to the seat that it opens, as they stood when first asked."""
        return dict(self.keys.values_list("key", "position"))

    @property
    def page_version(self) -> str:
        return f"{self.game.version}.{self.version}"


class SeatKey(models.Model):
    """Opens a seat. Keys are made when the game begins, and never follow a player.

    So nothing done to a player afterwards, such as a new link, a claim or a merge, lets anyone in.
    """

    table = models.ForeignKey(OnlineGame, models.CASCADE, related_name="keys", db_index=False)
    position = models.PositiveSmallIntegerField()
    # An account's id, a private link's id, or the digest of a guest's secret.
    key = models.CharField(max_length=80, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "key"], name="one_seat_per_key")]

    def __str__(self) -> str:
        return gettext("Seat %(number)d") % {"number": self.position + 1}


class Review(models.Model):
    """Holds the plays that cost one seat most. Until a worker finds them, `mistakes` is null."""

    table = models.ForeignKey(OnlineGame, models.CASCADE, related_name="reviews", db_index=False)
    position = models.PositiveSmallIntegerField(_("seat"))
    mistakes = models.JSONField(null=True, editable=False)
    created_at = models.DateTimeField(_("asked for"), default=timezone.now)

    class Meta:
        verbose_name = _("review")
        constraints = [
            models.UniqueConstraint(fields=["table", "position"], name="one_review_per_seat")
        ]
        indexes = [
            models.Index(fields=["id"], condition=Q(mistakes__isnull=True), name="reviews_to_do")
        ]

    def __str__(self) -> str:
        return gettext("Seat %(number)d") % {"number": self.position + 1}

    @property
    def ready(self) -> bool:
        return self.mistakes is not None
