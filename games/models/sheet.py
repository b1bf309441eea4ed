"""Stores what is written about a game: its log, its results, and disputes over them."""

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models.game import CODE_LENGTH, Game
from salad_league.accounts.models import User
from salad_league.clubs.models import Club, Player
from salad_league.core.ids import PublicModel
from salad_league.core.validation import printable

REASON_LENGTH = 500


class GameEvent(models.Model):
    """Records one event of a game's log. Rows are only ever added; the sheet is read from them."""

    class Kind(models.TextChoices):
        HAND = "hand", _("Hand recorded")
        CLEARED = "cleared", _("Hand rubbed out")
        SUBMITTED = "submitted", _("Result sent in")
        RESULT = "result", _("Result confirmed")
        VOID = "void", _("Game declared void")
        RESEATED = "reseated", _("Seats corrected")
        DISPUTED = "disputed", _("Dispute raised")
        SETTLED = "settled", _("Dispute settled")
        ONLINE = "online", _("Put online")
        OFFLINE = "offline", _("Put back on paper")
        HANDED_ON = "handed_on", _("Seat handed on")
        DATED = "dated", _("Day set")

    game = models.ForeignKey(Game, models.CASCADE, related_name="events", db_index=False)
    sequence = models.PositiveIntegerField(_("sequence"))
    kind = models.CharField(_("kind"), max_length=16, choices=Kind)
    data = models.JSONField(_("details"), default=dict)
    reason = models.CharField(_("reason"), max_length=REASON_LENGTH, blank=True)
    request_key = models.CharField(max_length=80, blank=True)
    # Who: an organiser at the desk, or someone at the table, who may be known as a player.
    at_table = models.BooleanField(_("from the table"), default=False)
    actor = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    device = models.CharField(max_length=64, blank=True)
    own_game = models.BooleanField(_("by an organiser who played in it"), default=False)
    created_at = models.DateTimeField(_("when"), default=timezone.now)

    class Meta:
        verbose_name = _("event")
        ordering = ["sequence"]
        constraints = [
            models.UniqueConstraint(fields=["game", "sequence"], name="one_event_per_sequence"),
            models.UniqueConstraint(
                fields=["game", "request_key"],
                condition=~Q(request_key=""),
                name="one_event_per_request",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.sequence}. {self.get_kind_display()}"


class Result(models.Model):
    """Holds one revision of a game's totals. A correction adds a row and supersedes this one."""

    class Status(models.TextChoices):
        SUBMITTED = "submitted", _("To be confirmed")
        CONFIRMED = "confirmed", _("Confirmed")
        SUPERSEDED = "superseded", _("Superseded")

    class Source(models.TextChoices):
        COUNTS = "counts", _("Counted hand by hand")
        POINTS = "points", _("Points hand by hand")
        TOTALS = "totals", _("Totals only")
        IMPORT = "import", _("Imported totals")

    game = models.ForeignKey(Game, models.CASCADE, related_name="results", db_index=False)
    revision = models.PositiveIntegerField(_("revision"))
    status = models.CharField(_("status"), max_length=16, choices=Status, default=Status.CONFIRMED)
    totals = models.JSONField(_("totals in seat order"))
    source = models.CharField(_("source"), max_length=16, choices=Source)
    overruled = models.BooleanField(_("a check was overruled"), default=False)
    reason = models.CharField(_("reason"), max_length=REASON_LENGTH, blank=True)
    entered_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(_("when"), default=timezone.now)

    class Meta:
        verbose_name = _("result")
        ordering = ["revision"]
        constraints = [
            models.UniqueConstraint(fields=["game", "revision"], name="one_result_per_revision"),
            models.UniqueConstraint(
                fields=["game"], condition=~Q(status="superseded"), name="one_standing_result"
            ),
        ]

    def __str__(self) -> str:
        return gettext("Revision %(number)d") % {"number": self.revision}


class Dispute(PublicModel):
    """Holds another version of a hand or of the totals, or an objection. It changes no score."""

    class Kind(models.TextChoices):
        CONFLICT = "conflict", _("Two versions of a hand")
        LATE = "late", _("Arrived after the result was settled")
        OBJECTION = "objection", _("A player disputes the result")

    class Status(models.TextChoices):
        OPEN = "open", _("Open")
        ACCEPTED = "accepted", _("Accepted")
        DISMISSED = "dismissed", _("Set aside")

    game = models.ForeignKey(Game, models.CASCADE, related_name="disputes")
    kind = models.CharField(_("kind"), max_length=16, choices=Kind)
    status = models.CharField(_("status"), max_length=16, choices=Status, default=Status.OPEN)
    # The other version: a hand with its `writing` and `points`, or with no hand, the totals.
    hand = models.PositiveSmallIntegerField(_("hand"), null=True, blank=True)
    writing = models.JSONField(_("as written"), null=True, blank=True)
    points = models.JSONField(_("points in seat order"), null=True, blank=True)
    note = models.CharField(_("note"), max_length=REASON_LENGTH, blank=True, validators=[printable])
    player = models.ForeignKey(Player, models.PROTECT, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(_("when"), default=timezone.now)

    class Meta:
        verbose_name = _("dispute")
        ordering = ["pk"]

    def __str__(self) -> str:
        if self.kind == self.Kind.CONFLICT and self.hand is None:
            return gettext("The table sent other totals")
        return self.get_kind_display()


class TakenBackGame(models.Model):
    """Remembers a game whose round was taken back, so that its players can be told so."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="+")
    game_key = models.CharField(max_length=12, db_index=True)
    code = models.CharField(max_length=CODE_LENGTH, db_index=True, editable=False)
    tournament_key = models.CharField(max_length=12)
    created_at = models.DateTimeField(_("when"), default=timezone.now)

    class Meta:
        verbose_name = _("game taken back")
        verbose_name_plural = _("games taken back")

    def __str__(self) -> str:
        return self.game_key
