"""Stores the ledger, and checks amounts and payouts. Every amount is in whole cents."""

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from salad_league.clubs.models import Club, Player
from salad_league.core.ids import PublicModel
from salad_league.core.validation import printable

MAX_AMOUNT = 1_000_000  # so that the fees of the largest field still fit in one row


def amount_field(label: StrOrPromise, default: int = 0, least: int = 0) -> "models.Field[int, int]":
    limits = [MinValueValidator(least), MaxValueValidator(MAX_AMOUNT)]
    return models.IntegerField(label, default=default, validators=limits, help_text=_("In cents."))


def valid_payouts(payouts: object) -> None:
    if not (isinstance(payouts, list) and all(type(each) is int and each > 0 for each in payouts)):
        raise ValidationError(_("Give whole percentages above 0, such as 50, 30, 20."))
    if payouts and sum(payouts) != 100:
        message = _("The percentages add up to %(sum)d, and must add up to 100.")
        raise ValidationError(message % {"sum": sum(payouts)})


class LedgerRow(PublicModel):
    """Records money that came in or went out. Another row corrects it: it is never changed."""

    class Kind(models.TextChoices):
        FEE = "fee", _("Fees")
        DUES = "dues", _("Dues")
        PRIZE = "prize", _("Prizes")
        OTHER = "other", _("Other")

    club = models.ForeignKey(Club, models.PROTECT, related_name="ledger")
    # A night's row names no season, and so follows the night into a season or out of it.
    tournament = models.ForeignKey(
        "tournaments.Tournament", models.PROTECT, null=True, related_name="ledger"
    )
    season = models.ForeignKey(
        "tournaments.Season", models.PROTECT, null=True, related_name="ledger"
    )
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="ledger")
    kind = models.CharField(_("kind"), max_length=8, choices=Kind)
    amount = models.IntegerField(_("amount"))  # negative when it went out
    note = models.CharField(_("what for"), max_length=200, blank=True, validators=[printable])
    created_at = models.DateTimeField(_("when"), default=timezone.now, editable=False)

    class Meta:
        verbose_name = _("ledger row")
        verbose_name_plural = _("ledger rows")
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(condition=~Q(amount=0), name="ledger_row_moves_money"),
            models.CheckConstraint(
                condition=Q(tournament=None, season__isnull=False)
                | Q(tournament__isnull=False, season=None),
                name="ledger_row_of_night_or_season",
            ),
        ]

    def __str__(self) -> str:
        return self.get_kind_display()
