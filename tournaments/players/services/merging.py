"""Merges two players who are one person, and can part them again.

The duplicate's row is deleted, so that no list has to know of merges and nothing more can be
written against it. The journal brings it back under the same keys.
"""

from typing import Any

from django.db import transaction
from django.db.models import Max, Q, QuerySet
from django.utils import timezone

from games.models import Dispute, Game, GameEvent, Seat
from games.models.game import as_played
from games.ratings.services import mark_stale_from
from salad_league.accounts.models import User
from salad_league.clubs.mail.models import Contact
from salad_league.clubs.models import Club, FormerId, Player
from salad_league.clubs.services import audit
from salad_league.core.db.locking import lock
from tournaments.common.queries.entries import has_been_seated, places_taken
from tournaments.entries.services.entries import fill_places
from tournaments.models import AdvancePlan, Entry, FrozenMember, Merge, Place, Regular, Wish
from tournaments.money.services import return_rows
from tournaments.notifications.services import letters
from tournaments.players.journal import FORMAT, Journal, Step, attempt, put_back, revive, snapshot
from tournaments.players.queries import merge_obstacle, undo_obstacle
from tournaments.players.relations import OnMerge, relations_to
from tournaments.players.services.locks import hold_players, renew_tournaments, restart_searches

Status = Entry.Status
PRESENCE = [Status.WITHDRAWN, Status.WAITING, Status.REGISTERED, Status.CHECKED_IN]
Plan = list[list[Any]]  # each round's tables and byes, by the keys of entries


def join_entries(keep: Player, duplicate: Player, journal: Journal) -> list[Step]:
    """Moves or folds the duplicate's entries. Returns a note on each fold, for `part_entries`."""
    kept = {entry.tournament_id: entry for entry in keep.entries.all()}
    doubles = duplicate.entries.filter(tournament__in=list(kept))
    notes = [_fold(entry, kept[entry.tournament_id]) for entry in doubles]
    journal.move(Entry, "player", duplicate.pk, keep.pk)
    return notes


def part_entries(notes: list[Step]) -> None:
    """Parts folded entries. Rounds that were seated since stay with the entry that was kept."""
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
    """Waitlists the entry if need be. Whoever was promoted into the freed place keeps it."""
    capacity = entry.tournament.capacity
    if entry.status not in Entry.HOLDING_A_PLACE or capacity is None or has_been_seated(entry):
        return
    if places_taken(entry.tournament) > max(
        capacity, taken_before
    ):  # the desk may have let more in
        entry.status = Status.WAITING
        entry.save(update_fields=["status"])
        letters.tell_of_moves(entry.tournament, demoted=[entry])


def _fold(entry: Entry, kept: Entry) -> Step:
    journal, of_kept = Journal(), Journal()
    note = {"entry": snapshot(entry), "into": kept.pk, "taken": places_taken(entry.tournament)}
    rounds = list(entry.places.values_list("round", flat=True))
    if rounds and not kept.places.exists():  # the handicap goes with the games
        of_kept.change(kept, handicap=entry.handicap)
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
    """Renames an entry in a plan. In a round that seats both, the duplicate's chair is empty."""
    rounds = []
    for tables, byes in plan:
        both = any(new in group for group in (*tables, byes))
        *seated, resting = (
            [new if key == old else key for key in group if not (both and key == old)]
            for group in (*tables, byes)
        )
        rounds.append([seated, resting])
    return rounds


def join_wishes(keep: Player, duplicate: Player, journal: Journal) -> list[int]:
    """Hands over the duplicate's wishes, and returns their keys for `part_wishes`."""
    handed = []
    for wish in Wish.objects.filter(Q(player=duplicate) | Q(apart_from=duplicate)):
        if _hand_over(wish, duplicate, keep):
            handed.append(wish.pk)
        else:
            journal.remove(wish)
    return handed


def part_wishes(keys: list[int], keep: Player, duplicate: Player) -> None:
    """Gives back this half of each wish. The other person may have been merged or parted since."""
    for wish in Wish.objects.filter(pk__in=keys):
        _hand_over(wish, keep, duplicate)


def _hand_over(wish: Wish, old: Player, new: Player) -> bool:
    """Moves a wish, or returns False if `new` has it or would sit apart from themselves."""
    named = [key for key in (wish.player_id, wish.apart_from_id) if key]
    first, *second = sorted(new.pk if key == old.pk else key for key in named)
    row = Wish.objects.filter(pk=wish.pk)
    return attempt(lambda: row.update(player=first, apart_from=next(iter(second), None)))


@transaction.atomic
def merge_players(keep: Player, duplicate: Player, *, by: User | None) -> Merge:
    """Merges two players. `keep` keeps their name and gains all that the duplicate had."""
    club = keep.club
    hold_players(club, keep, duplicate)
    if refusal := merge_obstacle(keep, duplicate):
        raise refusal
    journal = Journal()
    games = list(duplicate.seats.values_list("game", flat=True))
    Seat.objects.filter(player=duplicate).update(player=keep)
    folded = join_entries(keep, duplicate, journal)
    wishes = join_wishes(keep, duplicate, journal)
    _join_contacts(keep, duplicate, journal)
    _prefer_regular(keep, duplicate, journal)
    for relation in relations_to(Player):
        if relation.policy.merge == OnMerge.MOVE:
            journal.move(relation.model, relation.field, duplicate.pk, keep.pk)
    _rate_again(club, Game.objects.filter(pk__in=games))
    Player.objects.filter(pk=duplicate.pk).delete()
    keep.former_ids.create(public_id=duplicate.public_id)
    if duplicate.user_id:
        keep.user_id = duplicate.user_id
        keep.save(update_fields=["user"])
    renew_tournaments(keep)
    for tournament in club.tournaments.filter(entries__in=[note["into"] for note in folded]):
        restart_searches(tournament)
        if not tournament.is_over:
            fill_places(tournament)
    record = {"player": snapshot(duplicate), "games": games, "folded": folded, "wishes": wishes}
    merge = club.merges.create(
        keep=keep,
        duplicate_id=duplicate.public_id,
        duplicate_name=str(duplicate),
        duplicate_bare_name=duplicate.name,
        journal=record | {"format": FORMAT, "steps": journal.steps},
        merged_by=by,
    )
    audit.record(club, by, "player.merged", keep, duplicate=duplicate.public_id)
    return merge


@transaction.atomic
def undo_merge(merge: Merge, *, by: User | None) -> Player:
    """Gives the duplicate back. Games begun since stay, unless played on the duplicate's entry."""
    club = lock(merge.club)
    keep = lock(merge).keep
    hold_players(club, keep)
    if refusal := undo_obstacle(merge):
        raise refusal
    duplicate: Player = revive(Player, merge.journal["player"])
    if duplicate.user_id and duplicate.user_id == keep.user_id:
        keep.user = None
        keep.save(update_fields=["user"])
    else:
        duplicate.user = None  # they had none, or the account has since been deleted
    FormerId.objects.filter(public_id=duplicate.public_id).delete()
    put_back(duplicate)
    part_wishes(merge.journal["wishes"], keep, duplicate)
    Journal(merge.journal["steps"]).take_back()
    part_entries(merge.journal["folded"])
    _return_games(merge, duplicate)
    _return_frozen_groups(keep, duplicate)
    return_rows(keep, duplicate, since=merge.created_at)
    renew_tournaments(keep, duplicate)
    merge.undone_at, merge.journal = timezone.now(), {}
    merge.save(update_fields=["undone_at", "journal"])
    audit.record(club, by, "player.unmerged", keep, duplicate=duplicate.public_id)
    return duplicate


def _return_games(merge: Merge, duplicate: Player) -> None:
    # A tournament's seats must agree with its draw, which may have been corrected or added to.
    drawn = Place.objects.filter(entry__player=duplicate).values("table__game")
    games = merge.club.games.filter(Q(pk__in=merge.journal["games"]) | Q(pk__in=drawn))
    Seat.objects.filter(game__in=games, player=merge.keep).update(player=duplicate)
    for model in (GameEvent, Dispute):
        since = model.objects.filter(game__in=games, created_at__gte=merge.created_at)
        since.filter(player=merge.keep).update(player=duplicate)
    _rate_again(merge.club, games)


def _return_frozen_groups(keep: Player, duplicate: Player) -> None:
    """Gives the duplicate their teams and divisions on nights that have finished since."""
    theirs, kept = (
        Place.objects.filter(entry__player=each).values("round__tournament")
        for each in (duplicate, keep)
    )
    frozen = FrozenMember.objects.filter(player=keep, group__tournament__in=theirs)
    frozen.exclude(group__tournament__in=kept).update(player=duplicate)


def _rate_again(club: Club, games: QuerySet[Game]) -> None:
    if first := games.exclude(number=None).order_by(*as_played()).first():
        mark_stale_from(club, first.position)


def _prefer_regular(keep: Player, duplicate: Player, journal: Journal) -> None:
    """Takes the kept player off the spares of any season in which the duplicate is a regular."""
    seasons = Regular.objects.filter(player=duplicate, is_spare=False).values("season")
    for row in Regular.objects.filter(player=keep, is_spare=True, season__in=seasons):
        journal.remove(row)


def _join_contacts(keep: Player, duplicate: Player, journal: Journal) -> None:
    kept, other = (Contact.objects.filter(player=player).first() for player in (keep, duplicate))
    if kept and other:
        journal.change(kept, email=kept.email or other.email)
        journal.change(kept, phone=kept.phone or other.phone)
        journal.change(kept, wants_mail=kept.wants_mail and other.wants_mail)
        journal.change(kept, shared_with_table=kept.shared_with_table and other.shared_with_table)
