import json
from functools import cached_property, lru_cache

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.engine.house import name_of
from games.engine.rules import Rules
from games.engine.serial import rules_from_data
from salad_league.clubs.models import Club
from salad_league.core.ids import PublicModel


class Ruleset(models.Model):
    """Stores rules in full and never changes, so that a game keeps those it was played under."""

    digest = models.CharField(max_length=64, unique=True)
    data = models.JSONField()

    class Meta:
        verbose_name = _("ruleset")

    def __str__(self) -> str:
        name = name_of(self.rules)
        return gettext("%(rules)s, dampened") % {"rules": name} if self.rules.dampened else name

    def get_absolute_url(self) -> str:
        return reverse("ruleset", args=[self.digest])

    @cached_property
    def rules(self) -> Rules:
        return _read_rules(json.dumps(self.data))


@lru_cache(maxsize=256)
def _read_rules(text: str) -> Rules:
    return rules_from_data(json.loads(text))


class HouseRules(PublicModel):
    """Holds a club's own rules as they stand. Editing them points this at another ruleset."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="house_rules")
    ruleset = models.ForeignKey(Ruleset, models.PROTECT, related_name="+")
    changed_at = models.DateTimeField(_("changed"), default=timezone.now)

    class Meta:
        verbose_name = _("house rules")
        verbose_name_plural = _("house rules")

    def __str__(self) -> str:
        return self.ruleset.rules.name
