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

from games.online.services.cleanup import delete_unused_deals
from games.ratings import services as ratings
from salad_league.accounts.models import User
from salad_league.clubs.models import Club, Role
from salad_league.clubs.services import audit
from salad_league.core.db.locking import lock
from salad_league.core.errors import Conflict
from salad_league.core.validation import validate
from tournaments.archive.format import container, errors
from tournaments.archive.format.errors import Record
from tournaments.archive.services.accounts import Absentee, Accounts
from tournaments.archive.services.loading import Loader, read_record
from tournaments.archive.services.replacing import (
    Replaced,
    Safeguard,
    check_nobody_is_playing,
    hold_still,
)
from tournaments.archive.services.storing import unmask_ids
from tournaments.hidden_clubs.services import hidden_club, step_in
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
    settings = about | {"slug": slug or about["slug"]}
    validate(Club(**settings))
    with hidden_club("restore") as club:
        with transaction.atomic():
            old = _in_the_way(settings["slug"], replace)
        club.time_zone = settings["time_zone"]
        accounts = Accounts(owner, old)
        loader = Loader(club, old, (about["slug"], settings["slug"]), accounts)
        loader.load(lines, lambda done: progress(done, total))
        if not club.games.exclude(start_time=time.min).exists():  # as from version 0.1
            fill_start_times(club)
        if connection.vendor == "postgresql" and total > MANY_RECORDS:
            connection.cursor().execute("ANALYZE")  # or queries are planned for empty tables
        safeguard = Safeguard(old, club, discard_newer=discard_newer) if old else None
        try:
            if safeguard:
                safeguard.bring_up_to_date()
            with step_in(club):
                if _in_the_way(settings["slug"], replace and bool(old)) != old:
                    raise Conflict("interrupted", _("The work was interrupted. Try again."))
                locked, absentees = _show(club, settings, accounts, safeguard)
        except BaseException:
            if safeguard and not _is_replaced(old):
                safeguard.discard()
            raise
    kept = safeguard.kept if safeguard else None
    return Restored(club, loader.counts, absentees, accounts.owner, locked, kept)


def _show(
    club: Club, settings: Record, accounts: Accounts, safeguard: Safeguard | None
) -> tuple[bool, list[Absentee]]:
    """Gives the hidden club its name, in place of the old one. This is the one step that shows."""
    replaced = None
    if safeguard:
        hold_still(safeguard.old)
        check_nobody_is_playing(safeguard.old)
        safeguard.bring_up_to_date()
        replaced = Replaced(lock(safeguard.old))
        unmask_ids(club)
    is_trusted = replaced.is_trusted if replaced else True
    Club._base_manager.filter(pk=club.pk).update(**settings, is_trusted=is_trusted)
    club.refresh_from_db()
    delete_unused_deals()
    locked = accounts.show(club)
    if replaced:
        replaced.hand_over(club)
        replaced.keep_private(club, accounts)
    if accounts.owner:
        club.memberships.update_or_create(user=accounts.owner, defaults={"role": Role.OWNER})
    absentees = accounts.settle(club)
    _ask_for_ratings(club)
    audit.record(club, None, "club.restored", replaced=replaced is not None)
    return locked, absentees


def _in_the_way(slug: str, replace: bool) -> Club | None:
    if (old := Club.objects.select_for_update(no_key=True).filter(slug=slug).first()) is None:
        return None
    if not replace:
        message = _(
            "A club here already has the short name “%(slug)s”. Restore over it with --replace, "
            "or choose another name with --slug."
        )
        raise Conflict("slug_taken", message % {"slug": slug})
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
