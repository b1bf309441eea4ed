"""Stores ratings. They are a replay of results, so all but the ladder can be rebuilt."""

from datetime import time
from math import sqrt

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models.game import Game
from games.rating_systems.elo import Elo
from games.rating_systems.order import Position
from games.rating_systems.salad import Salad
from games.rating_systems.skill import SETTLING_GAMES, Pool, Skill
from games.rating_systems.systems import System, describe, make_system
from salad_league.clubs.models import Club, Player
from salad_league.core.ids import PublicModel

SLIGHT_LOSS = 0.0005  # a smaller difference in log-loss is no reason to restate ratings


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


class Ladder(Configured):
    """Records how a club is rated and how far its ratings have got. Its row is the lock on them."""

    club = models.OneToOneField(Club, models.CASCADE, related_name="ladder")
    last_number = models.PositiveIntegerField(_("games numbered"), default=0)
    # The earliest place in the order of games from which the replay is out of date.
    stale_on = models.DateField(_("out of date from"), null=True, blank=True)
    stale_time = models.TimeField(default=time.min, db_default=time.min)
    stale_round = models.PositiveSmallIntegerField(default=0, db_default=0)
    stale_number = models.PositiveIntegerField(default=0)
    midway = models.BooleanField(default=False)  # through a replay of several batches
    version = models.PositiveIntegerField(default=0, db_default=0)  # of the ratings on show

    class Meta:
        verbose_name = _("ladder")

    def __str__(self) -> str:
        return str(self.club)

    @property
    def stale_from(self) -> Position | None:
        if self.stale_on is None:
            return None
        return Position(self.stale_on, self.stale_time, self.stale_round, self.stale_number)

    @stale_from.setter
    def stale_from(self, position: Position | None) -> None:
        self.stale_on, self.stale_time, self.stale_round, self.stale_number = position or (
            (None, time.min, 0, 0)
        )


class RatingPreview(PublicModel, Configured):
    """Holds what other settings would make of a club's ratings. It is pending until `ready`."""

    club = models.OneToOneField(Club, models.CASCADE, related_name="+")
    fit = models.BooleanField(_("settings fitted to past games"), default=False)
    ready = models.BooleanField(_("ready"), default=False)
    games = models.PositiveIntegerField(_("games"), default=0)
    loss_now = models.FloatField(_("log-loss now"), null=True, blank=True)
    loss = models.FloatField(_("log-loss with these settings"), null=True, blank=True)
    ratings = models.JSONField(default=list)  # [player's primary key, now, with these settings]
    created_at = models.DateTimeField(_("when"), default=timezone.now)

    class Meta:
        verbose_name = _("rating preview")

    def __str__(self) -> str:
        return str(self.club)

    @property
    def forecasts_alike(self) -> bool:
        return abs((self.loss or 0) - (self.loss_now or 0)) < SLIGHT_LOSS


class RatedGame(models.Model):
    """Records a step of the replay and the club's figures after it, so that it can resume there."""

    game = models.OneToOneField(Game, models.PROTECT, primary_key=True, related_name="step")
    club = models.ForeignKey(Club, models.CASCADE, related_name="+", db_index=False)
    played_on = models.DateField()
    games = models.PositiveIntegerField()  # rated so far, which numbers the steps
    score_variance = models.FloatField()
    level = models.FloatField()
    # The table's own figures, from which its changes are explained.
    system = models.CharField(max_length=16, choices=RatingSystem)
    size = models.PositiveSmallIntegerField()
    mean_score = models.FloatField()
    strength = models.FloatField()
    recentring = models.FloatField()

    class Meta:
        indexes = [models.Index(fields=["club", "played_on", "games"], name="rated_in_order")]

    def __str__(self) -> str:
        return str(self.game)

    @property
    def pool(self) -> Pool:
        return Pool(self.games, self.score_variance, self.level)


class Measured(models.Model):
    """Holds a player's skill at one moment."""

    rating = models.FloatField(_("rating"))
    variance = models.FloatField(_("variance"))
    games = models.PositiveIntegerField(_("games"))

    class Meta:
        abstract = True

    @property
    def skill(self) -> Skill:
        return Skill(self.rating, self.variance, self.games)

    @property
    def provisional(self) -> bool:
        return self.games < SETTLING_GAMES

    @property
    def uncertainty(self) -> float | None:
        return uncertainty_of(self.variance) or None


def uncertainty_of(variance: float) -> float:
    """Returns how far true strength may well be from the rating: two standard deviations."""
    return 2 * sqrt(variance)


class RatingChange(Measured):
    """Records what one game did to a player's rating, as a `rating_systems.skill.Change`."""

    step = models.ForeignKey(RatedGame, models.CASCADE, related_name="changes")
    player = models.ForeignKey(
        Player, models.CASCADE, related_name="rating_changes", db_index=False
    )
    score = models.IntegerField(_("total"))
    before = models.FloatField(_("before"))
    performance = models.FloatField(_("performance"))
    expected = models.FloatField(_("expected"))
    weight = models.FloatField(_("weight"))

    class Meta:
        verbose_name = _("rating change")
        constraints = [
            models.UniqueConstraint(fields=["player", "games"], name="one_change_per_game_played")
        ]

    def __str__(self) -> str:
        return f"{self.change:+.1f}"

    @property
    def change(self) -> float:
        return self.rating - self.before

    @property
    def shown_change(self) -> float:
        """Rounds the change to a tenth, so that before + change = after holds on the page too."""
        return round(round(self.rating, 1) - round(self.before, 1), 1)


class Rating(Measured):
    """Copies a player's latest `RatingChange` to where a page can sort by it."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="rating")
    last_played = models.DateField(_("last played"))

    class Meta:
        verbose_name = _("rating")

    def __str__(self) -> str:
        return f"{self.player}: {self.rating:.0f}"
