"""Enters, checks in and withdraws players, and keeps the waiting list."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from salad_league.accounts.models import User
from salad_league.clubs.models import Club, Player
from salad_league.clubs.services import audit, players
from salad_league.core.errors import Conflict, Invalid
from salad_league.core.text import tidy
from salad_league.core.validation import validate
from tournaments.common.queries.entries import entry_of, has_been_seated, places_left
from tournaments.common.services import lock_unfinished, save_new_version
from tournaments.models import Entry, GuestContact, Tournament
from tournaments.models.tournament import MAX_PLAYERS
from tournaments.notifications.services import letters
from tournaments.questions.services import forget_answers


@transaction.atomic
def enter(tournament: Tournament, player: Player, *, by: User | None) -> Entry:
    """Gives the player a place, or puts them at the end of the waiting list."""
    lock_unfinished(tournament)
    players.require_present([player])
    require_not_left(player)
    if player.club_id != tournament.club_id:
        raise Invalid("unknown_player", _("That player is from another club."), field="player")
    entry = entry_of(tournament, player) or Entry(tournament=tournament, player=player)
    if entry.pk and entry.status != Entry.Status.WITHDRAWN:
        message = _("%(name)s has already entered.") % {"name": player}
        raise Conflict("already_entered", message)
    _require_room(tournament.entries.exclude(status=Entry.Status.WITHDRAWN).count() + 1)
    entry.position = 1 + tournament.entries.aggregate(last=Max("position", default=0))["last"]
    entry.digest = ""
    if entry.pk:
        GuestContact.objects.filter(entry=entry).delete()
        forget_answers([entry])
    status = Entry.Status.REGISTERED if _has_room_for(entry) else Entry.Status.WAITING
    return _move(entry, status, by)


@transaction.atomic
def enter_and_confirm(tournament: Tournament, player: Player, *, by: User | None) -> Entry:
    return letters.confirm(enter(tournament, player, by=by))


@transaction.atomic
def admit(
    tournament: Tournament, who: Player | str, *, nickname: str = "", here: bool, by: User | None
) -> Entry:
    """Enters a known player, or a new one by name. Someone who is `here` is checked in, if able."""
    player = players.known_or_new(tournament.club, who, nickname=nickname, by=by)
    entry = entry_of(lock_unfinished(tournament), player)
    if entry is None or entry.status == Entry.Status.WITHDRAWN:
        entry = enter(tournament, player, by=by)
        if not here:
            letters.confirm(entry)
    must_wait = entry.status == Entry.Status.WAITING and not _has_room_for(entry)
    return check_in(entry, by=by) if here and not must_wait else entry


@transaction.atomic
def admit_regardless(tournament: Tournament, who: Player | str, *, by: User | None) -> Entry:
    """Checks in someone whom the desk gives a seat, even if every place is taken."""
    player = players.known_or_new(tournament.club, who, by=by)
    entry = entry_of(lock_unfinished(tournament), player) or enter(tournament, player, by=by)
    return check_in(entry, by=by, over_capacity=True)


@transaction.atomic
def check_in(entry: Entry, *, by: User | None, over_capacity: bool = False) -> Entry:
    """Checks someone in from the next round on. It also brings back someone who withdrew."""
    require_not_left(_lock(entry).player)
    if entry.status not in Entry.HOLDING_A_PLACE and not (over_capacity or _has_room_for(entry)):
        raise Conflict("full", _("Every place is taken."))
    return _move(entry, Entry.Status.CHECKED_IN, by)


@transaction.atomic
def check_in_expected(tournament: Tournament, *, by: User | None) -> list[Entry]:
    """Checks in all who have a place, for a league whose players come to no door."""
    expected = lock_unfinished(tournament).entries.filter(status=Entry.Status.REGISTERED)
    return admit_all(tournament, [each.player for each in expected.select_related("player")], by=by)


@transaction.atomic
def undo_check_in(entry: Entry, *, by: User | None) -> Entry:
    """Undoes a check-in. They keep their place, and are not seated until checked in again."""
    if _lock(entry).status not in Entry.HOLDING_A_PLACE:
        raise Conflict("not_checked_in", _("%(name)s is not checked in.") % {"name": entry.player})
    return _move(entry, Entry.Status.REGISTERED, by)


@transaction.atomic
def withdraw(entry: Entry, *, by: User | None) -> Entry:
    """Withdraws an entry, keeping its games. Before play, the longest waiting gets the place."""
    _move(_lock(entry), Entry.Status.WITHDRAWN, by)
    letters.recall(entry.tournament, entry)
    fill_places(entry.tournament)
    return entry


def fill_places(tournament: Tournament) -> None:
    """Promotes from the waiting list, in order. The caller holds the tournament's lock.

    Once play has begun those who wait are at home, so only the desk lets anyone in.
    """
    if tournament.status != Tournament.Status.OPEN:
        return
    waiting = tournament.entries.filter(status=Entry.Status.WAITING)
    if promoted := list(waiting.select_related("player")[: places_left(tournament)]):
        for entry in promoted:
            entry.status = Entry.Status.REGISTERED
        Entry.objects.bulk_update(promoted, ["status"])
        save_new_version(tournament)
        audit.record_each(tournament.club, None, f"entry.{Entry.Status.REGISTERED}", promoted)
        letters.tell_of_moves(tournament, promoted=promoted)


def withdraw_leavers(tournament: Tournament, *, by: User | None) -> None:
    """Withdraws those anonymised while it was finished. The caller holds the tournament's lock.

    Nobody is promoted, since a night is mostly reopened to be corrected, long after it was played.
    """
    for entry in tournament.entries.filter(player__anonymised_at__isnull=False):
        _move(entry, Entry.Status.WITHDRAWN, by)


def require_not_left(player: Player) -> None:
    """Refuses a leaver. It reads afresh under the tournament's lock, which anonymising takes."""
    if Player.objects.filter(pk=player.pk, anonymised_at__isnull=False).exists():
        raise Conflict("anonymised", _("This player has left the club, and has been anonymised."))


def _lock(entry: Entry) -> Entry:
    lock_unfinished(entry.tournament)
    entry.refresh_from_db(fields=["status", "position", "paid", "digest"])
    return entry


def _has_room_for(entry: Entry) -> bool:
    # Someone who has played can always come back, even if their place was given away.
    return places_left(entry.tournament) != 0 or bool(entry.pk and has_been_seated(entry))


def _move(entry: Entry, status: Entry.Status, by: User | None) -> Entry:
    if entry.status != status:
        entry.status = status
        entry.save()
        save_new_version(entry.tournament)
        audit.record(entry.tournament.club, by, f"entry.{status}", entry)
    return entry


def admit_all(
    tournament: Tournament, named: Sequence[Player | str], *, by: User | None
) -> list[Entry]:
    """Checks in a whole field in a fixed number of queries, even if every place is taken.

    The caller holds the lock, and names nobody twice.
    """
    field = _known_or_new(tournament.club, named, by)
    entries = {entry.player_id: entry for entry in tournament.entries.filter(player__in=field)}
    arriving = [entry for entry in entries.values() if entry.status != Entry.Status.CHECKED_IN]
    for entry in arriving:
        entry.status = Entry.Status.CHECKED_IN
    Entry.objects.filter(pk__in=[e.pk for e in arriving]).update(status=Entry.Status.CHECKED_IN)
    added = _add_entries(tournament, [player for player in field if player.pk not in entries])
    if arriving or added:
        save_new_version(tournament)
        audit.record_each(tournament.club, by, "entry.checked_in", [*arriving, *added])
    entries |= {entry.player_id: entry for entry in added}
    return [entries[player.pk] for player in field]


def enter_all(tournament: Tournament, field: Sequence[Player], *, by: User | None) -> None:
    """Enters players in order, in a fixed number of queries. The caller holds the lock.

    Those with a place, or in the queue, keep it. Nobody is written to.
    """
    known = {entry.player_id: entry for entry in tournament.entries.all()}
    standing = {key for key, entry in known.items() if entry.status != Entry.Status.WITHDRAWN}
    entries = [
        known.get(player.pk) or Entry(tournament=tournament, player=player)
        for player in field
        if player.pk not in standing
    ]
    if not entries:
        return
    _require_room(len(standing) + len(entries))
    last, left = max((e.position for e in known.values()), default=0), places_left(tournament)
    for index, entry in enumerate(entries):
        has_place = left is None or index < left
        entry.status = Entry.Status.REGISTERED if has_place else Entry.Status.WAITING
        entry.position, entry.digest = last + 1 + index, ""
    returning = [entry for entry in entries if entry.pk]
    GuestContact.objects.filter(entry__in=returning).delete()
    forget_answers(returning)
    Entry.objects.bulk_update(returning, ["status", "position", "digest"])
    Entry.objects.bulk_create(entry for entry in entries if not entry.pk)
    save_new_version(tournament)
    for status in (Entry.Status.REGISTERED, Entry.Status.WAITING):
        moved = [entry for entry in entries if entry.status == status]
        audit.record_each(tournament.club, by, f"entry.{status}", moved)


def _require_room(entries: int) -> None:
    if entries > MAX_PLAYERS:
        message = _("A tournament takes at most %(most)d entries.") % {"most": MAX_PLAYERS}
        raise Conflict("too_many_entries", message)


def _known_or_new(club: Club, named: Sequence[Player | str], by: User | None) -> list[Player]:
    known = [who for who in named if isinstance(who, Player)]
    players.require_present(known)
    if any(player.club_id != club.pk for player in known):
        raise Invalid("unknown_player", _("That player is from another club."), field="player")
    if (
        left := club.players.filter(pk__in=[p.pk for p in known])
        .exclude(anonymised_at=None)
        .first()
    ):
        require_not_left(left)
    field = [who if isinstance(who, Player) else Player(club=club, name=tidy(who)) for who in named]
    new = [player for player in field if player.pk is None]
    for player in new:
        validate(player)
    audit.record_each(club, by, "player.added", Player.objects.bulk_create(new))
    return field


def _add_entries(tournament: Tournament, newcomers: Sequence[Player]) -> list[Entry]:
    if not newcomers:
        return []
    entered = tournament.entries.exclude(status=Entry.Status.WITHDRAWN).count()
    _require_room(entered + len(newcomers))
    last = tournament.entries.aggregate(last=Max("position", default=0))["last"]
    return Entry.objects.bulk_create(
        Entry(tournament=tournament, player=player, status=Entry.Status.CHECKED_IN, position=number)
        for number, player in enumerate(newcomers, last + 1)
    )
