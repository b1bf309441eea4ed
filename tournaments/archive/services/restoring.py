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
from tournaments.archive.services.masking import pass_ids
from tournaments.archive.services.replacing import (
    Replaced,
    Safeguard,
    check_nobody_is_playing,
    hold_still,
)
from tournaments.hidden_clubs.services import hidden_club, interrupted, retire_club, step_in
from tournaments.lifecycle.services import fill_start_times

Progress = Callable[[int, int], object]  # hears how many records are read, and of how many
MANY_RECORDS = 5000
TRIES = 3  # at replacing a club that changes while its own archive is being kept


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
        if old:
            safeguard = Safeguard(old, club, discard_newer=discard_newer)
            locked, absentees = _replace(club, settings, accounts, safeguard)
            kept = safeguard.kept
        else:
            with step_in(club):
                _in_the_way(settings["slug"], replace=False)
                locked, absentees = _show(club, settings, accounts, None)
            kept = None
    return Restored(club, loader.counts, absentees, accounts.owner, locked, kept)


def _replace(
    club: Club, settings: Record, accounts: Accounts, safeguard: Safeguard
) -> tuple[bool, list[Absentee]]:
    """Swaps the two clubs in one step. The old one is then hidden, and is deleted in steps."""
    old = safeguard.old
    try:
        for _try in range(TRIES):
            safeguard.bring_up_to_date()
            with step_in(club):
                if _in_the_way(settings["slug"], replace=True) != old:
                    break
                hold_still(old)
                check_nobody_is_playing(old)
                if safeguard.is_up_to_date():
                    replaced = Replaced(lock(old))
                    retire_club(old, club)
                    pass_ids(old, club)
                    return _show(club, settings, accounts, replaced)
        raise interrupted()
    except BaseException:
        if Club.objects.filter(pk=old.pk).exists():  # an interruption can follow the commit
            safeguard.discard()
        raise


def _show(
    club: Club, settings: Record, accounts: Accounts, replaced: Replaced | None
) -> tuple[bool, list[Absentee]]:
    """Gives the hidden club its name. This is the one step that shows."""
    is_trusted = replaced.is_trusted if replaced else True
    version = replaced.version + 1 if replaced else 0  # open pages have the old club's codes
    Club._base_manager.filter(pk=club.pk).update(**settings, is_trusted=is_trusted, version=version)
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


def _ask_for_ratings(club: Club) -> None:
    ladder = ratings.lock_ladder(club)
    highest = club.games.aggregate(highest=Max("number", default=0))["highest"]
    ladder.last_number = max(ladder.last_number, highest)
    ladder.save()
    ratings.mark_stale(club, date.min)
