"""Makes way for a club's archive. Who may come in is the site's own say, and is kept."""

from collections import defaultdict
from datetime import datetime
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Game, Ladder
from salad_league.clubs.mail.models import CalendarLink, Mailbox
from salad_league.clubs.models import Club, FormerId, Invitation, Player, PlayerLink
from salad_league.core.errors import Conflict
from tournaments.archive.format import container
from tournaments.archive.services.accounts import Accounts
from tournaments.archive.services.exporting import save_archive
from tournaments.players.journal import put_back
from tournaments.privacy.services.carry_over import Privacy

# Audit actions, by their beginnings, whose effect outlasts a replacement.
OUTLASTING = (
    *("member.", "invitation.", "link.", "links.", "calendar.", "mail.", "player.linked"),
    *("club.restored", "club.trusted", "club.distrusted", "ratings.rebuilt", "ratings.previewed"),
)


def hold_still(club: Club) -> None:
    """Waits for writes under way, and lets no other commit. The caller has locked the club."""
    if not connection.features.has_select_for_update:  # the transaction holds everything
        return
    # Those writes hold one of these and then need a share of the club, so these come first.
    for rows in (club.tournaments.all(), club.games.all(), Ladder.objects.filter(club=club)):
        list(rows.select_for_update(no_key=True).order_by("pk").values_list("pk"))
    # The strongest lock: every write adds an audit row for its club.
    Club.objects.select_for_update().get(pk=club.pk)


def check_nobody_is_playing(club: Club) -> None:
    """Refuses while an online game is in play, since the safety archive cannot hold its cards."""
    if live := club.games.filter(mode=Game.Mode.ONLINE, status=Game.Status.PLAYING).order_by("pk"):
        message = _(
            "Nothing was replaced, since these online games would be lost: %(games)s. "
            "Finish them or declare them void first."
        )
        names = "; ".join(f"{game} ({game.get_absolute_url()})" for game in live)
        raise Conflict("online_games", message % {"games": names})


def check_nothing_is_lost(old: Club, club: Club) -> None:
    """Refuses if the audit log had changes that the restored club's does not have."""
    lost = defaultdict(list)
    for when, action in sorted(_log(old) - _log(club)):
        lost[action].append(when.astimezone(club.zone))
    if lost:
        message = _(
            "Nothing was replaced, since these changes are not in the archive and would be "
            "undone:\n%(changes)s\nTo undo them, add --discard-newer."
        )
        lines = (
            f"  {times[-1]:%Y-%m-%d %H:%M}  {len(times)} × {action.replace('.', ' ')}"
            for action, times in lost.items()
        )
        raise Conflict("newer_changes", message % {"changes": "\n".join(lines)})


def keep_archive(club: Club) -> Path:
    folder: Path = settings.DATA_DIR / "replaced"
    path = folder / f"{club.slug}-{timezone.now():%Y-%m-%dT%H%M%S.%f}Z{container.SUFFIX}"
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
        save_archive(club, path)
    except OSError as failure:
        message = _("Nothing was replaced, since no archive can be kept in %(folder)s: %(why)s.")
        facts = {"folder": folder, "why": failure.strerror}
        raise Conflict("cannot_keep", message % facts) from None
    return path


class Safeguard:
    """Checks that a replacement loses nothing unasked, and keeps an archive of the old club."""

    def __init__(self, old: Club, new: Club, *, discard_newer: bool) -> None:
        self.old, self.new, self.discard_newer = old, new, discard_newer
        self.kept: Path | None = None
        self._changes = -1

    def bring_up_to_date(self) -> None:
        """Does both. This is slow, so it comes before the locks."""
        self._changes = self.old.audit_entries.count()
        self.discard()
        if not self.discard_newer:
            check_nothing_is_lost(self.old, self.new)
        self.kept = keep_archive(self.old)

    def is_up_to_date(self) -> bool:
        return self.old.audit_entries.count() == self._changes

    def discard(self) -> None:
        if self.kept:
            self.kept.unlink()
            self.kept = None


class Replaced:
    """Remembers a club's roles, links and privacy for the one that follows."""

    def __init__(self, club: Club) -> None:
        self.players = dict(club.players.values_list("pk", "public_id"))
        self.linked = dict(club.players.exclude(user=None).values_list("pk", "user"))
        self.is_trusted, self.privacy = club.is_trusted, Privacy.of(club)
        self.version = club.version
        self.mailboxes = list(Mailbox.objects.filter(club=club))
        self.ways_in: list[Any] = [
            *club.memberships.order_by("pk"),
            *Invitation.objects.filter(club=club),
            *PlayerLink.objects.filter(player__club=club),
            *CalendarLink.objects.filter(club=club),
        ]

    def keep_private(self, club: Club, accounts: Accounts) -> None:
        for player in self.privacy.leavers_in(club):
            accounts.tie_to_leaver(player)
        self.privacy.apply(club)

    def hand_over(self, club: Club) -> None:
        """Passes on roles and links, but not of players the archive lacks or has anonymised."""
        here = Player.objects.filter(club=club, anonymised_at=None)
        keys = dict(FormerId.objects.filter(player__in=here).values_list("public_id", "player"))
        keys |= dict(here.values_list("public_id", "pk"))
        now = {old: keys[name] for old, name in self.players.items() if name in keys}
        for old, user in self.linked.items():
            if old in now:
                here.filter(pk=now[old], user=None).update(user=user)
        for row in self.ways_in:
            if hasattr(row, "club_id"):
                row.club = club
            if old := getattr(row, "player_id", 0):
                if old not in now:
                    continue
                row.player_id = now[old]
            put_back(row)  # a calendar whose link has ended is refused by its constraint
        for mailbox in self.mailboxes:
            # The links in letters already sent still work.
            Mailbox.objects.update_or_create(
                club=club, digest=mailbox.digest, defaults={"secret": mailbox.secret}
            )


def _log(club: Club) -> set[tuple[datetime, str]]:
    """Identifies each change by its time and action, which an archive keeps to the microsecond."""
    rows = club.audit_entries.values_list("created_at", "action")
    return {row for row in rows if not row[1].startswith(OUTLASTING)}
