"""Who sits where, and what the desk should do next."""

from collections import defaultdict
from enum import StrEnum

from django.db.models import Prefetch, QuerySet

from games.models import Game
from games.queries.games import with_scores
from salad_league.clubs.models import Player
from tournaments.models import Place, Round, Table, Tournament
from tournaments.queries.entries import present
from tournaments.seating.schedule import Seating


class Step(StrEnum):
    SEAT = "seat"
    WAIT = "wait"
    RESEAT = "reseat"
    PUBLISH = "publish"
    SCORE = "score"
    CLOSE = "close"
    FINISH = "finish"
    DONE = "done"


def rounds_of(tournament: Tournament, *, drafts: bool) -> QuerySet[Round]:
    rounds = tournament.rounds.defer("outlook")
    return rounds if drafts else rounds.filter(status__in=Round.ANNOUNCED)


def tables_of(round_: Round) -> QuerySet[Table]:
    """With their places and games, in a fixed number of queries."""
    return round_.tables.prefetch_related(
        Prefetch("places", Place.objects.select_related("entry__player")),
        Prefetch("game", with_scores(Game.objects.all())),
    )


def byes_of(round_: Round) -> list[Player]:
    byes = round_.places.filter(table=None).select_related("entry__player")
    return [place.entry.player for place in byes]


def games_of(tournament: Tournament) -> QuerySet[Game]:
    tables = Table.objects.filter(round__tournament=tournament)
    return Game.objects.filter(pk__in=tables.values("game"))


def tables_playing(round_: Round) -> list[int]:
    unsettled = round_.tables.filter(game__status=Game.Status.PLAYING)
    return list(unsettled.values_list("number", flat=True))


def is_stale(round_: Round) -> bool:
    """Whether a draft seats other people than are checked in now."""
    if round_.status != Round.Status.DRAFT:
        return False
    seated = set(round_.places.values_list("entry", flat=True))
    return not seated or seated != set(present(round_.tournament))


def history(tournament: Tournament) -> list[Seating]:
    """The rounds announced so far, by the primary keys of entries."""
    places = Place.objects.filter(round__tournament=tournament, round__status__in=Round.ANNOUNCED)
    rounds: dict[int, dict[int | None, list[int]]] = defaultdict(lambda: defaultdict(list))
    ordered = places.order_by("round__number", "table__number", "position")
    for number, table, entry in ordered.values_list("round__number", "table", "entry"):
        rounds[number][table].append(entry)
    return [
        Seating(
            tuple(tuple(seated) for table, seated in tables.items() if table),
            tuple(tables.get(None, ())),
        )
        for tables in rounds.values()
    ]


def next_step(tournament: Tournament) -> tuple[Step, Round | None]:
    """What the organiser does next, and to which round. A draft comes before an open round."""
    if tournament.status == Tournament.Status.FINISHED:
        return Step.DONE, None
    rounds = list(rounds_of(tournament, drafts=True))
    if rounds and not (last := rounds[-1]).is_announced:
        if last.status == Round.Status.SEATING:
            return Step.WAIT, last
        return Step.RESEAT if is_stale(last) else Step.PUBLISH, last
    for round_ in rounds:
        if round_.status == Round.Status.PUBLISHED:
            return Step.SCORE if tables_playing(round_) else Step.CLOSE, round_
    return Step.SEAT if len(rounds) < tournament.planned_rounds else Step.FINISH, None
