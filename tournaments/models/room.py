"""Stores the hall's tables, and members' wishes about where they sit."""

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from salad_league.clubs.models import Player
from salad_league.core.ids import PublicModel
from salad_league.core.validation import printable
from tournaments.models.tournament import MAX_TABLES, Tournament

TABLE_NUMBER = [MinValueValidator(1), MaxValueValidator(MAX_TABLES)]


class RoomTable(models.Model):
    """Holds a table that has a name or is out of use. Any other table has no row."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="room_tables")
    number = models.PositiveSmallIntegerField(_("table number"), validators=TABLE_NUMBER)
    name = models.CharField(_("name"), max_length=30, blank=True, validators=[printable])
    in_use = models.BooleanField(_("in use"), default=True)

    class Meta:
        verbose_name = _("table in the room")
        verbose_name_plural = _("tables in the room")
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="one_room_table")
        ]

    def __str__(self) -> str:
        return gettext("Table %(number)d") % {"number": self.number}


class Wish(PublicModel):
    """Holds a wish to keep one table, or to sit apart from someone. Only organisers see it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="wishes")
    table_number = models.PositiveSmallIntegerField(
        _("always at table"), null=True, blank=True, validators=TABLE_NUMBER
    )
    apart_from = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="+")

    class Meta:
        verbose_name = _("seating wish")
        verbose_name_plural = _("seating wishes")
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(
                condition=Q(table_number__isnull=False, apart_from=None)
                | Q(table_number=None, apart_from__isnull=False, apart_from__gt=F("player")),
                name="wish_is_a_table_or_an_ordered_pair",
            ),
            models.UniqueConstraint(
                fields=["player"], condition=Q(apart_from=None), name="one_fixed_table"
            ),
            models.UniqueConstraint(fields=["player", "apart_from"], name="one_wish_per_pair"),
        ]

    def __str__(self) -> str:
        if self.apart_from:
            text = gettext("%(name)s and %(other)s sit apart")
            return text % {"name": self.player, "other": self.apart_from}
        text = gettext("%(name)s stays at table %(number)d")
        return text % {"name": self.player, "number": self.table_number}
