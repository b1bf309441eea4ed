from django.db import models

from salad_league.core.ids import PublicModel


class Fork(PublicModel):
    """Records that the site went back to a backup, and so gave out later keys a second time."""

    last_keys = models.JSONField()  # for each table, the highest that the backup had given out

    def __str__(self) -> str:
        return self.public_id
