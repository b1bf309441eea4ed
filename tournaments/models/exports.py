from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import OtherGame
from salad_league.clubs.models import Club, Role
from salad_league.core.ids import PublicModel
from salad_league.core.web.languages import Language


class Export(PublicModel):
    """Holds a large download while the worker makes it, and for an hour afterwards."""

    class Kind(models.TextChoices):
        ARCHIVE = "archive", _("The club's archive")
        XLSX = "xlsx", _("All results, for Excel")
        CSV = "csv", _("All results, as CSV")

    club = models.ForeignKey(Club, models.CASCADE, related_name="exports")
    kind = models.CharField(_("kind"), max_length=16, choices=Kind)
    other_game = models.ForeignKey(OtherGame, models.CASCADE, null=True, related_name="+")
    language = models.CharField(max_length=8, choices=Language, editable=False)
    is_ready = models.BooleanField(_("ready"), default=False, db_index=True)
    file_name = models.CharField(_("file"), max_length=200, blank=True)
    created_at = models.DateTimeField(_("asked for"), default=timezone.now)
    data = models.BinaryField(default=b"")  # last, so that SQLite reads the rest without it

    class Meta:
        verbose_name = _("large download")

    def __str__(self) -> str:
        return self.get_kind_display()

    def get_absolute_url(self) -> str:
        return reverse("export", args=[self.club.slug, self.public_id])

    @property
    def role_needed(self) -> Role:
        return Role.OWNER if self.kind == self.Kind.ARCHIVE else Role.ORGANISER
