"""Stores handicaps, and the groups as a finished night or a closed season had them."""

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from games.models import OtherGame
from salad_league.clubs.models import Player
from salad_league.core.validation import printable
from tournaments.models.seasons import Season
from tournaments.models.tournament import MAX_POINTS, Tournament


class FrozenGroup(models.Model):
    """Copies a group when a night finishes or a season closes. It outlives the group."""

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, null=True, blank=True, related_name="frozen_groups"
    )
    season = models.ForeignKey(
        Season, models.CASCADE, null=True, blank=True, related_name="frozen_groups"
    )
    group_public_id = models.CharField(_("id"), max_length=12)
    name = models.CharField(_("name"), max_length=40, validators=[printable])

    class Meta:
        verbose_name = _("frozen group")
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "group_public_id"], name="frozen_once_a_night"
            ),
            models.UniqueConstraint(
                fields=["season", "group_public_id"], name="frozen_once_a_season"
            ),
            models.CheckConstraint(
                condition=Q(tournament=None) ^ Q(season=None), name="frozen_for_night_or_season"
            ),
        ]

    def __str__(self) -> str:
        return self.name


class FrozenMember(models.Model):
    group = models.ForeignKey(FrozenGroup, models.CASCADE, related_name="members")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        verbose_name = _("member of a group")
        verbose_name_plural = _("members of a group")
        constraints = [
            models.UniqueConstraint(fields=["group", "player"], name="in_a_frozen_group_once")
        ]

    def __str__(self) -> str:
        return str(self.player)


class Handicap(models.Model):
    """Gives a player points in each game of Canadian Salad, or of one other game.

    Points above 0 help them, whichever way the game is won. A night copies them to its entries.
    """

    player = models.ForeignKey(Player, models.CASCADE, related_name="handicaps")
    other_game = models.ForeignKey(
        OtherGame,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("other game"),
    )
    points = models.SmallIntegerField(
        _("points"), validators=[MinValueValidator(-MAX_POINTS), MaxValueValidator(MAX_POINTS)]
    )

    class Meta:
        verbose_name = _("handicap")
        constraints = [
            models.UniqueConstraint(fields=["player", "other_game"], name="one_handicap_per_game"),
            models.UniqueConstraint(
                fields=["player"], condition=Q(other_game=None), name="one_salad_handicap"
            ),
        ]

    def __str__(self) -> str:
        return str(self.player)
