"""Runs the background half of an import. Its row says what to do, and doing it twice is safe."""

from functools import partial

from django.conf import settings
from django.core.cache import cache
from django.db import OperationalError, transaction
from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce, Length
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from salad_league.clubs.models import not_hidden
from salad_league.core.db.advisory_locks import claim
from salad_league.core.db.steps import long_work
from tournaments.models import Import, Upload
from tournaments.spreadsheets.queries.names import Names
from tournaments.spreadsheets.queries.plans import Plan
from tournaments.spreadsheets.queries.previews import preview_of, same_outcome
from tournaments.spreadsheets.reading.findings import Choices, Findings, Progress
from tournaments.spreadsheets.services.storing import (
    ClubChanged,
    claim_name,
    last_change,
    read_file,
    store,
)
from tournaments.spreadsheets.services.undoing import games_of, take_out

LARGE_FILE, MANY_GAMES = 500_000, 5000  # bytes to read, and games to undo
SILENCE = 30  # seconds for which a report of progress is shown
STAGES = {
    "waiting": gettext_noop("Starting"),
    "reading": gettext_noop("Reading the file"),
    "storing": gettext_noop("Storing the games"),
    "undoing": gettext_noop("Removing the games"),
}


def progress_of(job: Import) -> dict[str, str | int] | None:
    """Reads progress from the cache, since a write for each report would hold others up."""
    if not job.is_pending:
        return None
    stage, percent = cache.get(_key(job), ("waiting", 0))
    return {"stage": stage, "label": _(STAGES[stage]), "percent": percent}


def pending_imports(*, large: bool) -> QuerySet[Import]:
    """Returns the large imports that wait for the worker, or the others."""
    pending = Import.objects.filter(not_hidden(), status__in=Import.PENDING).order_by("pk")
    sized = pending.alias(size=Coalesce(Length("upload__data"), 0))
    is_large = Q(size__gt=LARGE_FILE) | Q(games__gt=MANY_GAMES)
    return sized.filter(is_large if large else ~is_large)


def work_on_large(job: Import) -> None:
    """Is `work_on` under another name, since failures are recorded by the name of the work."""
    work_on(job)


def work_on(job: Import) -> None:
    """Does the next step, in the asker's language, since a preview is stored in words."""
    language = Upload.objects.filter(job=job).values_list("language", flat=True).first()
    with translation.override(language or settings.LANGUAGE_CODE):
        _claim_and_work_on(job)


def _claim_and_work_on(job: Import) -> None:
    with claim(claim_name(job.club)) as mine:
        if mine and Import.objects.filter(pk=job.pk, version=job.version).exists():
            with long_work():
                _work_on(job, _key(job))


def _work_on(job: Import, key: str) -> None:
    try:
        if job.status == Import.Status.UNDOING:
            take_out(job, partial(_report, key))
        else:
            _read(job, partial(_report, key))
    except ClubChanged:
        return  # the club changed meanwhile, so the sweep makes a new plan
    except OperationalError:
        raise  # the sweep tries again
    except Exception:
        _give_up(job)
        raise
    finally:
        cache.delete(key)


def _key(job: Import) -> str:
    return f"import:{job.public_id}:{job.version}"


def _report(key: str, stage: str, done: int, total: int) -> None:
    cache.set(key, (stage, 100 * done // max(total, 1)), SILENCE)


def _unchanged(job: Import) -> bool:
    """Locks the import, and tells whether nobody has since answered, discarded or finished it."""
    rows = Import.objects.filter(pk=job.pk, version=job.version)
    return bool(rows.select_for_update(no_key=True).values_list("pk"))


def _read(job: Import, progress: Progress) -> None:
    if (upload := Upload.objects.filter(job=job).first()) is None:
        Import.objects.filter(pk=job.pk, status__in=Import.UNFINISHED).delete()
        return
    plan_for = read_file(job, bytes(upload.data), Choices(**upload.choices), progress)
    if job.status == Import.Status.READING:
        _show(job, plan_for(job.club))
        return
    since = last_change(job.club)
    plan = plan_for(job.club)
    if plan.findings.is_clear and same_outcome(preview_of(plan), upload.preview or {}):
        store(job, plan, since, progress)
    else:
        note = _("Nothing was imported, since the club changed after the preview. Look again.")
        plan.findings.notes.insert(0, note)
        _show(job, plan)


def _show(job: Import, plan: Plan) -> None:
    preview = preview_of(plan)
    with transaction.atomic():
        if _unchanged(job):
            Upload.objects.filter(job=job).update(preview=preview)
            waiting = Import.objects.filter(pk=job.pk)
            waiting.update(status=Import.Status.PREVIEW, version=job.version + 1)


def _give_up(job: Import) -> None:
    """Fails the import, or the sweep would retry every few seconds and the page wait for ever."""
    for failed in Import.objects.filter(pk=job.pk, status__in=Import.PENDING):
        if failed.status == Import.Status.UNDOING:
            if failed.games and not games_of(failed).exists():
                continue  # its games have gone, so the only way is on
            Import.objects.filter(pk=failed.pk, version=failed.version).update(
                status=Import.Status.DONE, undo_failed=True, version=failed.version + 1
            )
        else:
            findings = Findings()
            findings.refuse(0, _("The server failed, and imported nothing. Its log has the cause."))
            _show(failed, Plan(findings, Names(failed.club, {}, findings)))
