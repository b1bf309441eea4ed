"""Reads a night's questions and answers, tallies them, and writes the entrants' spreadsheet."""

from collections import Counter
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from salad_league.core.spreadsheets.writing import Sheet, Value
from salad_league.core.text import name_key
from tournaments.common.queries.entries import entries_of
from tournaments.models import Answer, Entry, Tournament
from tournaments.models.questions import TICKED, Kind, Wording

KEPT_AFTER_THE_NIGHT = timedelta(days=30)


@dataclass(frozen=True)
class Question:
    wording: Wording
    choices: tuple[str, ...] = ()
    required: bool = False

    @property
    def is_waiver(self) -> bool:
        return self.required and self.wording.kind == Kind.TICK

    def accepts(self, value: str) -> bool:
        if not value:
            return not self.required
        return self.wording.kind != Kind.CHOICE or value in self.choices


def questions_of(night: Tournament) -> list[Question]:
    return [
        Question(
            Wording(each["key"], each["label"], each["kind"]),
            tuple(each.get("choices", ())),
            each.get("required", False),
        )
        for each in night.questions
    ]


def answers_have_expired(night: Tournament) -> bool:
    return night.starts_at < timezone.now() - KEPT_AFTER_THE_NIGHT


@dataclass(frozen=True)
class Entrant:
    entry: Entry
    questions: list[Question]
    rows: list[Answer]

    @cached_property
    def answers(self) -> dict[Wording, Answer]:
        """Of two answers to one wording, it takes the later that says something."""
        rows = sorted(self.rows, key=lambda row: (bool(row.value), row.answered_at))
        return {row.wording: row for row in rows if not row.is_replaced}

    @property
    def has_answered(self) -> bool:
        return all(
            (row := self.answers.get(question.wording)) and question.accepts(row.value)
            for question in self.questions
        )

    @property
    def waivers(self) -> list[Answer]:
        return [row for row in self.rows if row.is_waiver]

    def value(self, wording: Wording) -> str:
        return row.value if (row := self.answers.get(wording)) else ""


def entrant_of(entry: Entry, *, as_guest: bool = False) -> Entrant:
    """Gives a guest only what their own link answered, since anyone can register any name."""
    rows = entry.answers.order_by("pk")
    if as_guest:
        rows = rows.filter(digest=entry.digest).exclude(digest="")
    return Entrant(entry, questions_of(entry.tournament), list(rows))


def entrants_of(night: Tournament) -> list[Entrant]:
    """Lists every entry in the order of entry, withdrawn ones too."""
    rows: dict[int, list[Answer]] = {}
    for row in Answer.objects.filter(entry__tournament=night).order_by("pk"):
        rows.setdefault(row.entry_id, []).append(row)
    questions = questions_of(night)
    return [Entrant(entry, questions, rows.get(entry.pk, [])) for entry in entries_of(night)]


def unanswered(night: Tournament, entrants: list[Entrant]) -> list[Entry]:
    if answers_have_expired(night):
        return []
    return [each.entry for each in still_entered(entrants) if not each.has_answered]


def still_entered(entrants: list[Entrant]) -> list[Entrant]:
    entered = [each for each in entrants if each.entry.status != Entry.Status.WITHDRAWN]
    return sorted(entered, key=lambda each: name_key(str(each.entry)))


class Tally(NamedTuple):
    wording: Wording
    is_earlier: bool
    counts: list[tuple[str, int]]  # of a choice or a tick, among those who hold a place
    texts: list[tuple[Entry, str]]


def tallies(night: Tournament, entrants: list[Entrant]) -> list[Tally]:
    asked = {question.wording: question.choices for question in questions_of(night)}
    placed = [each for each in still_entered(entrants) if each.entry.status != Entry.Status.WAITING]
    found = []
    for wording in _wordings(night, placed):
        given = [(each.entry, each.value(wording)) for each in placed if wording in each.answers]
        counts = Counter(dict.fromkeys(asked.get(wording, ()), 0))
        if wording.kind == Kind.TICK:
            ticked = sum(value == TICKED for _entry, value in given)
            counts.update({_("Ticked"): ticked, _("Not ticked"): len(given) - ticked})
        elif wording.kind == Kind.CHOICE:
            counts.update(value for _entry, value in given if value)
        texts = [pair for pair in given if pair[1] and wording.kind == Kind.TEXT]
        found.append(Tally(wording, wording not in asked, list(counts.items()), texts))
    return found


def entrants_sheet(night: Tournament) -> Sheet:
    """Lists the entrants with their answers, so it is for organisers alone."""
    entrants, asked = entrants_of(night), {each.wording for each in questions_of(night)}
    wordings = _wordings(night, entrants)
    waivers = list(dict.fromkeys(row.wording for each in entrants for row in each.waivers))
    waiting = set(unanswered(night, entrants))

    def row_of(entrant: Entrant) -> list[Value]:
        entry = entrant.entry
        return [
            str(entry),
            entry.get_status_display(),
            *([_("yes") if entry in waiting else ""] if asked else []),
            *(_cell(entrant, wording) for wording in wordings),
            *(_times(entrant, wording) for wording in waivers),
        ]

    earlier, when = _("%(label)s (earlier question)"), _("%(label)s (when ticked)")
    header = [
        *(_("Player"), _("Status")),
        *([_("Not answered")] if asked else []),
        *(each.label if each in asked else earlier % each._asdict() for each in wordings),
        *(when % each._asdict() for each in waivers),
    ]
    return Sheet(_("Entrants"), header, [row_of(each) for each in entrants])


def _wordings(night: Tournament, entrants: list[Entrant]) -> list[Wording]:
    """Lists the night's questions, and then the earlier ones that still have an answer."""
    answered = (key for each in entrants for key, row in each.answers.items() if row.value)
    return list(dict.fromkeys([*(each.wording for each in questions_of(night)), *answered]))


def _cell(entrant: Entrant, wording: Wording) -> str:
    value = entrant.value(wording)
    return _("yes") if value and wording.kind == Kind.TICK else value


def _times(entrant: Entrant, wording: Wording) -> str:
    zone = entrant.entry.tournament.club.zone
    times = (row.answered_at for row in entrant.waivers if row.wording == wording)
    return ", ".join(f"{when.astimezone(zone):%Y-%m-%d %H:%M}" for when in times)
