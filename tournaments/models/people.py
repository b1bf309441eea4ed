"""Stores claims by accounts to be a player, and merges of two players into one."""

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from salad_league.accounts.models import User
from salad_league.clubs.models import Club, Player
from salad_league.core.ids import PublicModel
from salad_league.core.validation import printable


class ClaimQuerySet(models.QuerySet["Claim"]):
    def waiting(self) -> "ClaimQuerySet":
        return self.filter(status=Claim.Status.WAITING)


class Claim(PublicModel):
    """Records that an account says it is a player. It grants nothing until approved."""

    class Status(models.TextChoices):
        WAITING = "waiting", _("Waiting for an organiser")
        APPROVED = "approved", _("Approved")
        DECLINED = "declined", _("Declined")

    club = models.ForeignKey(Club, models.CASCADE, related_name="claims")
    player = models.ForeignKey(Player, models.CASCADE, related_name="claims")
    user = models.ForeignKey(User, models.CASCADE, related_name="claims")
    note = models.CharField(
        _("a word for the organiser"),
        max_length=200,
        blank=True,
        validators=[printable],
        help_text=_("Something they will know you by, such as whom you came with."),
    )
    status = models.CharField(_("status"), max_length=16, choices=Status, default=Status.WAITING)
    created_at = models.DateTimeField(_("asked"), default=timezone.now, editable=False)

    objects = ClaimQuerySet.as_manager()

    class Meta:
        verbose_name = _("claim")
        constraints = [
            models.UniqueConstraint(
                fields=["player", "user"], condition=Q(status="waiting"), name="one_waiting_claim"
            )
        ]

    def __str__(self) -> str:
        return gettext("%(user)s as %(player)s") % {"user": self.user, "player": self.player}


class Merge(PublicModel):
    """Records a duplicate folded into the player who was kept, with all it takes to part them."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="merges")
    keep = models.ForeignKey(Player, models.CASCADE, related_name="merges", verbose_name=_("kept"))
    duplicate_id = models.CharField(_("id of the duplicate"), max_length=12)
    duplicate_name = models.CharField(_("name of the duplicate"), max_length=130, blank=True)
    # Without their “known as”, which an import may leave out.
    duplicate_bare_name = models.CharField(max_length=80, blank=True, editable=False)
    # What was moved, changed and removed. Anonymising empties it, which makes the merge final.
    journal = models.JSONField(default=dict, editable=False)
    merged_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(_("merged"), default=timezone.now, editable=False)
    undone_at = models.DateTimeField(_("undone"), null=True, blank=True, editable=False)

    class Meta:
        verbose_name = _("merge")

    def __str__(self) -> str:
        names = {"duplicate": self.duplicate_name or gettext("A duplicate"), "keep": self.keep}
        return gettext("%(duplicate)s into %(keep)s") % names
