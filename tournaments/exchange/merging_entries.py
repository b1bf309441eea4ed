"""A duplicate's entries. Alone in a tournament, an entry changes hands; two become one."""

from typing import Any

from django.db.models import Max

from salad_league.clubs.models import Player
from tournaments.exchange.journal import Journal, Step, put_back, revive, snapshot
from tournaments.exchange.relations import OnMerge, relations_to
from tournaments.models import AdvancePlan, Entry, Place
from tournaments.queries.entries import has_been_seated
from tournaments.services import letters

Status = Entry.Status
PRESENCE = [Status.WITHDRAWN, Status.WAITING, Status.REGISTERED, Status.CHECKED_IN]

Plan = list[list[Any]]  # each round's tables and byes, by the keys of entries


def join_entries(keep: Player, duplicate: Player, journal: Journal) -> list[Step]:
    """Gives a note on each entry that was folded into another, for `part_entries`."""
    kept = {entry.tournament_id: entry for entry in keep.entries.all()}
    doubles = duplicate.entries.filter(tournament__in=list(kept))
    notes = [_fold(entry, kept[entry.tournament_id]) for entry in doubles]
    journal.move(Entry, "player", duplicate.pk, keep.pk)
    return notes


def part_entries(notes: list[Step]) -> None:
    """Rounds that were seated since stay with the entry that was kept."""
    for note in notes:
        entry = revive(Entry, note["entry"])
        kept = Entry.objects.filter(pk=note["into"]).first()
        if kept is None:  # it went with its tournament
            continue
        Journal(note["kept"]).take_back()
        if not put_back(entry):  # a newcomer has its place in the order of entry
            entry.position = 1 + kept.tournament.entries.aggregate(last=Max("position"))["last"]
            entry.save(force_insert=True)
        # By round, since correcting who sat where replaces the rows.
        kept.places.filter(round__in=note["rounds"]).update(entry=entry)
        Journal(note["steps"]).take_back()
        _wait_if_full(entry, note["taken"])


def _wait_if_full(entry: Entry, taken_before: int) -> None:
    """Whoever was promoted into the place that the merge freed keeps it."""
    capacity = entry.tournament.capacity
    if entry.status not in Entry.HOLDING_A_PLACE or capacity is None or has_been_seated(entry):
        return
    if _places_taken(entry) > max(capacity, taken_before):  # the desk may have let more in
        entry.status = Status.WAITING
        entry.save(update_fields=["status"])
        letters.tell_of_moves(entry.tournament, demoted=[entry])


def _places_taken(entry: Entry) -> int:
    return entry.tournament.entries.filter(status__in=Entry.HOLDING_A_PLACE).count()


def _fold(entry: Entry, kept: Entry) -> Step:
    journal, of_kept = Journal(), Journal()
    note = {"entry": snapshot(entry), "into": kept.pk, "taken": _places_taken(entry)}
    rounds = list(entry.places.values_list("round", flat=True))
    Place.objects.filter(entry=entry).update(entry=kept)
    for relation in relations_to(Entry):
        if relation.policy.merge == OnMerge.MOVE:
            journal.move(relation.model, relation.field, entry.pk, kept.pk)
    _follow_in_plans(entry, kept, journal)
    Entry.objects.filter(pk=entry.pk).delete()
    # The better of the two claims to a place stands, with its turn in the queue.
    best = max(kept, entry, key=lambda each: (PRESENCE.index(Status(each.status)), -each.position))
    of_kept.change(kept, status=best.status)
    of_kept.change(kept, position=best.position)
    of_kept.change(kept, paid=kept.paid or entry.paid)
    of_kept.change(kept, digest=kept.digest or entry.digest)
    return note | {"rounds": rounds, "steps": journal.steps, "kept": of_kept.steps}


def _follow_in_plans(entry: Entry, kept: Entry, journal: Journal) -> None:
    for round_ in entry.tournament.rounds.all():
        journal.change(round_, outlook=_renamed(round_.outlook, entry.pk, kept.pk))
    for plan in AdvancePlan.objects.filter(tournament=entry.tournament):
        journal.change(plan, rounds=_renamed(plan.rounds, entry.pk, kept.pk))


def _renamed(plan: Plan, old: int, new: int) -> Plan:
    """In a round that seats both, the duplicate's chair is left empty."""
    rounds = []
    for tables, byes in plan:
        both = any(new in group for group in (*tables, byes))
        *seated, resting = (
            [new if key == old else key for key in group if not (both and key == old)]
            for group in (*tables, byes)
        )
        rounds.append([seated, resting])
    return rounds
