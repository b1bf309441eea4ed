from datetime import datetime

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models import Game
from tournaments.models.tournament import CUT_FORMATS, Entry, Format, Tournament, valid_start


class Round(models.Model):
    class Status(models.TextChoices):
        SEATING = "seating", _("Being seated")
        DRAFT = "draft", _("Draft")
        PUBLISHED = "published", _("Being played")
        CLOSED = "closed", _("Closed")

    ANNOUNCED = (Status.PUBLISHED, Status.CLOSED)

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField(_("number"))
    status = models.CharField(
        _("status"), max_length=16, choices=Status, default=Status.SEATING, db_index=True
    )
    # Names this drawing of the seats, so that the one published is the one that was seen.
    draw = models.PositiveIntegerField(_("draw"))
    format = models.CharField(_("seating"), max_length=16, choices=Format, default=Format.MIXED)
    # The size of each table, if the organiser chose them.
    mix = models.JSONField(_("chosen table sizes"), default=list, blank=True)
    # In a cut: how many play, and how many go on from each knockout table.
    cut_size = models.PositiveSmallIntegerField(_("players"), null=True, blank=True)
    advance = models.PositiveSmallIntegerField(_("go on from each table"), null=True, blank=True)
    repeats = models.PositiveIntegerField(_("repeat meetings"), default=0)
    # With no more repeats than this, the seating is proven to be as good as any.
    least_repeats = models.PositiveIntegerField(_("unavoidable repeats"), default=0)
    follows_plan = models.BooleanField(_("as planned in advance"), default=False)
    # Every table plays the same deals online, and par is that of those who held the same cards.
    duplicate = models.BooleanField(_("duplicate"), default=False)
    # An event that spans days gives a round its own start. In a home league, each table plays on a
    # day of its own choosing, up to `play_by`.
    starts_at = models.DateTimeField(_("starts"), null=True, blank=True, validators=[valid_start])
    play_by = models.DateField(_("play by"), null=True, blank=True, validators=[valid_start])
    # The clock runs toward a moment, is paused with some seconds left, or is not in use.
    clock_ends_at = models.DateTimeField(_("time is up"), null=True, blank=True)
    clock_seconds_left = models.PositiveIntegerField(_("paused with"), null=True, blank=True)
    # The later rounds as planned with this one: where the next search starts.
    outlook = models.JSONField(default=list, editable=False)

    class Meta:
        verbose_name = _("round")
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="one_round_per_number"),
            models.UniqueConstraint(
                fields=["tournament"],
                condition=Q(status__in=["seating", "draft"]),
                name="one_draft_at_a_time",
            ),
        ]

    def __str__(self) -> str:
        if self.format == Format.FINAL:
            return gettext("Final")
        if self.format == Format.KNOCKOUT:
            return gettext("Knockout of %(players)d") % {"players": self.cut_size}
        return gettext("Round %(number)d") % {"number": self.number}

    def get_absolute_url(self) -> str:
        tournament = self.tournament
        return reverse("round", args=[tournament.club.slug, tournament.public_id, self.number])

    @property
    def is_announced(self) -> bool:
        return self.status in self.ANNOUNCED

    @property
    def local_start(self) -> datetime:
        """Returns its own start, or else its tournament's, by the club's clock."""
        tournament = self.tournament
        return timezone.localtime(self.starts_at or tournament.starts_at, tournament.club.zone)

    @property
    def is_cut(self) -> bool:
        return self.format in CUT_FORMATS


class Table(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="tables")
    number = models.PositiveSmallIntegerField(_("number"))
    name = models.CharField(_("name"), max_length=30, blank=True)  # follows the room's
    game = models.OneToOneField(Game, models.PROTECT, null=True, blank=True, related_name="+")

    class Meta:
        verbose_name = _("table")
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["round", "number"], name="one_table_per_number")
        ]

    def __str__(self) -> str:
        numbered = gettext("Table %(number)d") % {"number": self.number}
        return f"{numbered} · {self.name}" if self.name else numbered


class Place(models.Model):
    """Records where the draw put someone in a round. With no table, it is a bye."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="places")
    entry = models.ForeignKey(Entry, models.RESTRICT, related_name="places")
    table = models.ForeignKey(Table, models.CASCADE, null=True, related_name="places")
    position = models.PositiveSmallIntegerField(_("seat"))

    class Meta:
        verbose_name = _("place")
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["round", "entry"], name="one_place_per_round"),
            models.UniqueConstraint(fields=["table", "position"], name="one_entry_per_place"),
        ]

    def __str__(self) -> str:
        return str(self.entry)


class AdvancePlan(models.Model):
    """Holds the remaining rounds, seated ahead of time to be printed."""

    tournament = models.OneToOneField(Tournament, models.CASCADE, related_name="advance_plan")
    is_ready = models.BooleanField(_("ready"), default=False, db_index=True)
    draw = models.PositiveIntegerField(_("draw"))
    first_round = models.PositiveSmallIntegerField(_("first round"))
    table_numbers = models.JSONField(default=list, editable=False)
    rounds = models.JSONField(default=list, editable=False)  # like a round's outlook
    repeats = models.PositiveIntegerField(_("repeat meetings"), default=0)

    class Meta:
        verbose_name = _("plan made in advance")
        verbose_name_plural = _("plans made in advance")

    def __str__(self) -> str:
        return str(self.tournament)


class CardCut(models.Model):
    """Records the card that someone cut to settle a tie for a place in a round."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="card_cuts")
    round_number = models.PositiveSmallIntegerField(_("for round"))
    card = models.CharField(_("card"), max_length=2)

    class Meta:
        verbose_name = _("cut of the cards")
        verbose_name_plural = _("cuts of the cards")
        constraints = [
            models.UniqueConstraint(fields=["entry", "round_number"], name="one_card_per_cut")
        ]

    def __str__(self) -> str:
        return f"{self.entry}: {self.card}"
