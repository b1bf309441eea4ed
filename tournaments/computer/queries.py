from django.db.models import QuerySet

from salad_league.accounts.models import User
from salad_league.core import data_folder
from salad_league.core.backups import files, second_folder

PHONES = "phones"


def lets_phones_in() -> bool:
    return data_folder.recall(PHONES) == "in"


def backups() -> dict[str, files.Backup]:
    """Maps the names of both folders' backups to them, latest first, preferring this disk's."""
    found = {each.path.name: each for each in (*second_folder.stored(), *files.stored())}
    return dict(sorted(found.items(), reverse=True))


def operators() -> QuerySet[User]:
    return User.objects.filter(is_superuser=True, is_active=True).order_by("pk")
