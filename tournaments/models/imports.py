"""Stores spreadsheets on their way into a club, and what is needed to undo their import."""

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from salad_league.accounts.models import User
from salad_league.clubs.models import Club, Player
from salad_league.core.ids import PublicModel
from salad_league.core.web.languages import Language


class Import(PublicModel):
    """Records an import. It names what it added by number and public id, which are portable."""

    class Kind(models.TextChoices):
        RESULTS = "results", _("Past results")
        PLAYERS = "players", _("Roster")

    class Status(models.TextChoices):
        READING = "reading", _("Being read")
        PREVIEW = "preview", _("Waiting for you")
        STORING = "storing", _("Being imported")
        DONE = "done", _("Imported")
        UNDOING = "undoing", _("Being undone")
        UNDONE = "undone", _("Undone")

    PENDING = (Status.READING, Status.STORING, Status.UNDOING)
    UNFINISHED = (Status.READING, Status.PREVIEW, Status.STORING)  # these have an upload

    club = models.ForeignKey(Club, models.CASCADE, related_name="imports")
    kind = models.CharField(_("kind"), max_length=16, choices=Kind)
    status = models.CharField(
        _("status"), max_length=16, choices=Status, default=Status.READING, db_index=True
    )
    file_name = models.CharField(_("file"), max_length=100, blank=True)
    # Rises with each step, so that what is confirmed is the preview that was seen.
    version = models.PositiveIntegerField(_("version"), default=1)
    undo_failed = models.BooleanField(_("the last undo failed"), default=False)
    # Its games have the numbers from `first_number` on.
    games = models.PositiveIntegerField(_("games added"), default=0)
    first_number = models.PositiveIntegerField(_("number of its first game"), default=0)
    players = models.PositiveIntegerField(_("players added"), default=0)
    player_ids = models.JSONField(default=list, editable=False)
    # For players who were there before: the id, and which blank contact fields it filled.
    filled = models.JSONField(default=dict, editable=False)
    created_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(_("started"), default=timezone.now, editable=False)
    stored_at = models.DateTimeField(_("imported"), null=True, blank=True, editable=False)

    class Meta:
        verbose_name = _("import")

    def __str__(self) -> str:
        return self.file_name or self.get_kind_display()

    def get_absolute_url(self) -> str:
        return reverse("import", args=[self.club.slug, self.public_id])

    @property
    def is_pending(self) -> bool:
        return self.status in self.PENDING


class Upload(models.Model):
    """Holds the file and its preview. It is deleted when the import ends, or after a day."""

    job = models.OneToOneField(Import, models.CASCADE, primary_key=True, related_name="upload")
    data = models.BinaryField()
    choices = models.JSONField(default=dict)
    preview = models.JSONField(null=True, blank=True)
    language = models.CharField(max_length=8, choices=Language, blank=True, editable=False)

    class Meta:
        verbose_name = _("upload")

    def __str__(self) -> str:
        return str(self.job)


class Alias(models.Model):
    """Remembers which player an organiser matched to a name in a file, for later files."""

    job = models.ForeignKey(Import, models.CASCADE, related_name="aliases")
    player = models.ForeignKey(Player, models.CASCADE, related_name="aliases")
    name = models.CharField(_("name in the file"), max_length=200)

    class Meta:
        verbose_name = _("remembered name")

    def __str__(self) -> str:
        return self.name
