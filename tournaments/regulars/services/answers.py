"""Calls the spares for a night, and takes a regular's or a spare's answer."""

from collections.abc import Sequence

from django.db import transaction
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django_stubs_ext import StrOrPromise

from salad_league.accounts.models import User
from salad_league.clubs.mail.services import outbox
from salad_league.clubs.models import Player
from salad_league.clubs.services import audit
from salad_league.core.addresses import absolute_url
from salad_league.core.db.locking import lock
from salad_league.core.errors import Conflict, Invalid
from tournaments.common.queries.entries import places_left, places_taken
from tournaments.common.services import lock_unfinished, save_new_version
from tournaments.entries.services import entries, registration
from tournaments.models import SpareCall, Tournament
from tournaments.notifications.answer_links import answer_url
from tournaments.notifications.queries import Reader, readers_of
from tournaments.notifications.services import letters
from tournaments.notifications.services.messages import check_allowance
from tournaments.regulars.queries import attendance_of, availability_of, spares_wanted

WANTED, FILLED = letters.SPARE_WANTED, "spare_filled"


@transaction.atomic
def call_spares(night: Tournament, wanted: int, *, mail: bool, by: User | None) -> None:
    """Opens places to the spares, or closes them with 0. With `mail`, it writes to the unasked."""
    club = lock(night.club)
    _lock_before_play(night)
    if (room := places_left(night)) is not None and wanted > room:
        message = ngettext("Only %(room)d place is free.", "Only %(room)d places are free.", room)
        raise Invalid("too_many_spares", message % {"room": room}, field="wanted")
    if not (spares := attendance_of(night).spares):
        raise Conflict("no_spares", _("This night's season has no spares."))
    call, was_open = _call_of(night), spares_wanted(night) > 0
    call.target = places_taken(night) + wanted if wanted else 0
    call.number += bool(wanted) and not was_open
    call.save()
    save_new_version(night)
    audit.record(club, by, "spares.called", night, wanted=wanted)
    if not wanted:
        _tell_the_rest(call)
        return
    # Whoever had a letter while this call was open is not written to again.
    unasked = [s.reader for s in spares if s.coming is None and not (s.is_asked and was_open)]
    if mail and (reached := [reader for reader in unasked if not reader.why]):
        check_allowance(club, len(reached))
        sent = _write(call, WANTED, gettext_lazy("Can you play?"), reached)
        for reader in reached:
            call.answers.update_or_create(
                player=reader.player, defaults={"asked_at": timezone.now()}
            )
        audit.record(club, by, "spares.mailed", night, letters=sent)


@transaction.atomic
def answer(
    night: Tournament, player: Player, coming: bool, *, at_desk: bool = False, by: User | None
) -> None:
    """Says whether a regular or a spare is coming, for this night alone. Twice is once.

    A spare gets a place only while one is open to spares, unless the desk gives it.
    """
    _lock_before_play(night)
    if (availability := availability_of(night, player)) is None:
        message = _("%(name)s is neither a regular nor a spare for this night.")
        raise Conflict("not_listed", message % {"name": player})
    was_open = spares_wanted(night) > 0
    if coming and not availability.entry:
        if availability.is_spare and not (availability.is_wanted or at_desk):
            raise Conflict("no_spare_wanted", _("Thank you, but no spare is needed any more."))
        entries.enter_and_confirm(night, player, by=by)
    elif availability.entry and not coming:
        (entries.withdraw if at_desk else registration.cancel)(availability.entry, by=by)
    if availability.is_spare:
        _call_of(night).answers.update_or_create(player=player, defaults={"coming": coming})
    if was_open and not spares_wanted(night):
        _tell_the_rest(_call_of(night))


def _lock_before_play(night: Tournament) -> None:
    if lock_unfinished(night).status != Tournament.Status.OPEN:
        raise Conflict("already_playing", _("Play has begun, so only the desk can change this."))


def _call_of(night: Tournament) -> SpareCall:
    return SpareCall.objects.get_or_create(tournament=night)[0]


def _tell_the_rest(call: SpareCall) -> None:
    """Tells the spares who have not answered a letter that the places are taken."""
    night = call.tournament
    letters.recall_topic(_topic(call, WANTED))
    silent = call.answers.filter(coming=None).exclude(player__entries__tournament=night)
    readers = readers_of(night.club, [row.player for row in silent.select_related("player")])
    _write(call, FILLED, gettext_lazy("No spare is needed"), readers)


def _write(call: SpareCall, kind: str, news: StrOrPromise, readers: Sequence[Reader]) -> int:
    night = call.tournament
    page = absolute_url(night.get_absolute_url())

    def compose(player: Player) -> tuple[str, str]:
        facts = {"player": player, "tournament": night, "answer": answer_url(night, player)}
        text = render_to_string(f"regulars/{kind}.txt", facts | {"page": page})
        return letters.subject_for(night, news), text.strip()

    with timezone.override(night.club.zone):
        # One letter for each player, since two spares may share an address.
        drafts = [
            draft
            for reader in readers
            for draft in letters.drafts_to(
                [reader], _topic(call, kind) + reader.player.public_id, compose
            )
        ]
    return outbox.post(night.club, kind, drafts, expires_at=night.starts_at)


def _topic(call: SpareCall, kind: str) -> str:
    return f"{call.tournament.public_id}:{kind}:{call.number}:"
