"""Turns a round that was asked for into a draft. This is the worker's part."""

from django.db import transaction

from salad_league.core.locking import lock
from tournaments.models import Place, Round, Table
from tournaments.queries.entries import present
from tournaments.queries.rounds import history
from tournaments.seating.schedule import Seating, repeats
from tournaments.services.guards import save_new_version


def draft_round(round_: Round) -> None:
    """Safe to run twice. The search holds no lock, so the door stays open meanwhile."""
    played = history(round_.tournament)
    first, *later = _search(round_, played)
    with transaction.atomic():
        lock(round_.tournament)
        waiting = Round.objects.filter(pk=round_.pk, status=Round.Status.SEATING, draw=round_.draw)
        if waiting.update(
            status=Round.Status.DRAFT,
            repeats=repeats([*played, first]) - repeats(played),
            outlook=[[seating.tables, seating.byes] for seating in later],
        ):
            store_seating(round_, first)
            save_new_version(round_.tournament)


def _search(round_: Round, played: list[Seating]) -> tuple[Seating, ...]:
    from tournaments.seating.planner import plan  # numpy, which only a worker needs to load

    tournament = round_.tournament
    players = present(tournament)
    if len(players) < min(tournament.table_sizes):
        # People left after it was asked for. An empty draft is stale, and the desk says so.
        return (Seating(()),)
    previous = tournament.rounds.filter(number=round_.number - 1).first()
    planned = previous.outlook if previous else []
    return plan(
        players,
        max(tournament.planned_rounds - len(played), 1),
        sizes=tournament.table_sizes,
        history=played,
        start=[Seating(tuple(map(tuple, tables)), tuple(byes)) for tables, byes in planned],
        seed=tournament.seed + round_.draw,
    ).rounds


def store_seating(round_: Round, seating: Seating) -> None:
    numbers = range(1, len(seating.tables) + 1)
    tables = Table.objects.bulk_create(Table(round=round_, number=number) for number in numbers)
    groups: list[tuple[Table | None, tuple[int, ...]]] = [
        *zip(tables, seating.tables, strict=True),
        (None, seating.byes),
    ]
    Place.objects.bulk_create(
        Place(round=round_, table=table, entry_id=entry, position=position)
        for table, entries in groups
        for position, entry in enumerate(entries)
    )
