"""Writes the club's letters to entrants, inside the transaction that each tells of."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from datetime import timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from salad_league.clubs.mail.models import Letter
from salad_league.clubs.mail.services import outbox
from salad_league.clubs.models import Player
from salad_league.core.addresses import absolute_url
from tournaments.common.queries.rounds import whereabouts_of
from tournaments.models import Entry, Tournament
from tournaments.notifications.queries import Reader, Recipient, listed_for, recipients_of

ENTERED, PROMOTED, REMINDER = "entered", "promoted", "reminder"
CHANGED, SPARE_WANTED = "changed", "spare_wanted"
OF_A_PLACE = (ENTERED, PROMOTED, REMINDER)
# Anyone can register a name and cancel it again, and must not fill an inbox that way.
MAX_FOR_AN_ENTRY_A_DAY = 3
# A regular can gain a place in twenty nights at once. Of the later ones, the reminders will tell.
REGULARS_HEAR_WITHIN = timedelta(days=7)


def confirm(entry: Entry) -> Entry:
    """Confirms an entry. Entering does not, since the door, imports and typed nights enter too."""
    waits = entry.status == Entry.Status.WAITING
    news = _("On the waiting list") if waits else _("You are registered")
    _tell(entry.tournament, [entry], ENTERED, news)
    return entry


def tell_of_moves(
    tournament: Tournament, *, promoted: Sequence[Entry] = (), demoted: Sequence[Entry] = ()
) -> None:
    """Tells those moved off the waiting list and on to it, in a fixed number of queries."""
    if settings.MAIL_CONFIGURED and tournament.starts_at > timezone.now() + REGULARS_HEAR_WITHIN:
        listed = listed_for(tournament)
        promoted = [entry for entry in promoted if entry.player_id not in listed]
    _tell(tournament, promoted, PROMOTED, _("You have a place"))
    if demoted:
        _recall_for(tournament, demoted)  # also when they have had their fill for the day
        _tell(tournament, demoted, ENTERED, _("On the waiting list"))


def recall(tournament: Tournament, entry: Entry | None = None) -> None:
    """Drops what is unsent and no longer true, now that the night or this entry has changed."""
    unsent = _unsent(topic_of(entry) if entry else f"{tournament.public_id}:")
    _drop(unsent)
    if entry:
        unsent.filter(kind=CHANGED).update(expires_at=timezone.now())


def drafts_for(
    readers: Iterable[Recipient], draft: Callable[[Entry, str], outbox.Draft]
) -> list[outbox.Draft]:
    """Drafts a letter to each address, in its reader's language and not the sender's."""
    drafts: list[outbox.Draft] = []
    for reader in readers:
        with translation.override(reader.language):
            drafts += [draft(reader.entry, address) for address in reader.addresses]
    return drafts


def drafts_to(
    readers: Iterable[Reader], topic: str, compose: Callable[[Player], tuple[str, str]]
) -> list[outbox.Draft]:
    """Drafts a letter to each player, entered or not. `compose` gives its subject and text."""
    drafts: list[outbox.Draft] = []
    for reader in readers:
        with translation.override(reader.language):
            for address in reader.addresses:
                drafts.append(outbox.Draft(reader.player, address, topic, *compose(reader.player)))
    return drafts


def recall_topic(prefix: str) -> None:
    """Drops the unsent letters whose topics begin so."""
    _unsent(prefix).update(expires_at=timezone.now())


def is_ahead(tournament: Tournament) -> bool:
    return tournament.status == Tournament.Status.OPEN and timezone.now() < tournament.starts_at


def topic_of(entry: Entry, detail: object = "") -> str:
    return f"{entry.tournament.public_id}:{entry.public_id}:{detail}"


def subject_for(tournament: Tournament, news: StrOrPromise) -> str:
    return _("%(news)s: %(tournament)s") % {"news": news, "tournament": tournament.name}


def write(template: str, entry: Entry, **context: object) -> str:
    tournament = entry.tournament
    context |= {"entry": entry, "tournament": tournament}
    context["page"] = absolute_url(tournament.get_absolute_url())
    with timezone.override(tournament.club.zone):
        return render_to_string(f"notifications/{template}.txt", context).strip()


def _tell(tournament: Tournament, entries: Sequence[Entry], kind: str, news: StrOrPromise) -> None:
    if not (settings.MAIL_CONFIGURED and is_ahead(tournament)):
        return
    if not (entries := _not_told_too_often(entries, kind)):
        return
    _recall_for(tournament, entries)
    queues = {each.entry: each.queue for each in whereabouts_of(entries)}

    def draft(entry: Entry, address: str) -> outbox.Draft:
        subject, body = subject_for(tournament, news), write(kind, entry, queue=queues[entry])
        return outbox.Draft(entry.player, address, topic_of(entry, entry.position), subject, body)

    drafts = drafts_for(recipients_of(tournament, entries), draft)
    outbox.post(tournament.club, kind, drafts, expires_at=tournament.starts_at)


def _not_told_too_often(entries: Sequence[Entry], kind: str) -> list[Entry]:
    today = Letter.objects.filter(
        player__in=[entry.player_id for entry in entries],
        kind=kind,
        created_at__gt=timezone.now() - timedelta(days=1),
    )
    told = Counter(map(_entry_in, set(today.values_list("topic", flat=True))))
    return [entry for entry in entries if told[entry.public_id] < MAX_FOR_AN_ENTRY_A_DAY]


def _entry_in(topic: str) -> str:
    """Returns the public id that `topic_of` put there."""
    return topic.partition(":")[2].partition(":")[0]


def _unsent(prefix: str) -> QuerySet[Letter]:
    return Letter.objects.filter(status=Letter.Status.WAITING, topic__startswith=prefix)


def _recall_for(tournament: Tournament, entries: Sequence[Entry]) -> None:
    ids, unsent = {entry.public_id for entry in entries}, _unsent(f"{tournament.public_id}:")
    theirs = [pk for pk, topic in unsent.values_list("pk", "topic") if _entry_in(topic) in ids]
    _drop(unsent.filter(pk__in=theirs))


def _drop(unsent: QuerySet[Letter]) -> None:
    unsent.filter(kind=REMINDER).delete()  # so that it can be written again
    unsent.filter(kind__in=[*OF_A_PLACE, SPARE_WANTED]).update(expires_at=timezone.now())
