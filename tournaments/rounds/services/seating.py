"""Turns a round or a plan that was asked for into seats. This is the worker's part."""

from collections.abc import Sequence

from django.db import transaction

from salad_league.core.db.locking import lock
from tournaments.common.queries.rounds import history, to_json
from tournaments.common.services import save_new_version
from tournaments.models import AdvancePlan, Place, Round, Table
from tournaments.room.queries import Room, ways_to_seat
from tournaments.rounds.queries.advance import expected
from tournaments.rounds.queries.progress import draw_keeps_failing
from tournaments.seating.schedule import Seating, added_repeats, repeats


def draft_round(round_: Round) -> None:
    """Seats a round, and is safe to run twice. It searches with no lock, so the door stays open."""
    from tournaments.rounds.services.draws import (
        draw_round,  # numpy, which only a worker needs to load
    )

    draw = draw_round(round_)
    first, *later = draw.rounds
    with transaction.atomic():
        lock(round_.tournament)
        waiting = Round.objects.filter(pk=round_.pk, status=Round.Status.SEATING, draw=round_.draw)
        if waiting.update(
            status=Round.Status.DRAFT,
            repeats=added_repeats(first.tables, history(round_.tournament)),
            least_repeats=draw.least_repeats,
            follows_plan=draw.follows_plan,
            outlook=to_json(later),
        ):
            store_seating(round_, first, draw.table_numbers)
            save_new_version(round_.tournament)


def draft_plan(plan: AdvancePlan) -> None:
    """Seats a plan, and is safe to run twice. With too few left for a table, it drops the plan."""
    from tournaments.rounds.services.draws import draw_mixed

    tournament, draw = plan.tournament, None
    players, played = expected(tournament), history(tournament)
    rounds = tournament.planned_rounds - len(played)
    if (mixes := ways_to_seat(tournament, players)) and rounds > 0:
        draw = draw_mixed(tournament, players, mixes[0], rounds, tournament.seed + plan.draw)
    with transaction.atomic():
        lock(tournament)
        waiting = AdvancePlan.objects.filter(pk=plan.pk, is_ready=False, draw=plan.draw)
        if draw is None:
            waiting.delete()
        else:
            waiting.update(
                is_ready=True,
                first_round=len(played) + 1,
                table_numbers=draw.table_numbers,
                rounds=to_json(draw.rounds),
                repeats=repeats([*played, *draw.rounds]) - repeats(played),
            )
        save_new_version(tournament)


def store_seating(round_: Round, seating: Seating, numbers: Sequence[int]) -> None:
    names = Room(round_.tournament).names
    tables = Table.objects.bulk_create(
        Table(round=round_, number=number, name=names.get(number, "")) for number in numbers
    )
    groups: list[tuple[Table | None, tuple[int, ...]]] = [
        *zip(tables, seating.tables, strict=True),
        (None, seating.byes),
    ]
    Place.objects.bulk_create(
        Place(round=round_, table=table, entry_id=entry, position=position)
        for table, entries in groups
        for position, entry in enumerate(entries)
    )


@transaction.atomic
def tell_the_desk(round_: Round) -> None:
    """Saves a new version of the tournament, since only that makes an open desk look again."""
    if draw_keeps_failing(round_):
        save_new_version(lock(round_.tournament))
