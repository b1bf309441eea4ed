"""Brings an archive into this site: all of it, or nothing."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, time
from pathlib import Path
from typing import IO

from django.db import connection, transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from games.ratings import services as ratings
from salad_league.accounts.models import User
from salad_league.accounts.services import vouch_for
from salad_league.clubs.models import Club, Role
from salad_league.clubs.services import audit
from salad_league.core.errors import Conflict
from salad_league.core.validation import validate
from tournaments.archive.format import container, errors
from tournaments.archive.services.accounts import Absentee, Accounts
from tournaments.archive.services.loading import Loader, read_record
from tournaments.archive.services.replacing import (
    Replaced,
    check_nobody_is_playing,
    hold_still,
    keep_archive,
)
from tournaments.lifecycle.services import fill_start_times

Progress = Callable[[int, int], object]  # hears how many records are read, and of how many
MANY_RECORDS = 5000


@dataclass(frozen=True)
class Restored:
    club: Club
    counts: Counter[str]
    absentees: list[Absentee]
    owner: User | None
    owner_locked: bool  # see `vouch_for`
    kept: Path | None  # the archive of what was replaced


def restore_archive(
    source: IO[bytes],
    *,
    slug: str = "",
    owner: str = "",
    replace: bool = False,
    discard_newer: bool = False,
    progress: Progress = lambda done, total: None,
) -> Restored:
    """Restores a club, leaving its ratings to be replayed. The operator vouches for `owner`."""
    total = container.verify(source)
    lines = container.read(source)
    if (first := next(lines, None)) is None:
        raise errors.damaged(_("It holds no club."))
    about = read_record(first, None)[1]
    club, kept = Club(**about | {"slug": slug or about["slug"]}), None
    validate(club)
    try:
        with transaction.atomic():
            user, locked = vouch_for(owner) if owner else (None, False)
            old = _in_the_way(club.slug, replace)
            kept = keep_archive(old) if old else None
            replaced = Replaced(old) if old else None
            club.is_trusted = replaced.is_trusted if replaced else True
            club.save()
            accounts = Accounts(user, replaced.accounts if replaced else {})
            loader = Loader(club, about["slug"], accounts)
            loader.load(lines, lambda done: progress(done, total))
            if replaced:
                if not discard_newer:
                    replaced.check_nothing_is_lost(club)
                replaced.hand_over(club)
                replaced.keep_private(club, accounts)
            if user:
                club.memberships.update_or_create(user=user, defaults={"role": Role.OWNER})
            absentees = accounts.settle(club)
            if not club.games.exclude(start_time=time.min).exists():  # as from version 0.1
                fill_start_times(club)
            _ask_for_ratings(club)
            audit.record(club, None, "club.restored", replaced=old is not None)
            if connection.vendor == "postgresql" and total > MANY_RECORDS:
                connection.cursor().execute("ANALYZE")  # or queries are planned for empty tables
    except BaseException:
        if kept and not _is_replaced(old):
            kept.unlink()
        raise
    return Restored(club, loader.counts, absentees, user, locked, kept)


def _in_the_way(slug: str, replace: bool) -> Club | None:
    if (old := Club.objects.select_for_update(no_key=True).filter(slug=slug).first()) is None:
        return None
    if not replace:
        message = _(
            "A club here already has the short name “%(slug)s”. Restore over it with --replace, "
            "or choose another name with --slug."
        )
        raise Conflict("slug_taken", message % {"slug": slug})
    hold_still(old)
    check_nobody_is_playing(old)
    return old


def _is_replaced(old: Club | None) -> bool:
    """Tells whether the old club has gone, since an interruption can come just after the commit."""
    return old is not None and not Club.objects.filter(pk=old.pk).exists()


def _ask_for_ratings(club: Club) -> None:
    ladder = ratings.lock_ladder(club)
    highest = club.games.aggregate(highest=Max("number", default=0))["highest"]
    ladder.last_number = max(ladder.last_number, highest)
    ladder.save()
    ratings.mark_stale(club, date.min)
