"""Checks and stores answers, and deletes them in time. No audit row holds an answer."""

from collections.abc import Iterable, Mapping
from typing import Literal

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from salad_league.accounts.models import User
from salad_league.clubs.services import audit
from salad_league.core.db.locking import lock
from salad_league.core.errors import Conflict, Invalid
from salad_league.core.text import tidy
from salad_league.core.validation import printable
from tournaments.common.queries.entries import over_since
from tournaments.common.services import lock_unfinished, save_new_version
from tournaments.models import Answer, Entry, Tournament
from tournaments.models.questions import MAX_ANSWER, MAX_KEY, TICKED, Kind
from tournaments.questions.queries import (
    KEPT_AFTER_THE_NIGHT,
    Question,
    answers_have_expired,
    questions_of,
)

Given = Mapping[str, object]  # by key: a string, or for a tick a boolean
Checked = dict[Question, str]
Source = Literal["player", "guest", "desk"]


def check_answers(night: Tournament, given: Given, source: Source) -> Checked:
    """Refuses the first bad answer by its key. The desk may leave out a required one."""
    questions = {question.wording.key: question for question in questions_of(night)}
    if unknown := sorted(given.keys() - questions.keys()):
        key = unknown[0][:MAX_KEY]
        message = _("There is no question with the key “%(key)s”.") % {"key": key}
        raise Invalid("unknown_question", message, field=f"answers.{key}")
    checked = {}
    for key, question in questions.items():
        try:
            checked[question] = _value_of(question, given.get(key))
            if question.required and not checked[question] and source != "desk":
                raise ValidationError(_("An answer is needed."), "answer_required")
        except ValidationError as error:
            message = _("“%(label)s”: %(fault)s")
            message %= {"label": question.wording.label, "fault": error.messages[0]}
            raise Invalid(error.code or "invalid", message, field=f"answers.{key}") from None
    return checked


def _value_of(question: Question, given: object) -> str:
    if given is None:
        return ""
    if question.wording.kind == Kind.TICK:
        if not isinstance(given, bool):
            raise ValidationError(_("This must be true or false."))
        return TICKED if given else ""
    if not isinstance(given, str):
        raise ValidationError(_("This must be a string."))
    if question.wording.kind == Kind.CHOICE:
        if given and given not in question.choices:
            message = _("This must be one of: %(keys)s.") % {"keys": ", ".join(question.choices)}
            raise ValidationError(message, "not_a_choice")
        return given
    if len(text := tidy(given)) > MAX_ANSWER:
        raise ValidationError(_("An answer is at most %(most)d characters.") % {"most": MAX_ANSWER})
    printable(text)
    return text


@transaction.atomic
def answer(entry: Entry, given: Given, source: Source, *, by: User | None) -> None:
    """Replaces an entry's answers to the present questions. The desk may do so after the night."""
    night, link = (lock if source == "desk" else lock_unfinished)(entry.tournament), entry.digest
    lock(entry)
    is_passed_on = source == "guest" and entry.digest != link
    if entry.status == Entry.Status.WITHDRAWN or entry.player.anonymised_at or is_passed_on:
        raise Conflict("not_entered", _("%(name)s is no longer entered.") % {"name": entry})
    if answers_have_expired(night):
        message = _("Answers are deleted 30 days after the night, so none can be given now.")
        raise Conflict("answers_expired", message)
    if store_answers(entry, check_answers(night, given, source), source):
        save_new_version(night)
        audit.record(night.club, by, "entry.answered", entry)


def store_answers(entry: Entry, checked: Checked, source: Source) -> bool:
    """Stores what has changed, and says whether anything has. The caller holds the lock."""
    if not checked:
        return False
    digest = entry.digest if source == "guest" else ""
    standing = list(entry.answers.filter(is_replaced=False))
    old, new = [], []
    for question, value in checked.items():
        rows = [row for row in standing if row.wording == question.wording]
        seen = [row for row in rows if not digest or row.digest == digest]
        if {row.value for row in seen} == {value}:
            continue
        # A guest's blank does not wipe out an answer that their link was never shown.
        old += rows if value else seen
        new.append(
            Answer(
                entry=entry,
                **question.wording._asdict(),
                value=value,
                is_waiver=question.is_waiver and bool(value),
                at_desk=source == "desk",
                digest=digest,
            )
        )
    _discard(entry.answers.filter(pk__in=[row.pk for row in old]))
    return bool(Answer.objects.bulk_create(new))


def forget_answers(entries: Iterable[Entry]) -> None:
    """Clears entries that are made anew, perhaps by someone else who gave the same name."""
    _discard(Answer.objects.filter(entry__in=entries))


def _discard(rows: QuerySet[Answer]) -> None:
    rows.filter(is_waiver=False).delete()
    rows.update(is_replaced=True, digest="")


def keep_required_ticks(night: Tournament) -> None:
    """Keeps the ticks given to a question that has since become required."""
    ticks = Answer.objects.filter(entry__tournament=night, value=TICKED)
    for question in questions_of(night):
        if question.is_waiver:
            ticks.filter(**question.wording._asdict()).update(is_waiver=True)


def purge_old_answers() -> None:
    long_ago = timezone.now() - KEPT_AFTER_THE_NIGHT
    Answer.objects.filter(entry__tournament__in=over_since(long_ago), is_waiver=False).delete()
