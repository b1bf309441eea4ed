"""Finds the plan that was made ahead of time, and whether it still holds."""

from dataclasses import dataclass

from salad_league.core.text import name_key
from tournaments.common.queries.entries import entries_of, present
from tournaments.common.queries.rounds import from_json, rounds_of
from tournaments.groups.seating import mixes_divisions
from tournaments.models import AdvancePlan, Entry, Round, Tournament, Wish
from tournaments.room.queries import Room, unmet_among, wishes_of
from tournaments.seating.schedule import Seating


@dataclass(frozen=True)
class PlanLine:
    entry: Entry
    seats: list[tuple[int, int] | None]  # table and seat in each round, counted from 1, or a bye


def plan_of(tournament: Tournament) -> AdvancePlan | None:
    return AdvancePlan.objects.filter(tournament=tournament).first()


def expected(tournament: Tournament) -> list[int]:
    """Lists whom to plan for. Before the first round, that includes those yet to check in."""
    if tournament.status != Tournament.Status.OPEN:
        return present(tournament)
    holding = tournament.entries.filter(status__in=Entry.HOLDING_A_PLACE)
    return list(holding.values_list("pk", flat=True))


def covers(plan: AdvancePlan, number: int) -> bool:
    return plan.is_ready and 0 <= number - plan.first_round < len(plan.rounds)


def still_holds(plan: AdvancePlan, number: int, players: list[int]) -> bool:
    """Tells whether these players can be seated from round `number` on as it says."""
    tournament = plan.tournament
    if not covers(plan, number):
        return False
    since = rounds_of(tournament, drafts=False).filter(number__gte=plan.first_round)
    seating = from_json(plan.rounds)[number - plan.first_round]
    return (
        not since.filter(follows_plan=False).exists()
        and {*seating.seated(), *seating.byes} == set(players)
        and {len(table) for table in seating.tables} <= set(tournament.table_sizes)
        and all(map(Room(tournament).has, plan.table_numbers))
        and not mixes_divisions(tournament, seating)
    )


def is_outdated(plan: AdvancePlan) -> bool:
    """Tells whether the next round is in it, and can no longer be seated as it says."""
    number = rounds_of(plan.tournament, drafts=False).count() + 1
    return covers(plan, number) and not still_holds(plan, number, expected(plan.tournament))


def departs_from_plan(round_: Round) -> bool:
    plan = plan_of(round_.tournament)
    return plan is not None and covers(plan, round_.number) and not round_.follows_plan


def plan_by_name(plan: AdvancePlan) -> list[PlanLine]:
    seatings = from_json(plan.rounds)
    rounds = [_seats(seating, plan.table_numbers) for seating in seatings]
    named = {entry for seating in seatings for entry in (*seating.seated(), *seating.byes)}
    entries = [entry for entry in entries_of(plan.tournament) if entry.pk in named]
    entries.sort(key=lambda entry: name_key(str(entry)))
    return [PlanLine(entry, [seats.get(entry.pk) for seats in rounds]) for entry in entries]


def unmet_in_plan(plan: AdvancePlan) -> list[Wish]:
    lines, wishes = plan_by_name(plan), list(wishes_of(plan.tournament.club))
    unmet: dict[int, Wish] = {}
    for index in range(len(plan.rounds)):
        table_of = {line.entry.player_id: at[0] for line in lines if (at := line.seats[index])}
        unmet |= {wish.pk: wish for wish in unmet_among(wishes, table_of)}
    return list(unmet.values())


def _seats(seating: Seating, numbers: list[int]) -> dict[int, tuple[int, int]]:
    return {
        entry: (number, seat)
        for number, table in zip(numbers, seating.tables, strict=True)
        for seat, entry in enumerate(table, 1)
    }
