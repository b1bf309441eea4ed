"""Computes standings from confirmed results, and caches them under the versions that they saw.

Totals are read so that low wins, and ranked so. `as_written` turns the figures back for a `Row`.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from django.db.models import Sum
from django.utils.translation import gettext as _

from games.common.queries import confirmed_seats
from games.engine.direction import Direction
from games.models import Game
from salad_league.clubs.models import Player
from salad_league.clubs.queries import by_name
from salad_league.core.caching.memo import Memo
from tournaments.common.queries.rounds import results_version, rounds_of
from tournaments.groups.queries import Lineup
from tournaments.models import Entry, Penalty, Place, Round, Table, Tournament
from tournaments.ranking.standings import AT_TABLE, Stage, Standing, measure_named, rank, rank_among
from tournaments.ranking.tally import Kind, PlayedRound, Seats, as_duplicate, as_played

Results = Mapping[int, Seats]  # by game
# For what is worked out from standings, and kept in the shared cache.
CACHE_FORMAT = 3  # raise it when `Standing` or the ranking changes
CACHE_SECONDS = 24 * 3600
_RANKED: Memo[list[Standing]] = Memo(max_size=10_000, seconds=600)


class Seated(NamedTuple):
    player: int
    game: int | None
    status: str | None

    @property
    def without_result(self) -> Kind:
        if self.game is None:
            return Kind.BYE
        return Kind.VOID if self.status == Game.Status.VOID else Kind.PLAYING


@dataclass(frozen=True)
class Record:
    """Holds all that ranking needs of one round."""

    round: Round
    seated: list[Seated]
    results: Results
    played: PlayedRound

    def __len__(self) -> int:
        return len(self.seated)


class Given(NamedTuple):
    """Holds a penalty."""

    player: int
    points: int
    cut_round: int | None


def rank_all(
    tournaments: Collection[Tournament], *, net: bool | None = None
) -> dict[int, list[Standing]]:
    """Ranks any number of tournaments, by primary key, in a few queries and with no cache.

    Here and below, `net` says whether handicaps count. With None, it is as decides the winners.
    """
    if not tournaments:
        return {}
    announced = Round.objects.filter(tournament__in=tournaments, status__in=Round.ANNOUNCED)
    rounds, penalties = defaultdict(list), _penalties(tournaments)
    for record in read_rounds(list(announced.defer("outlook"))):
        rounds[record.round.tournament_id].append(record)
    handicaps = _handicaps([each for each in tournaments if each.is_net(net)])
    return {t.pk: _rank(t, rounds[t.pk], penalties[t.pk], handicaps[t.pk]) for t in tournaments}


def read_rounds(rounds: Sequence[Round]) -> list[Record]:
    games = Game.objects.filter(pk__in=Table.objects.filter(round__in=rounds).values("game"))
    results, seated = confirmed_seats(games), defaultdict(list)
    for round_pk, *place in Place.objects.filter(round__in=rounds).values_list(
        "round", "entry__player", "table__game", "table__game__status"
    ):
        seated[round_pk].append(Seated._make(place))
    return [_record(round_, seated[round_.pk], results) for round_ in rounds]


def _record(round_: Round, seated: list[Seated], results: Results) -> Record:
    own = {s.game: results[s.game] for s in seated if s.game and s.game in results}
    return Record(round_, seated, own, _played(round_, seated, own))


def _penalties(tournaments: Collection[Tournament]) -> dict[int, list[Given]]:
    """Groups the penalties by tournament."""
    found = defaultdict(list)
    for tournament, *given in Penalty.objects.filter(entry__tournament__in=tournaments).values_list(
        "entry__tournament", "entry__player", "points", "cut_round"
    ):
        found[tournament].append(Given._make(given))
    return found


def _handicaps(tournaments: Collection[Tournament]) -> dict[int, dict[int, int]]:
    """Maps tournament to player to frozen handicap."""
    found: dict[int, dict[int, int]] = defaultdict(dict)
    entries = Entry.objects.filter(tournament__in=tournaments)
    for tournament, player, points in entries.values_list("tournament", "player", "handicap"):
        found[tournament][player] = points or 0
    return found


def _rank(
    tournament: Tournament,
    records: Sequence[Record],
    penalties: list[Given],
    handicaps: Mapping[int, int],
) -> list[Standing]:
    cuts = {record.round.number: record for record in records if record.round.is_cut}
    in_cut = {number: Counter({p: -points for p, points in handicaps.items()}) for number in cuts}
    against_par = Counter[int]()
    for given in penalties:
        in_cut.get(given.cut_round or 0, against_par)[given.player] += given.points
    stages = {
        place.player: _stage(number, place, record.results, in_cut[number])
        for number, record in cuts.items()
        for place in record.seated
    }
    return rank(
        [record.played for record in records if not record.round.is_cut],
        measures=tournament.measures,
        charge=tournament.missed_round_charge,
        penalties=dict(against_par),
        stages=stages,
        handicaps=handicaps,
    )


def _played(round_: Round, seated: list[Seated], games: Results) -> PlayedRound:
    others = {s.player: s.without_result for s in seated if s.game not in games}
    if round_.duplicate and len(games) > 1:
        return as_duplicate(list(games.values()), others)
    if round_.duplicate and Kind.PLAYING in others.values():
        # The first table to finish has nobody to be measured against yet.
        return PlayedRound([], {s.player: s.without_result for s in seated})
    return as_played(list(games.values()), others)


def _stage(number: int, seated: Seated, results: Results, added: Mapping[int, int]) -> Stage:
    seats = [(p, total + added.get(p or 0, 0)) for p, total in results.get(seated.game or 0, ())]
    if (total := dict(seats).get(seated.player)) is None:
        return Stage(number, len(seats) or None)  # last, if a bot stood in for them
    return Stage(number, 1 + sum(other < total for _player, other in seats), total)


def as_written(standing: Standing, direction: Direction) -> Standing:
    """Turns a ranked player's figures back into the game's own. It must not be ranked again."""
    if not direction.high_wins:
        return standing
    turn, stage = direction.orient, standing.stage
    if stage and stage.total is not None:
        stage = replace(stage, total=turn(stage.total))
    rounds = tuple(
        replace(
            each,
            against_par=turn(each.against_par),
            total=turn(each.total),
            handicap=turn(each.handicap),
        )
        for each in standing.rounds
    )
    return replace(standing, rounds=rounds, penalty=turn(standing.penalty), stage=stage)


def explain_tie(names: Mapping[str, str], tie_break: str | None) -> str:
    """Puts a tie into words. `names` has each measure's untranslated name, in the order applied."""
    if tie_break is None:
        return _("Level on every measure, so the rank is shared.")
    *level, decider = [_(name) for name in names.values()][: list(names).index(tie_break) + 1]
    words = {"level": ", ".join(level), "decider": decider}
    return _("Level on %(level)s; ranked by %(decider)s.") % words


_RECORDS: Memo[Record] = Memo(max_size=50_000, seconds=600)


@dataclass(frozen=True)
class Row:
    player: Player
    standing: Standing  # as written
    tie: str  # a sentence, or nothing
    cut: Round | None = None  # the last that they played in
    handicap: int | None = None  # for each game, on a night with handicaps


def cached_ranking(tournament: Tournament, *, net: bool | None = None) -> list[Standing]:
    """Acts as `rank_now`, through the caches."""
    pk, net = tournament.pk, tournament.is_net(net)

    def afresh() -> list[Standing]:
        handicaps = _handicaps([tournament] if net else [])[pk]
        return _rank(tournament, _records(tournament), _penalties([tournament])[pk], handicaps)

    return _RANKED.recall((pk, tournament.public_id, results_version(tournament), net), afresh)


def standings_of(
    tournament: Tournament,
    *,
    down_to: int | None = None,
    group: Lineup | None = None,
    net: bool | None = None,
) -> list[Row]:
    """Returns the standings of everyone or of a `group`, or of the leaders `down_to` a rank."""
    ranked = cached_ranking(tournament, net=net)
    if group:
        ranked = rank_among(ranked, group.players, tournament.measures)
    handicaps = _handicaps([tournament] if tournament.handicapped else [])[tournament.pk]
    entered = tournament.club.players.filter(entries__tournament=tournament)
    if down_to is not None:
        ranked = [row for row in ranked if row.rank <= down_to]
        entered = entered.filter(pk__in=[row.player for row in ranked])
    players = {player.pk: player for player in entered}
    staged = any(row.stage for row in ranked)
    rounds = {r.number: r for r in rounds_of(tournament, drafts=False)} if staged else {}

    @cache
    def explain(tie_break: str | None, in_cut: bool) -> str:
        measures = [AT_TABLE, *tournament.measures] if in_cut else tournament.measures
        return explain_tie({each: measure_named(each).name for each in measures}, tie_break)

    return [
        Row(
            players[row.player],
            as_written(row, tournament.direction),
            explain(row.tie_break, row.stage is not None) if row.tied else "",
            rounds.get(row.stage.round_number) if row.stage else None,
            handicaps.get(row.player),
        )
        for row in ranked
    ]


def _records(tournament: Tournament) -> list[Record]:
    """Returns each round's record, reading again only those that changed, mostly the last."""
    games = Game.objects.filter(tournament_key=tournament.public_id).values_list("round_number")
    outcomes = dict(games.annotate(sum=Sum("outcome_version")))
    keys = {
        round_: (tournament.public_id, tournament.version, round_.pk, outcomes.get(round_.number))
        for round_ in rounds_of(tournament, drafts=False)
    }
    return _RECORDS.recall_all(keys, read_rounds)


def unranked(tournament: Tournament, rows: list[Row]) -> list[Player]:
    """Lists the players who have been seated, and have no finished game."""
    entered = set(tournament.entries.values_list("player", flat=True))
    others = entered - {row.standing.player for row in rows}
    places = Place.objects.filter(round__tournament=tournament, round__status__in=Round.ANNOUNCED)
    seated = places.filter(entry__player__in=others).values("entry__player")
    return by_name(tournament.club.players.filter(pk__in=seated))


def rank_now(tournament: Tournament) -> list[Standing]:
    return rank_all([tournament])[tournament.pk]
