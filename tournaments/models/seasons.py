"""Stores a league season, and its table as frozen at closing."""

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models.other_games import RULES_OR_GAME, Playable
from salad_league.accounts.models import User
from salad_league.clubs.models import Club, Player
from salad_league.core.ids import PublicModel
from salad_league.core.validation import printable
from tournaments.models.league_settings import LeagueSettings
from tournaments.models.money import amount_field
from tournaments.models.tournament import MAX_PLAYERS, MAX_POINTS
from tournaments.ranking.seasons import DEFAULT_POSITION_POINTS, Method, Scoring
from tournaments.seating.sizes import MIN_TABLE_SIZE

MAX_NIGHTS = 120
MAX_POSITIONS = 100


def default_position_points() -> list[int]:
    return list(DEFAULT_POSITION_POINTS)


def valid_position_points(points: object) -> None:
    if not (
        isinstance(points, list)
        and len(points) <= MAX_POSITIONS
        and all(type(each) is int and 0 <= each <= MAX_POINTS for each in points)
    ):
        message = _("Give up to %(count)d whole numbers, each from 0 to %(most)d.")
        raise ValidationError(message % {"count": MAX_POSITIONS, "most": MAX_POINTS})
    if points != sorted(points, reverse=True):
        raise ValidationError(_("Begin with the winner. No position earns more than a better one."))


class Season(PublicModel, Playable, LeagueSettings):
    METHODS = [
        (Method.PLACE_POINTS.value, _("Place points from the best nights")),
        (Method.AVERAGE.value, _("Average against par")),
        (Method.POSITIONS.value, _("Points by each night's finishing position")),
    ]

    club = models.ForeignKey(Club, models.PROTECT, related_name="seasons")
    name = models.CharField(_("name"), max_length=80, validators=[printable])
    method = models.CharField(
        _("ranked by"), max_length=16, choices=METHODS, default=Method.PLACE_POINTS.value
    )
    best_nights = models.PositiveSmallIntegerField(
        _("best nights that count"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_NIGHTS)],
        help_text=_("Each player's other nights are dropped. Leave empty to count them all."),
    )
    qualifying_games = models.PositiveSmallIntegerField(
        _("games to qualify"),
        default=12,
        validators=[MinValueValidator(1), MaxValueValidator(1000)],
        help_text=_("In a table of averages, those with fewer games are listed without a rank."),
    )
    position_points = models.JSONField(
        _("points by position"),
        default=default_position_points,
        validators=[valid_position_points],
        help_text=_("For a table by position: the winner's points first. Later places earn none."),
    )
    minimum_field = models.PositiveSmallIntegerField(
        _("players for a night to count"),
        default=MIN_TABLE_SIZE,
        validators=[MinValueValidator(MIN_TABLE_SIZE), MaxValueValidator(MAX_PLAYERS)],
        help_text=_("A night with fewer is still played and rated, but adds nothing to the table."),
    )
    promoted = models.PositiveSmallIntegerField(
        _("players who go up and down"),
        default=2,
        validators=[MaxValueValidator(MAX_PLAYERS)],
        help_text=_("Between each two divisions. Closing the season proposes them."),
    )
    dues = amount_field(_("dues"))
    is_closed = models.BooleanField(_("closed"), default=False)

    class Meta:
        verbose_name = _("season")
        constraints = [models.CheckConstraint(condition=RULES_OR_GAME, name="season_has_one_game")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("season", args=[self.club.slug, self.public_id])

    @property
    def scoring(self) -> Scoring:
        points = tuple(self.position_points)
        return Scoring(Method(self.method), self.best_nights, self.qualifying_games, points)


class SeasonRevision(models.Model):
    """Holds the table as it stood at closing, or after a later correction. It is never changed."""

    season = models.ForeignKey(Season, models.PROTECT, related_name="revisions")
    number = models.PositiveSmallIntegerField(_("revision"))
    reason = models.CharField(_("reason"), max_length=200, blank=True, validators=[printable])
    created_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(_("when"), default=timezone.now)
    scoring = models.JSONField(editable=False)
    nights = models.JSONField(editable=False)  # those that counted: the table's columns
    teams = models.JSONField(default=list, blank=True, editable=False)  # the table of teams

    class Meta:
        verbose_name = _("season revision")
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["season", "number"], name="one_season_revision")
        ]

    def __str__(self) -> str:
        return gettext("%(season)s, revision %(number)d") % {
            "season": self.season,
            "number": self.number,
        }


class SeasonLine(models.Model):
    """Holds one row of a frozen table. After a merge, a player may have two in one revision."""

    revision = models.ForeignKey(SeasonRevision, models.CASCADE, related_name="lines")
    player = models.ForeignKey(Player, models.PROTECT, related_name="season_lines")
    rank = models.PositiveSmallIntegerField(_("rank"), null=True)
    is_champion = models.BooleanField(_("champion"), default=False)
    figures = models.JSONField(editable=False)

    class Meta:
        verbose_name = _("line of a season's table")
        verbose_name_plural = _("lines of a season's table")
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.player)
