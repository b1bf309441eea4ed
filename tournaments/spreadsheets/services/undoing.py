"""Takes out what an import added, and leaves what has been built on it since."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from django.db import transaction
from django.db.models import Min

from games.models import Game, RatedGame, RatingChange
from games.ratings.services import lock_ladder, mark_stale
from salad_league.clubs.mail.models import Contact
from salad_league.clubs.models import Player
from salad_league.core.db.locking import lock
from tournaments.models import Import
from tournaments.players.journal import rows_of
from tournaments.players.relations import DERIVED, relations_to
from tournaments.spreadsheets.reading.findings import Progress, unwatched

T = TypeVar("T")
BATCH = 900


@transaction.atomic
def take_out(job: Import, progress: Progress = unwatched) -> None:
    """Undoes the import, if it is waiting to be undone."""
    club = lock(job.club)
    if lock(job).status != Import.Status.UNDOING:
        return
    _remove_games(job, progress)
    job.aliases.all().delete()
    since = club.audit_entries.filter(action="contact.changed", created_at__gt=job.stored_at)
    edited = set(since.values_list("subject", flat=True))
    for player, fields in job.filled.items():
        if player not in edited:
            contact = Contact.objects.filter(player__club=club, player__public_id=player)
            contact.update(**dict.fromkeys(fields, ""))
    for ids in _batches([player for player in job.player_ids if player not in edited]):
        _remove_unused(job, ids)
    job.status, job.player_ids, job.filled = Import.Status.UNDONE, [], {}
    job.version += 1
    job.save()


def _remove_games(job: Import, progress: Progress) -> None:
    numbers = (job.first_number, job.first_number + job.games - 1)
    games = job.club.games.filter(mode=Game.Mode.IMPORTED, number__range=numbers)
    keys = list(games.select_for_update(no_key=True).order_by("pk").values_list("pk", flat=True))
    if not keys:
        return
    ladder, first_day = lock_ladder(job.club), games.aggregate(day=Min("played_on"))["day"]
    for count, batch in enumerate(_batches(keys)):
        progress("undoing", count * BATCH, len(keys))
        RatingChange.objects.filter(step__in=batch).delete()
        RatedGame.objects.filter(game__in=batch).only("pk").delete()
        Game.objects.filter(pk__in=batch).only("pk").delete()
    # The replay cannot see who played in games that have gone, so it must restate everyone.
    ladder.midway = True
    ladder.save()
    mark_stale(job.club, first_day)


def _remove_unused(job: Import, ids: Sequence[str]) -> None:
    """Removes added players, unless they have played, entered, got a link or been merged into."""
    added = job.club.players.filter(public_id__in=ids, user=None)
    unused = set(added.select_for_update().values_list("pk", flat=True))
    for relation in relations_to(Player):
        if relation.policy != DERIVED and relation.model is not Contact:
            rows = rows_of(relation.model).filter(**{f"{relation.field}__in": unused})
            unused -= set(rows.order_by().values_list(relation.field, flat=True).distinct())
    Player.objects.filter(pk__in=unused).delete()


def _batches(items: Sequence[T]) -> Iterator[Sequence[T]]:
    return (items[start : start + BATCH] for start in range(0, len(items), BATCH))
