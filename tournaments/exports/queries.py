"""Says whose downloads are large, and how far the worker has got with one."""

from django.core.cache import cache
from django.db.models import QuerySet

from salad_league.clubs.models import Club
from tournaments.models import Export

LARGE_FROM = 10_000  # games, whose archive takes about two seconds


def is_large(club: Club) -> bool:
    return club.games.order_by()[LARGE_FROM - 1 :].exists()


def exports_of(club: Club) -> QuerySet[Export]:
    return club.exports.defer("data")


def progress_key(export: Export) -> str:
    return f"export:{export.public_id}"


def percent_of(export: Export) -> int:
    """Reads progress from the cache, since the worker writes nothing until the file is whole."""
    return 100 if export.is_ready else int(cache.get(progress_key(export), 0))
