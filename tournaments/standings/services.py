from django.db import transaction

from salad_league.accounts.models import User
from salad_league.clubs.services import audit
from salad_league.core.db.locking import lock
from salad_league.core.text import tidy
from salad_league.core.validation import validate
from tournaments.common.services import save_new_version
from tournaments.models import Entry, Penalty, Round


@transaction.atomic
def add_penalty(entry: Entry, points: int, reason: str, *, by: User | None) -> Penalty:
    """Adds a penalty, which counts in the tournament's standings and in no game or rating."""
    tournament = lock(entry.tournament)
    penalty = Penalty(entry=entry, points=points, reason=tidy(reason))
    played = tournament.rounds.filter(places__entry=entry, status__in=Round.ANNOUNCED).last()
    penalty.cut_round = played.number if played and played.is_cut else None
    validate(penalty)
    penalty.save()
    save_new_version(tournament)
    audit.record(tournament.club, by, "penalty.added", entry, points=points)
    return penalty


@transaction.atomic
def remove_penalty(penalty: Penalty, *, by: User | None) -> None:
    tournament = lock(penalty.entry.tournament)
    audit.record(tournament.club, by, "penalty.removed", penalty.entry, points=penalty.points)
    penalty.delete()
    save_new_version(tournament)
