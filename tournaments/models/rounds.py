from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models import Game
from tournaments.models.tournament import Entry, Tournament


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
    repeats = models.PositiveIntegerField(_("repeat meetings"), default=0)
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
        return gettext("Round %(number)d") % {"number": self.number}

    def get_absolute_url(self) -> str:
        tournament = self.tournament
        return reverse("round", args=[tournament.club.slug, tournament.public_id, self.number])

    @property
    def is_announced(self) -> bool:
        return self.status in self.ANNOUNCED


class Table(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="tables")
    number = models.PositiveSmallIntegerField(_("number"))
    game = models.OneToOneField(Game, models.PROTECT, null=True, blank=True, related_name="+")

    class Meta:
        verbose_name = _("table")
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["round", "number"], name="one_table_per_number")
        ]

    def __str__(self) -> str:
        return gettext("Table %(number)d") % {"number": self.number}


class Place(models.Model):
    """Where the draw put someone in a round. With no table, it is a bye."""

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
