from django.db import models
from django.utils.translation import gettext_lazy as _

from salad_league.clubs.models import Player
from salad_league.core.ids import PublicModel
from salad_league.core.validation import printable
from tournaments.models.seasons import Season


class Award(PublicModel):
    """Holds an award that an organiser added. A season's usual ones are computed."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="awards")
    title = models.CharField(_("award"), max_length=80, validators=[printable])
    player = models.ForeignKey(Player, models.PROTECT, related_name="awards")

    class Meta:
        verbose_name = _("award")
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.title
