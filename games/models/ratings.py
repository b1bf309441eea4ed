"""Ratings are a replay of results: all but the ladder's counter can be dropped and rebuilt."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from games.models.game import Game
from games.ratings.salad import Pool, Skill
from salad_league.clubs.models import Club, Player


class Ladder(models.Model):
    """How far a club's ratings have got. Its row is the lock on them."""

    club = models.OneToOneField(Club, models.CASCADE, related_name="ladder")
    last_number = models.PositiveIntegerField(_("games numbered"), default=0)
    # The earliest place in the order of games from which the replay is out of date.
    stale_on = models.DateField(_("out of date from"), null=True, blank=True)
    stale_number = models.PositiveIntegerField(default=0)
    midway = models.BooleanField(default=False)  # through a replay of several batches

    class Meta:
        verbose_name = _("ladder")

    def __str__(self) -> str:
        return str(self.club)


class RatedGame(models.Model):
    """One step of the replay, with the club's figures after it, so that it can resume there."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="+", db_index=False)
    game = models.OneToOneField(Game, models.PROTECT, related_name="rated")
    played_on = models.DateField()
    number = models.PositiveIntegerField()
    games = models.PositiveIntegerField()
    score_variance = models.FloatField()
    level = models.FloatField()

    class Meta:
        indexes = [models.Index(fields=["club", "played_on", "number"], name="rated_as_played")]

    def __str__(self) -> str:
        return str(self.game)

    @property
    def pool(self) -> Pool:
        return Pool(self.games, self.score_variance, self.level)


class Measured(models.Model):
    """A player's skill at one moment."""

    rating = models.FloatField(_("rating"))
    variance = models.FloatField(_("variance"))
    games = models.PositiveIntegerField(_("games"))

    class Meta:
        abstract = True

    @property
    def skill(self) -> Skill:
        return Skill(self.rating, self.variance, self.games)


class RatingChange(Measured):
    """What one game did to one player's rating."""

    step = models.ForeignKey(RatedGame, models.CASCADE, related_name="changes")
    player = models.ForeignKey(
        Player, models.CASCADE, related_name="rating_changes", db_index=False
    )
    before = models.FloatField(_("before"))
    performance = models.FloatField(_("performance"))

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


class Rating(Measured):
    """A player's latest `RatingChange`, kept where a page can sort by it."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="rating")
    last_played = models.DateField(_("last played"))

    class Meta:
        verbose_name = _("rating")

    def __str__(self) -> str:
        return f"{self.player}: {self.rating:.0f}"
