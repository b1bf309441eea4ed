"""Starts, answers, confirms, discards and undoes imports for an organiser."""

from dataclasses import asdict
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import OtherGame
from salad_league.accounts.models import User
from salad_league.clubs.models import Club
from salad_league.clubs.services import audit
from salad_league.core.db.locking import lock
from salad_league.core.errors import Conflict, Invalid
from salad_league.core.jobs.dispatch import enqueue
from salad_league.core.spreadsheets.opening import check_limits
from salad_league.core.web.languages import current_language
from tournaments.models import Import, Upload
from tournaments.spreadsheets.queries.previews import Preview
from tournaments.spreadsheets.reading.findings import Choices

RETENTION = timedelta(days=1)
MAX_WAITING = 5


def imports_of(club: Club) -> QuerySet[Import]:
    """Returns the club's imports, the latest first."""
    return club.imports.defer("player_ids", "filled").order_by("-pk")


def upload_of(job: Import) -> tuple[dict[str, Any], Preview | None]:
    """Returns the import's choices and its preview, without loading the file."""
    found = Upload.objects.filter(job=job).values_list("choices", "preview").first()
    return found or ({}, None)


def game_stored_by(job: Import) -> OtherGame | None:
    """Returns the other game whose results it added, if it was not Canadian Salad."""
    return (
        job.club.other_games.filter(games__number=job.first_number).first() if job.games else None
    )


def new_import(club: Club, kind: str, file_name: str, *, by: User | None) -> Import:
    name = "".join(filter(str.isprintable, file_name))[-100:]
    return Import(club=club, kind=kind, file_name=name, created_by=by)


@transaction.atomic
def start_import(
    club: Club,
    kind: str,
    data: bytes,
    *,
    file_name: str = "",
    choices: Choices | None = None,
    by: User | None,
) -> Import:
    check_limits(data)
    if not data or data.isspace():
        raise Invalid("no_rows", _("The file is empty."))
    _make_room(lock(club), by)
    job = new_import(club, kind, file_name, by=by)
    job.save()
    Upload.objects.create(
        job=job, data=data, choices=asdict(choices or Choices()), language=current_language()
    )
    audit.record(club, by, "import.started", job)
    enqueue("tournaments.tasks.work_on_imports")
    return job


@transaction.atomic
def answer_import(job: Import, changes: dict[str, Any], *, by: User | None) -> Import:
    """Has the file read again. Answers about columns and players add to those given before."""
    _require(job, Import.Status.PREVIEW, Import.Status.READING)
    choices = upload_of(job)[0]
    for name, value in changes.items():
        choices[name] = choices.get(name, {}) | value if isinstance(value, dict) else value
    Upload.objects.filter(job=job).update(
        choices=asdict(Choices(**choices)), preview=None, language=current_language()
    )
    return _hand_over(job, Import.Status.READING)


@transaction.atomic
def read_as_roster(job: Import, *, by: User | None) -> Import:
    _require(job, Import.Status.PREVIEW)
    job.kind = Import.Kind.PLAYERS
    job.save(update_fields=["kind"])
    return answer_import(job, {}, by=by)


@transaction.atomic
def confirm_import(job: Import, *, version: int | None = None, by: User | None) -> Import:
    _require(job, Import.Status.PREVIEW)
    if version not in (None, job.version):
        message = _("The preview has changed since you saw it. Look at it again.")
        raise Conflict("stale", message, version=job.version)
    preview = upload_of(job)[1]
    if not preview or preview["problem_count"] or preview["unanswered"]:
        raise Conflict("not_ready", _("The file has bad rows or open questions."))
    if not preview["can_import"]:
        raise Conflict("nothing_new", _("The club has all of this already."))
    job.created_by = by
    return _hand_over(job, Import.Status.STORING)


@transaction.atomic
def discard_import(job: Import, *, by: User | None) -> None:
    _require(job, Import.Status.PREVIEW, Import.Status.READING)
    audit.record(job.club, by, "import.discarded", job)
    job.delete()


@transaction.atomic
def undo_import(job: Import, *, by: User | None) -> Import:
    _require(job, Import.Status.DONE)
    audit.record(job.club, by, "import.undone", job)
    job.undo_failed = False
    return _hand_over(job, Import.Status.UNDOING)


def purge_old_uploads() -> None:
    old = Import.objects.filter(created_at__lt=timezone.now() - RETENTION)
    old.filter(status=Import.Status.PREVIEW).delete()


def _make_room(club: Club, by: User | None) -> None:
    """Drops the oldest preview if need be, but never a file that is being read or stored."""
    if club.imports.filter(status__in=Import.UNFINISHED).count() < MAX_WAITING:
        return
    if (oldest := imports_of(club).filter(status=Import.Status.PREVIEW).last()) is None:
        message = _("%(most)d imports are waiting already. Finish or discard one first.")
        raise Conflict("too_many_imports", message % {"most": MAX_WAITING})
    discard_import(oldest, by=by)


def _require(job: Import, *statuses: str) -> None:
    lock(job.club)
    if lock(job).status not in statuses:
        message = _("That cannot be done now. The import's status is “%(status)s”.")
        raise Conflict("wrong_status", message % {"status": job.get_status_display()})


def _hand_over(job: Import, status: str) -> Import:
    job.status, job.version = status, job.version + 1
    job.save(update_fields=["status", "version", "created_by", "undo_failed"])
    enqueue("tournaments.tasks.work_on_imports")
    return job
