"""Stores the failures of background work. The work itself stays in its own rows."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Setback(models.Model):
    """Records a failure until the work succeeds, or is no longer wanted."""

    job = models.CharField(_("job"), max_length=200)
    subject = models.CharField(_("row"), max_length=100, blank=True)  # "tournaments.round:7"
    attempts = models.PositiveIntegerField(_("attempts"), default=0)
    error = models.CharField(_("last error"), max_length=300)
    since = models.DateTimeField(_("failing since"), default=timezone.now)
    retry_at = models.DateTimeField(_("next attempt"), default=timezone.now)

    class Meta:
        verbose_name = _("failed job")
        verbose_name_plural = _("background work")
        constraints = [
            models.UniqueConstraint(fields=["job", "subject"], name="one_setback_per_job_and_row")
        ]

    def __str__(self) -> str:
        return f"{self.job} {self.subject}".strip()
