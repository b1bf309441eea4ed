from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from salad_league.clubs.models import Player
from tournaments.models.seasons import Season
from tournaments.models.tournament import Tournament


class Regular(models.Model):
    """Puts a player on a season's list of regulars, or of spares. Keys give their order."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="regulars")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    is_spare = models.BooleanField(_("spare"), default=False)

    class Meta:
        verbose_name = _("regular or spare")
        verbose_name_plural = _("regulars and spares")
        constraints = [
            models.UniqueConstraint(fields=["season", "player"], name="on_a_seasons_list_once")
        ]

    def __str__(self) -> str:
        return str(self.player)


class SpareCall(models.Model):
    """Asks the spares to fill a night, for as long as fewer than `target` have a place."""

    tournament = models.OneToOneField(Tournament, models.CASCADE, related_name="spare_call")
    target = models.PositiveSmallIntegerField(_("players wanted in all"), default=0)
    number = models.PositiveSmallIntegerField(_("times called"), default=0)

    class Meta:
        verbose_name = _("call for spares")
        verbose_name_plural = _("calls for spares")

    def __str__(self) -> str:
        return str(self.tournament)


class SpareAnswer(models.Model):
    """Records that a spare was asked, by mail or by phone, and what they said."""

    call = models.ForeignKey(SpareCall, models.CASCADE, related_name="answers")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    coming = models.BooleanField(_("coming"), null=True)
    asked_at = models.DateTimeField(_("asked"), default=timezone.now)

    class Meta:
        verbose_name = _("spare's answer")
        verbose_name_plural = _("spares' answers")
        constraints = [models.UniqueConstraint(fields=["call", "player"], name="asked_once_a_call")]

    def __str__(self) -> str:
        return str(self.player)
