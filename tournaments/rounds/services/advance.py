"""Seats every round ahead of time, for printing."""

from django.db import transaction
from django.utils.translation import gettext as _

from salad_league.accounts.models import User
from salad_league.clubs.services import audit
from salad_league.core.errors import Conflict
from salad_league.core.jobs.dispatch import enqueue
from tournaments.common.queries.rounds import from_json, history, seating_of, to_json
from tournaments.common.services import lock_unfinished, save_new_version
from tournaments.groups.seating import obstacles, require_none
from tournaments.models import AdvancePlan, Format, Round, Tournament
from tournaments.room.queries import ways_to_seat
from tournaments.rounds.queries.advance import expected
from tournaments.rounds.queries.progress import is_stale
from tournaments.rounds.services.drafts import check_not_cut
from tournaments.seating.schedule import repeats


@transaction.atomic
def request_plan(tournament: Tournament, *, by: User | None) -> AdvancePlan:
    """Asks for a plan in place of any earlier one. A sound draft stays, with what follows it."""
    rounds = list(lock_unfinished(tournament).rounds.all())
    played = sum(round_.is_announced for round_ in rounds)
    check_not_cut(rounds)
    if tournament.format != Format.MIXED:
        raise Conflict("not_mixed", _("Only mixed rounds can be seated before any is played."))
    if played >= tournament.planned_rounds:
        raise Conflict("no_rounds_left", _("Every round is seated. Add one in the settings."))
    require_none(obstacles(tournament, players := expected(tournament)))
    if not ways_to_seat(tournament, players):
        raise Conflict("too_few_players", _("Too few have entered to fill a table."))
    AdvancePlan.objects.filter(tournament=tournament).delete()
    tournament.rounds.update(follows_plan=False)
    plan = AdvancePlan(tournament=tournament, draw=tournament.version, first_round=played + 1)
    if rounds and _leads_to_the_end(rounds[-1]):
        _follow_draft(plan, rounds[-1])
    plan.save()
    save_new_version(tournament)
    audit.record(tournament.club, by, "plan.requested", tournament)
    enqueue("tournaments.tasks.seat_waiting_rounds")
    return plan


def _leads_to_the_end(round_: Round) -> bool:
    last = round_.number + len(round_.outlook)
    sound = round_.status == Round.Status.DRAFT and not is_stale(round_)
    return sound and last == round_.tournament.planned_rounds


def _follow_draft(plan: AdvancePlan, draft: Round) -> None:
    played, planned = history(draft.tournament), [seating_of(draft), *from_json(draft.outlook)]
    plan.is_ready, plan.rounds = True, to_json(planned)
    plan.table_numbers = list(draft.tables.values_list("number", flat=True))
    plan.repeats = repeats([*played, *planned]) - repeats(played)
    draft.follows_plan = True
    draft.save(update_fields=["follows_plan"])
