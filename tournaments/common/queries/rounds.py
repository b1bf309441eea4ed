"""Looks up a tournament's rounds, and who sits where."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from django.db.models import Count, Prefetch, QuerySet, Sum

from games.common.queries import Score, confirmed_scores, scores_of, with_scores
from games.models import Game
from salad_league.clubs.models import Player
from salad_league.core.caching.memo import Memo
from salad_league.core.web.languages import current_language
from tournaments.common.queries.entries import adjustments_in
from tournaments.models import Entry, Place, Round, Table, Tournament
from tournaments.seating.schedule import Seating, added_repeats

_TABLES: Memo[tuple[Table, list[Score]]] = Memo(max_size=3000, seconds=600)  # a thousand tables
ABSENT_TOTAL = 10**9  # worse than any game's


def rounds_of(tournament: Tournament, *, drafts: bool) -> QuerySet[Round]:
    rounds = tournament.rounds.defer("outlook")
    return rounds if drafts else rounds.filter(status__in=Round.ANNOUNCED)


def tables_of(round_: Round) -> QuerySet[Table]:
    """Returns the tables with their places and games, in a fixed number of queries."""
    return round_.tables.prefetch_related(
        Prefetch("places", Place.objects.select_related("entry__player")),
        Prefetch("game", with_scores(Game.objects.all())),
    )


def seated_tables(round_: Round) -> list[tuple[Table, list[Score]]]:
    """Returns each table with its players in seat order, and their totals once these count."""
    if not round_.is_announced:
        return [
            (table, [Score(str(place), place.entry.player) for place in table.places.all()])
            for table in tables_of(round_)
        ]
    return _with_scores(round_.tables.all())


def cached_tables(round_: Round) -> list[tuple[Table, list[Score]]]:
    """Caches `seated_tables` for display only. A table is read again when its outcome changes."""
    if not round_.is_announced:
        return seated_tables(round_)
    tournament = round_.tournament
    versions = (tournament.public_id, tournament.version, tournament.club.version)
    outcomes = round_.tables.values_list("pk", "game__outcome_version")
    keys = {pk: (pk, outcome, versions, current_language()) for pk, outcome in outcomes}
    return _TABLES.recall_all(keys, lambda pks: _with_scores(round_.tables.filter(pk__in=pks)))


def _with_scores(tables: QuerySet[Table]) -> list[tuple[Table, list[Score]]]:
    games = with_scores(Game.objects.all()).select_related(None)  # they share one ruleset
    loaded = tables.prefetch_related(Prefetch("game", games), "game__ruleset", "game__other_game")
    return [(table, scores_of(table.game) if table.game else []) for table in loaded]


def all_online(tables: list[tuple[Table, list[Score]]]) -> bool:
    return all(table.game and table.game.is_online for table, _scores in tables)


def by_cards_held(tables: list[tuple[Table, list[Score]]]) -> list[list[Score]]:
    """Returns a duplicate round's scores seat by seat, placed among those that count."""
    groups = []
    for scores in zip(*(scores for _table, scores in tables), strict=False):
        totals = [score.total or 0 for score in scores if score.place]
        groups.append(
            [
                replace(s, place=1 + sum(total < (s.total or 0) for total in totals))
                if s.place and len(totals) > 1
                else replace(s, place=None)
                for s in scores
            ]
        )
    return groups


def sizes_used(tournament: Tournament) -> set[int]:
    tables = Table.objects.filter(round__tournament=tournament, game__isnull=False)
    return set(tables.annotate(size=Count("game__seats")).values_list("size", flat=True))


def byes_of(round_: Round) -> list[Player]:
    byes = round_.places.filter(table=None).select_related("entry__player")
    return [place.entry.player for place in byes]


def unseated_in(round_: Round) -> list[Player]:
    """Lists the players who are checked in, and have neither a seat nor a bye."""
    here = round_.tournament.entries.filter(status=Entry.Status.CHECKED_IN)
    return [entry.player for entry in here.exclude(places__round=round_).select_related("player")]


def games_of(tournament: Tournament) -> QuerySet[Game]:
    tables = Table.objects.filter(round__tournament=tournament)
    # The key adds nothing but an index, without which PostgreSQL reads all of the club's games.
    return Game.objects.filter(tournament_key=tournament.public_id, pk__in=tables.values("game"))


def table_of(game: Game) -> Table | None:
    return Table.objects.filter(game=game).select_related("round__tournament").first()


def version_of(tournament: Tournament) -> str:
    """Returns a version of the tournament, its club and its games. A hand moves only its end."""
    own, *games = _counts(tournament, "outcome_version", "version")
    return ".".join(map(str, (own, tournament.club.version, *games)))


def results_version(tournament: Tournament) -> str:
    """Returns a version like `version_of`, but ignores the hands of games with no result yet."""
    return ".".join(map(str, _counts(tournament, "outcome_version")))


def _counts(tournament: Tournament, *counters: str) -> list[int]:
    games = Game.objects.filter(tournament_key=tournament.public_id)
    sums = games.aggregate(*(Sum(counter) for counter in counters)).values()
    return [tournament.version, *(each or 0 for each in sums)]


def tables_playing(round_: Round) -> list[int]:
    """Lists the numbers of the tables whose result does not count yet."""
    unsettled = round_.tables.filter(game__isnull=False).exclude(game__status__in=Game.SETTLED)
    return list(unsettled.values_list("number", flat=True))


def totals_by_table(round_: Round) -> list[dict[int, int]]:
    """Maps entry to total, in table and seat order, and turned so that low wins.

    With no result that counts, all are level. Someone for whom a bot stood in comes last.
    """
    seated = round_.places.filter(table__isnull=False).order_by("table__number", "position")
    places = list(seated.values_list("table__game", "entry", "entry__player"))
    scores = confirmed_scores([game for game, _entry, _player in places])
    added = adjustments_in(round_)
    tables: dict[int, dict[int, int]] = defaultdict(dict)
    for game, entry, player in places:
        total = scores[game].get(player, ABSENT_TOTAL) if game in scores else 0
        tables[game][entry] = total + added[player]
    return list(tables.values())


def history(tournament: Tournament) -> list[Seating]:
    """Returns the rounds announced so far, by the primary keys of entries."""
    return _seatings(rounds_of(tournament, drafts=False))


def seating_of(round_: Round) -> Seating:
    return next(iter(_seatings(Round.objects.filter(pk=round_.pk))), Seating(()))


def repeats_in(round_: Round) -> int:
    earlier = round_.tournament.rounds.filter(number__lt=round_.number)
    return added_repeats(seating_of(round_).tables, _seatings(earlier))


def to_json(rounds: Iterable[Seating]) -> list[Any]:
    return [[seating.tables, seating.byes] for seating in rounds]


def from_json(rounds: list[Any]) -> list[Seating]:
    return [Seating(tuple(map(tuple, tables)), tuple(byes)) for tables, byes in rounds]


def _seatings(rounds: QuerySet[Round]) -> list[Seating]:
    places = Place.objects.filter(round__in=rounds)
    found: dict[int, dict[int | None, list[int]]] = defaultdict(lambda: defaultdict(list))
    ordered = places.order_by("round__number", "table__number", "position")
    for number, table, entry in ordered.values_list("round__number", "table", "entry"):
        found[number][table].append(entry)
    return [
        Seating(
            tuple(tuple(seated) for table, seated in tables.items() if table),
            tuple(tables.get(None, ())),
        )
        for tables in found.values()
    ]


class Whereabouts(NamedTuple):
    entry: Entry
    queue: int  # their number on the waiting list, if they are on it
    place: Place | None  # in the latest round that is being played


def whereabouts_of(entries: Iterable[Entry]) -> list[Whereabouts]:
    """Finds where each entry sits or waits, in two queries for any number of them."""
    entries = list(entries)
    in_play = Place.objects.filter(entry__in=entries, round__status=Round.Status.PUBLISHED)
    in_play = in_play.select_related("entry__tournament", "round__tournament", "table__game")
    places = {place.entry_id: place for place in in_play.order_by("round__number")}
    nights = {entry.tournament_id for entry in entries}
    waiting = Entry.objects.filter(tournament__in=nights, status=Entry.Status.WAITING)
    queues = defaultdict(list)
    for night, position in waiting.values_list("tournament", "position"):
        queues[night].append(position)
    return [
        Whereabouts(
            entry,
            sum(position <= entry.position for position in queues[entry.tournament_id]),
            places.get(entry.pk),
        )
        for entry in entries
    ]
