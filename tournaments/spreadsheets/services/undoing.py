"""Takes out what an import added, and leaves what has been built on it since."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from django.db.models import Min, QuerySet

from games.models import Game
from games.ratings.services import lock_ladder, mark_stale
from salad_league.clubs.mail.models import Contact
from salad_league.clubs.models import Club, Player
from salad_league.core.db.advisory_locks import claim
from salad_league.core.db.locking import lock
from salad_league.core.db.steps import step
from tournaments.hidden_clubs.services import hidden_club, step_in
from tournaments.models import Import
from tournaments.players.journal import rows_of
from tournaments.players.relations import DERIVED, relations_to
from tournaments.spreadsheets.reading.findings import Progress, unwatched
from tournaments.spreadsheets.services.storing import claim_name

T = TypeVar("T")
BATCH = 500  # players in a step


def take_out(job: Import, progress: Progress = unwatched) -> None:
    """Undoes the import, if it is waiting to be undone. Interrupted, it can be run again.

    Its games vanish in one step, and its players go once nothing is left of those.
    """
    with claim(name := claim_name(job.club), wait=True):
        progress("undoing", 0, job.games)
        with hidden_club(name) as hidden, step_in(hidden):
            if not _lock_if_undoing(job):
                return
            _hide_games(job, hidden)
        progress("undoing", job.games, job.games)
        for ids in _batches(job.player_ids):
            with step():
                if _lock_if_undoing(job):
                    _remove_unused(job, list(set(ids) - _edited_since(job)))
        with step():
            if _lock_if_undoing(job):
                _finish(job)


def games_of(job: Import) -> QuerySet[Game]:
    numbers = (job.first_number, job.first_number + job.games - 1)
    return job.club.games.filter(mode=Game.Mode.IMPORTED, number__range=numbers)


def _lock_if_undoing(job: Import) -> bool:
    lock(job.club)
    return lock(job).status == Import.Status.UNDOING


def _hide_games(job: Import, hidden: Club) -> None:
    job.aliases.all().delete()
    if (first_day := games_of(job).aggregate(day=Min("played_on"))["day"]) is None:
        return
    games_of(job).update(club=hidden)
    # The replay cannot see who played in games that have gone, so it must restate everyone.
    ladder = lock_ladder(job.club)
    ladder.midway = True
    ladder.save()
    mark_stale(job.club, first_day)


def _edited_since(job: Import) -> set[str]:
    since = job.club.audit_entries.filter(action="contact.changed", created_at__gt=job.stored_at)
    return set(since.values_list("subject", flat=True))


def _finish(job: Import) -> None:
    edited = _edited_since(job)
    for player, fields in job.filled.items():
        if player not in edited:
            contact = Contact.objects.filter(player__club=job.club, player__public_id=player)
            contact.update(**dict.fromkeys(fields, ""))
    job.status, job.player_ids, job.filled = Import.Status.UNDONE, [], {}
    job.version += 1
    job.save()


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
