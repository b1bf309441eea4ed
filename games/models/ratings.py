"""Stores ratings. They are a replay of results, so all but the ladder can be rebuilt."""

from datetime import time
from math import sqrt

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models.game import Game
from games.models.other_games import OtherGame
from games.models.rating_settings import Configured, RatingSystem
from games.rating_systems.fitting import SLIGHT_LOSS
from games.rating_systems.order import Position
from games.rating_systems.skill import SETTLING_GAMES, Pool, Skill
from salad_league.clubs.models import Club, Player
from salad_league.core.ids import PublicModel


class Ladder(Configured):
    """Records how a club's Salad is rated, and how far the replay of all its games has got.

    Its row is the lock on every rating of the club, and on the settings of each `OtherGame`.
    """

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


class OfOneGame(models.Model):
    """Says whose ratings a row belongs to: an other game's or, with none, Canadian Salad's."""

    other_game = models.ForeignKey(
        OtherGame,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="+",
        db_index=False,
        verbose_name=_("other game"),
    )

    class Meta:
        abstract = True


class RatingPreview(PublicModel, Configured, OfOneGame):
    """Holds what other settings would make of a club's ratings. It is pending until `ready`."""

    club = models.OneToOneField(Club, models.CASCADE, related_name="+")
    fit = models.BooleanField(_("settings fitted to past games"), default=False)
    ready = models.BooleanField(_("ready"), default=False)
    games = models.PositiveIntegerField(_("games"), default=0)
    loss_now = models.FloatField(_("log-loss now"), null=True, blank=True)
    loss = models.FloatField(_("log-loss with these settings"), null=True, blank=True)
    # For a fit: the same two over the later games alone, with settings fitted to the earlier ones.
    later_loss_now = models.FloatField(_("log-loss now, on later games"), null=True, blank=True)
    later_loss = models.FloatField(_("log-loss of a fit, on later games"), null=True, blank=True)
    ratings = models.JSONField(default=list)  # [player's primary key, now, with these settings]
    created_at = models.DateTimeField(_("when"), default=timezone.now)

    class Meta:
        verbose_name = _("rating preview")

    def __str__(self) -> str:
        return str(self.club)

    @property
    def gain(self) -> float:
        """Returns the fall in log-loss, or 0 if it is slight. A fit is judged on later games."""
        later = self.later_loss is not None
        now, then = (self.later_loss_now, self.later_loss) if later else (self.loss_now, self.loss)
        gain = (now or 0) - (then or 0)
        return gain if abs(gain) >= SLIGHT_LOSS else 0


class RatedGame(OfOneGame):
    """Records a step of the replay and its game's figures after it, so that it can resume there."""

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


class Measured(OfOneGame):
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
            models.UniqueConstraint(
                fields=["player", "other_game", "games"], name="one_change_per_other_game_played"
            ),
            models.UniqueConstraint(
                fields=["player", "games"],
                condition=Q(other_game=None),
                name="one_change_per_salad_game_played",
            ),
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

    player = models.ForeignKey(Player, models.CASCADE, related_name="ratings", db_index=False)
    last_played = models.DateField(_("last played"))

    class Meta:
        verbose_name = _("rating")
        constraints = [
            models.UniqueConstraint(fields=["player", "other_game"], name="one_rating_per_game"),
            models.UniqueConstraint(
                fields=["player"], condition=Q(other_game=None), name="one_salad_rating"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player}: {self.rating:.0f}"
