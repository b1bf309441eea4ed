import json
from functools import cached_property, lru_cache

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.engine.rules import Rules
from games.engine.serial import rules_from_data
from salad_league.accounts.models import User
from salad_league.clubs.models import Club, Player
from salad_league.core.ids import PublicModel

REASON_LENGTH = 500


class Ruleset(models.Model):
    """Rules in full and never changed, so that a game keeps those it was played under."""

    digest = models.CharField(max_length=64, unique=True)
    data = models.JSONField()

    class Meta:
        verbose_name = _("ruleset")

    def __str__(self) -> str:
        name = gettext(self.rules.name)
        return gettext("%(rules)s, dampened") % {"rules": name} if self.rules.dampened else name

    @cached_property
    def rules(self) -> Rules:
        return _read_rules(json.dumps(self.data))


@lru_cache(maxsize=256)
def _read_rules(text: str) -> Rules:
    return rules_from_data(json.loads(text))


class Game(PublicModel):
    class Mode(models.TextChoices):
        RECORDED = "recorded", _("Played with cards")
        IMPORTED = "imported", _("Imported")

    class Status(models.TextChoices):
        PLAYING = "playing", _("Being played")
        CONFIRMED = "confirmed", _("Confirmed")
        VOID = "void", _("Void")

    club = models.ForeignKey(Club, models.PROTECT, related_name="games")
    ruleset = models.ForeignKey(Ruleset, models.PROTECT, null=True, related_name="+")
    mode = models.CharField(_("mode"), max_length=16, choices=Mode, default=Mode.RECORDED)
    status = models.CharField(_("status"), max_length=16, choices=Status, default=Status.PLAYING)
    # The sequence number of its last event.
    version = models.PositiveIntegerField(_("version"), default=0)
    played_on = models.DateField(_("date played"))
    # Given at the first confirmation and kept; it orders one day's games for the ratings.
    number = models.PositiveIntegerField(_("number"), null=True, blank=True)
    # What a tournament tells its games, or an import's name for this one.
    label = models.CharField(_("label"), max_length=100, blank=True)
    tournament_key = models.CharField(max_length=12, blank=True)
    round_number = models.PositiveSmallIntegerField(null=True, blank=True)
    table_number = models.PositiveSmallIntegerField(null=True, blank=True)
    import_key = models.CharField(max_length=64, blank=True)
    created_at = models.DateTimeField(_("created"), default=timezone.now)

    class Meta:
        verbose_name = _("game")
        indexes = [models.Index(fields=["club", "played_on", "number"], name="games_as_played")]
        constraints = [
            models.UniqueConstraint(fields=["club", "number"], name="one_game_per_number"),
            models.UniqueConstraint(
                fields=["club", "import_key"], condition=~Q(import_key=""), name="imported_once"
            ),
            models.CheckConstraint(
                condition=~Q(status="confirmed") | Q(number__isnull=False),
                name="confirmed_game_has_number",
            ),
        ]

    def __str__(self) -> str:
        if self.tournament_key:
            return gettext("%(tournament)s, round %(round)s, table %(table)s") % {
                "tournament": self.label,
                "round": self.round_number,
                "table": self.table_number,
            }
        if self.mode == self.Mode.IMPORTED:
            return gettext("Imported game %(label)s") % {"label": self.label}
        return gettext("Casual game")

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.club.slug, self.public_id])

    @property
    def rules(self) -> Rules | None:
        return self.ruleset.rules if self.ruleset else None

    @property
    def is_settled(self) -> bool:
        return self.status != self.Status.PLAYING


class Seat(models.Model):
    """Positions count clockwise from 0, who deals first."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats", db_index=False)
    position = models.PositiveSmallIntegerField(_("seat"))
    player = models.ForeignKey(Player, models.PROTECT, related_name="seats")

    class Meta:
        verbose_name = _("seat")
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["game", "position"], name="one_player_per_seat"),
            models.UniqueConstraint(fields=["game", "player"], name="one_seat_per_player"),
        ]

    def __str__(self) -> str:
        return str(self.player)


class GameEvent(models.Model):
    """The game's log. Rows are only ever added; the sheet is read from them."""

    class Kind(models.TextChoices):
        HAND = "hand", _("Hand recorded")
        RESULT = "result", _("Result confirmed")
        VOID = "void", _("Game declared void")

    game = models.ForeignKey(Game, models.CASCADE, related_name="events", db_index=False)
    sequence = models.PositiveIntegerField(_("sequence"))
    kind = models.CharField(_("kind"), max_length=16, choices=Kind)
    data = models.JSONField(_("details"), default=dict)
    reason = models.CharField(_("reason"), max_length=REASON_LENGTH, blank=True)
    request_key = models.CharField(max_length=64, blank=True)
    actor = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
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
    """One revision of a game's totals. A correction adds a row and supersedes this one."""

    class Status(models.TextChoices):
        CONFIRMED = "confirmed", _("Confirmed")
        SUPERSEDED = "superseded", _("Superseded")

    class Source(models.TextChoices):
        COUNTS = "counts", _("Counted hand by hand")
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
                fields=["game"], condition=Q(status="confirmed"), name="one_confirmed_result"
            ),
        ]

    def __str__(self) -> str:
        return gettext("Revision %(number)d") % {"number": self.revision}
