"""Ranks any number of tournaments from their confirmed results, in five queries and uncached."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from games.models import Game
from games.queries.games import confirmed_seats
from tournaments.models import Penalty, Place, Round, Table, Tournament
from tournaments.ranking.standings import Stage, Standing, rank
from tournaments.ranking.tally import Kind, PlayedRound, Seats, as_duplicate, as_played

Results = Mapping[int, Seats]  # by game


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
    """All that ranking needs of one round."""

    round: Round
    seated: list[Seated]
    results: Results
    played: PlayedRound

    def __len__(self) -> int:
        return len(self.seated)


class Given(NamedTuple):
    """A penalty."""

    player: int
    points: int
    cut_round: int | None


def rank_all(tournaments: Collection[Tournament]) -> dict[int, list[Standing]]:
    """By their primary keys."""
    if not tournaments:
        return {}
    announced = Round.objects.filter(tournament__in=tournaments, status__in=Round.ANNOUNCED)
    rounds, penalties = defaultdict(list), _penalties(tournaments)
    for record in read_rounds(list(announced.defer("outlook"))):
        rounds[record.round.tournament_id].append(record)
    return {t.pk: _rank(t, rounds[t.pk], penalties[t.pk]) for t in tournaments}


def rank_with(tournament: Tournament, records: Sequence[Record]) -> list[Standing]:
    """For a caller that has kept the records of its announced rounds."""
    return _rank(tournament, records, _penalties([tournament])[tournament.pk])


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
    """By tournament."""
    found = defaultdict(list)
    for tournament, *given in Penalty.objects.filter(entry__tournament__in=tournaments).values_list(
        "entry__tournament", "entry__player", "points", "cut_round"
    ):
        found[tournament].append(Given._make(given))
    return found


def _rank(
    tournament: Tournament, records: Sequence[Record], penalties: list[Given]
) -> list[Standing]:
    cuts = {record.round.number: record for record in records if record.round.is_cut}
    in_cut = {number: Counter[int]() for number in cuts}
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
