"""Defines how a night uses groups and handicaps. A season has the same, for its nights to come."""

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from salad_league.clubs.models import MAX_GROUPS

MAX_TEAM_COUNTS = 100
LEAGUE_SETTINGS = ("divisions", "teams", "team_counts", "handicapped", "net_prizes")


def valid_groups(keys: object) -> None:
    if not (
        isinstance(keys, list)
        and all(isinstance(key, str) for key in keys)
        and len(keys) == len(set(keys)) <= MAX_GROUPS
    ):
        raise ValidationError(_("List the ids of groups, each at most once."))


class LeagueSettings(models.Model):
    """Names groups by public id, since a finished night's groups may since have been deleted."""

    # The top division first.
    divisions = models.JSONField(
        _("divisions"), default=list, blank=True, validators=[valid_groups]
    )
    teams = models.JSONField(_("teams"), default=list, blank=True, validators=[valid_groups])
    team_counts = models.PositiveSmallIntegerField(
        _("scores that count for a team"),
        default=3,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_TEAM_COUNTS)],
        help_text=_("Its best are added up. A team with fewer players has no rank."),
    )
    handicapped = models.BooleanField(_("played with handicaps"), default=False)
    net_prizes = models.BooleanField(_("net scores decide the winners"), default=True)

    class Meta:
        abstract = True

    @property
    def by_net(self) -> bool:
        """Tells whether the winners are those of the net standings, and not of the scratch ones."""
        return self.handicapped and self.net_prizes

    def is_net(self, asked: bool | None) -> bool:
        """Tells whether handicaps count in a ranking. None asks for the one that decides."""
        return self.by_net if asked is None else asked and self.handicapped

    @property
    def league_in_use(self) -> list[str]:
        """Names the settings of each part that is switched on."""
        return [
            *(["divisions"] if self.divisions else []),
            *(["teams", "team_counts"] if self.teams else []),
            *(["handicapped", "net_prizes"] if self.handicapped else []),
        ]
