"""Who sits where, and what the desk should do next."""

from collections import Counter, defaultdict
from enum import StrEnum

from django.db.models import Count, Prefetch, QuerySet, Sum

from games.models import Game
from games.queries.games import Score, scores_of, with_scores
from salad_league.clubs.models import Player
from tournaments.models import Entry, Place, Round, Table, Tournament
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


def seated_tables(round_: Round) -> list[tuple[Table, list[Score]]]:
    """Each table with its players in seat order, and their totals once these count."""
    return [
        (table, scores_of(table.game))
        if table.game
        else (table, [Score(str(place), place.entry.player) for place in table.places.all()])
        for table in tables_of(round_)
    ]


def current_place(entry: Entry) -> Place | None:
    """Where they sit in the latest round that is being played."""
    places = entry.places.filter(round__status=Round.Status.PUBLISHED)
    return places.select_related("round", "table").order_by("-round__number").first()


def sizes_used(tournament: Tournament) -> set[int]:
    tables = Table.objects.filter(round__tournament=tournament, game__isnull=False)
    return set(tables.annotate(size=Count("places")).values_list("size", flat=True))


def byes_of(round_: Round) -> list[Player]:
    byes = round_.places.filter(table=None).select_related("entry__player")
    return [place.entry.player for place in byes]


def games_of(tournament: Tournament) -> QuerySet[Game]:
    tables = Table.objects.filter(round__tournament=tournament)
    return Game.objects.filter(pk__in=tables.values("game"))


def table_of(game: Game) -> Table | None:
    return Table.objects.filter(game=game).select_related("round__tournament").first()


def stamp_of(tournament: Tournament) -> str:
    """Changes whenever the tournament or one of its games does."""
    games = games_of(tournament).aggregate(sum=Sum("version", default=0))["sum"]
    return f"{tournament.version}.{games}"


def tables_playing(round_: Round) -> list[int]:
    """Those whose result does not count yet."""
    unsettled = round_.tables.filter(game__isnull=False).exclude(game__status__in=Game.SETTLED)
    return list(unsettled.values_list("number", flat=True))


def is_stale(round_: Round) -> bool:
    """Whether a draft seats other people than are checked in now, or at a size since ruled out."""
    if round_.status != Round.Status.DRAFT:
        return False
    tournament, table_of = round_.tournament, dict(round_.places.values_list("entry", "table"))
    sizes = set(Counter(filter(None, table_of.values())).values())
    if not sizes or not sizes <= set(tournament.table_sizes):
        return True
    return table_of.keys() != set(present(tournament))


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
    if tournament.is_over:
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
