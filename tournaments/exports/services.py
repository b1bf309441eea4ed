"""Has the worker make a large download, so that no request waits for it."""

import io
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import timedelta
from functools import partial
from typing import TypeVar

from django.core.cache import cache
from django.db import transaction
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from games.models import OtherGame
from salad_league.clubs.access import Access
from salad_league.clubs.services import audit
from salad_league.core.db.advisory_locks import claim
from salad_league.core.db.locking import lock
from salad_league.core.errors import Invalid
from salad_league.core.jobs.dispatch import enqueue
from salad_league.core.jobs.workers import for_each
from salad_league.core.spreadsheets.writing import write
from salad_league.core.web.downloads import sheet_name
from salad_league.core.web.languages import current_language
from tournaments.archive.services.exporting import file_name, write_archive
from tournaments.exports.queries import exports_of, progress_key
from tournaments.models import Export
from tournaments.spreadsheets.queries.downloads import club_results_sheet, whose

T = TypeVar("T")
KEPT_FOR = timedelta(hours=1)
ROWS_A_REPORT = 2000


@transaction.atomic
def request_export(access: Access, kind: str, game: OtherGame | None = None) -> Export:
    """Asks for a file. It joins the same one being made, and replaces one that is ready."""
    if kind not in Export.Kind.values:
        raise Invalid("invalid", _("There is no such download."), field="kind")
    game = None if kind == Export.Kind.ARCHIVE else game
    export = Export(club=access.club, kind=kind, other_game=game, language=current_language())
    access.require(export.role_needed)
    same = exports_of(lock(access.club)).filter(kind=kind, other_game=game)
    if waiting := same.filter(is_ready=False).first():
        return waiting
    same.delete()
    export.save()
    audit.record(access.club, access.user, "export.requested", export, kind=kind)
    enqueue("tournaments.tasks.make_exports")
    return export


def make_exports() -> None:
    """Makes the files that are waiting, and deletes those whose hour is up."""
    exports = Export.objects.defer("data")
    if old := list(exports.filter(is_ready=True, created_at__lt=timezone.now() - KEPT_FOR)):
        exports.filter(pk__in=[each.pk for each in old]).delete()
    for_each(exports.filter(is_ready=False).order_by("pk"), _make)


def _make(export: Export) -> None:
    # Anonymising deletes the row, and so a file that was begun before it is never stored.
    waiting = Export.objects.filter(pk=export.pk, is_ready=False)
    with claim(progress_key(export)) as is_mine, translation.override(export.language):
        if is_mine and waiting.exists():
            name, data = _file_of(export)
            waiting.update(is_ready=True, file_name=name, data=data, created_at=timezone.now())


def _file_of(export: Export) -> tuple[str, bytes]:
    club, game, watch = export.club, export.other_game, partial(_watched, progress_key(export))
    if export.kind == Export.Kind.ARCHIVE:
        write_archive(club, data := io.BytesIO(), watch)
        return file_name(club), data.getvalue()
    sheet = club_results_sheet(club, game)
    name = sheet_name(f"{whose(club, game)} {sheet.title}", export.kind)
    return name, write(replace(sheet, rows=watch(sheet.rows, sheet.size)), export.kind)


def _watched(key: str, rows: Iterable[T], size: int) -> Iterator[T]:
    for done, row in enumerate(rows):
        if not done % ROWS_A_REPORT:
            cache.set(key, min(100 * done // max(size, 1), 99), 60)
        yield row
