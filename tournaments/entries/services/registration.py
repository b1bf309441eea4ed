"""Lets players register, cancel and check in for themselves, with or without an account."""

import secrets
from datetime import datetime

from django.db import transaction
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.timezone import localtime
from django.utils.translation import gettext as _

from salad_league.accounts.models import User
from salad_league.clubs.access import LoginNeeded
from salad_league.clubs.models import Player
from salad_league.clubs.services import audit, players
from salad_league.core.errors import Conflict, Forbidden
from salad_league.core.ids import digest, new_secret
from salad_league.core.web.rate_limits import count_against
from salad_league.core.years import FIRST_YEAR, LAST_YEAR
from tournaments.common.queries.entries import find_entry, has_been_seated, registration_state
from tournaments.common.services import lock_unfinished, save_new_version
from tournaments.entries.services import entries
from tournaments.models import Entry, Tournament
from tournaments.notifications.services import guest_contacts, letters
from tournaments.questions.services import Given, check_answers, store_answers

GUESTS_AN_HOUR = 500  # from one address, which a whole hall may share
WINDOW = ("registration_opens_at", "registration_closes_at")


@transaction.atomic
def register(tournament: Tournament, who: User | Player, answers: Given | None = None) -> Entry:
    """Registers an account, or the player of a private link."""
    player = who if isinstance(who, Player) else players.own_player(tournament.club, who)
    checked = check_answers(_lock_open(tournament), answers or {}, "player")
    entry = entries.enter_and_confirm(tournament, player, by=who if isinstance(who, User) else None)
    store_answers(entry, checked, "player")
    return entry


@transaction.atomic
def register_guest(
    tournament: Tournament,
    who: Player | str,
    *,
    nickname: str = "",
    email: str = "",
    phone: str = "",
    answers: Given | None = None,
    address: str,
    secret: str = "",
    sees_names: bool = True,
) -> tuple[Entry, str]:
    """Registers a guest, as if they had phoned.

    The secret cancels this entry, and gives no hold on the player. A `secret` that has an entry
    already gives that entry, so a form sent twice makes one.
    """
    count_against(f"guests:{address}", limit=GUESTS_AN_HOUR, seconds=3600)
    if _lock_open(tournament).registration != Tournament.Registration.ANYONE:
        raise LoginNeeded
    if secret and (made := standing_guest_entry(tournament, secret)):
        return made, secret
    checked = check_answers(tournament, answers or {}, "guest")
    player = players.known_or_new(tournament.club, who, nickname=nickname, by=None)
    if player.user_id:
        message = _("%(name)s has an account. Sign in to register.") % {"name": player}
        raise Forbidden("has_account", message)
    try:
        entry, secret = entries.enter(tournament, player, by=None), secret or new_secret()
    except Conflict as refusal:
        raise refusal if sees_names else _see_the_desk() from None
    entry.digest = digest(secret)
    tournament.entries.filter(digest=entry.digest).update(digest="")  # cancelled, and sent again
    entry.save(update_fields=["digest"])
    store_answers(entry, checked, "guest")
    guest_contacts.note_contact(entry, email=email, phone=phone)
    return letters.confirm(entry), secret


def standing_guest_entry(tournament: Tournament, secret: str) -> Entry | None:
    entry = find_entry(tournament, secret)
    return entry if entry and entry.status != Entry.Status.WITHDRAWN else None


def _see_the_desk() -> Conflict:
    """Refuses without telling a stranger that someone of this name is coming."""
    message = _(
        "That name cannot be registered here. If it is yours, use your link or ask the desk."
    )
    return Conflict("ask_the_desk", message)


@transaction.atomic
def cancel(entry: Entry, *, by: User | None) -> Entry:
    lock_unfinished(entry.tournament)
    if has_been_seated(entry):
        raise Conflict("already_playing", _("Play has begun. Tell the desk if you have to leave."))
    entry.refresh_from_db(fields=["status"])
    # Anyone can register a name, so that gives no say over a person whom the desk has seen.
    is_own = by is not None and entry.player.user_id == by.pk
    if not is_own and entry.status == Entry.Status.CHECKED_IN:
        raise Conflict("checked_in", _("You are checked in. Tell the desk if you have to leave."))
    return entries.withdraw(entry, by=by)


def _lock_open(tournament: Tournament) -> Tournament:
    state = registration_state(lock_unfinished(tournament))
    if state == "early":
        opens_at = localtime(tournament.registration_opens_at, tournament.club.zone)
        when = date_format(opens_at, "DATETIME_FORMAT")
        raise Conflict(
            "registration_not_open", _("Registration opens on %(when)s") % {"when": when}
        )
    if state != "open":
        raise Conflict("registration_closed", _("Online registration is closed. Ask the desk."))
    return tournament


@transaction.atomic
def allow_self_check_in(tournament: Tournament, allowed: bool, *, by: User | None) -> Tournament:
    """Switches self check-in on or off. Switching it on again makes a new code."""
    if bool(lock_unfinished(tournament).door_code) != allowed:
        tournament.door_code = secrets.token_hex(10) if allowed else ""
        save_new_version(tournament)
        audit.record(tournament.club, by, "tournament.self_check_in", tournament, allowed=allowed)
    return tournament


@transaction.atomic
def check_self_in(entry: Entry, code: str, *, by: User | None) -> Entry:
    """Checks in a player who holds a place. Walk-ins and the waiting list see the desk."""
    if not code or lock_unfinished(entry.tournament).door_code != code:
        raise Conflict("self_check_in_closed", _("Self check-in is closed. Please see the desk."))
    entry.refresh_from_db(fields=["status"])
    if entry.status not in Entry.HOLDING_A_PLACE:
        message = _("%(name)s has no place yet. Please see the desk.") % {"name": entry}
        raise Conflict("no_place", message)
    return entries.check_in(entry, by=by)


def window_for(tournament: Tournament, starts_at: datetime) -> dict[str, datetime | None]:
    """Returns registration's dates for another start: as long before it, by the club's clock."""
    zone = tournament.club.zone
    shift = starts_at.astimezone(zone) - tournament.starts_at.astimezone(zone)
    dates = {name: getattr(tournament, name) for name in WINDOW}
    return {name: when and when.astimezone(zone) + shift for name, when in dates.items()}


def with_window_moved(tournament: Tournament, changes: dict[str, object]) -> dict[str, object]:
    """Moves registration's dates with the night, unless they change too. What is open stays so."""
    starts_at, opens_at = changes.get("starts_at"), tournament.registration_opens_at
    kept = all(changes[name] == getattr(tournament, name) for name in WINDOW if name in changes)
    if not (kept and isinstance(starts_at, datetime) and FIRST_YEAR <= starts_at.year <= LAST_YEAR):
        return changes
    moved, now = window_for(tournament, starts_at), timezone.now()
    if opens_at and opens_at <= now:
        moved[WINDOW[0]] = min(opens_at, moved[WINDOW[0]] or opens_at)
    return changes | moved
