"""Stores the games that a club plays besides Canadian Salad, which are scored by totals alone."""

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from games.engine.direction import Direction
from games.engine.rules import Rules
from games.engine.sheet.shape import MAX_POINTS
from games.models.rating_settings import Configured
from games.models.rules import Ruleset
from salad_league.clubs.models import Club
from salad_league.core.ids import PublicModel
from salad_league.core.validation import printable


class OtherGame(PublicModel, Configured):
    """Names a game, and holds the settings of its own ratings."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="other_games")
    name = models.CharField(_("name"), max_length=40, validators=[printable])
    high_wins = models.BooleanField(_("the highest score wins"))
    total = models.IntegerField(
        _("sum of a table's scores"),
        null=True,
        blank=True,
        validators=[MinValueValidator(-MAX_POINTS), MaxValueValidator(MAX_POINTS)],
        help_text=_("Scores that miss it are refused. Leave empty if the sum varies."),
    )
    retired = models.BooleanField(_("retired"), default=False)
    # Whether fitted settings would forecast it better, as last judged after this many rated games.
    fit_would_help = models.BooleanField(default=False, editable=False)
    judged_after = models.PositiveIntegerField(default=0, editable=False)

    class Meta:
        verbose_name = _("other game")
        verbose_name_plural = _("other games")

    def __str__(self) -> str:
        return self.name

    @property
    def direction(self) -> Direction:
        return Direction.of(self.high_wins)


RulesOrGame = Rules | OtherGame  # what is chosen wherever rules are asked for
# For a row that must say what is played.
RULES_OR_GAME = Q(ruleset__isnull=False, other_game=None) | Q(
    ruleset=None, other_game__isnull=False
)


def direction_of(other_game: OtherGame | None) -> Direction:
    return other_game.direction if other_game else Direction.LOW_WINS


class Playable(models.Model):
    """Says what is played: Canadian Salad under a ruleset, or one of the club's other games."""

    ruleset = models.ForeignKey(Ruleset, models.PROTECT, null=True, related_name="+")
    other_game = models.ForeignKey(
        OtherGame,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="%(class)ss",
        verbose_name=_("other game"),
    )

    class Meta:
        abstract = True

    @property
    def rules(self) -> Rules | None:
        """Returns Salad's rules. An other game has none, and nor do imported totals."""
        return self.ruleset.rules if self.ruleset else None

    @property
    def rules_or_game(self) -> RulesOrGame:
        chosen = self.other_game or self.rules
        assert chosen, "Imported totals have neither"  # noqa: S101
        return chosen

    @property
    def rules_key(self) -> str | None:
        """Returns what the API calls `rules`."""
        if self.other_game:
            return self.other_game.public_id
        return self.rules.key if self.rules else None

    @property
    def direction(self) -> Direction:
        return direction_of(self.other_game)
