from django.db import models
from django.utils.translation import gettext_lazy as _

from games.rating_systems.elo import Elo
from games.rating_systems.salad import Salad
from games.rating_systems.systems import System, describe, make_system


class RatingSystem(models.TextChoices):
    SALAD = Salad.name, _("Salad")
    ELO = Elo.name, _("Elo")


class Configured(models.Model):
    """Holds a rating system with its settings. Those of the other system are null."""

    system = models.CharField(
        _("system"), max_length=16, choices=RatingSystem, default=RatingSystem.SALAD
    )
    k = models.PositiveSmallIntegerField("K", null=True, blank=True)
    scale = models.FloatField(_("scale"), null=True, blank=True)
    gap = models.BooleanField(_("newcomers start below the centre"), null=True, blank=True)

    class Meta:
        abstract = True

    @property
    def formula(self) -> System:
        return make_system(self.system, k=self.k, scale=self.scale, gap=self.gap)

    @formula.setter
    def formula(self, system: System) -> None:
        self.system = system.name
        if isinstance(system, Elo):
            self.k, self.scale, self.gap = system.k, None, None
        else:
            self.k, self.scale, self.gap = None, system.scale, system.gap

    @property
    def description(self) -> str:
        return describe(self.formula)
