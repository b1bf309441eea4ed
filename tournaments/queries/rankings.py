"""Ranks any number of tournaments from their confirmed results, in five queries and uncached."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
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
    tables = Table.objects.filter(round__tournament__in=tournaments)
    results = confirmed_seats(Game.objects.filter(pk__in=tables.values("game")))
    seated, penalties = _seated(tournaments), _penalties(tournaments)
    rounds = defaultdict(list)
    for round_ in announced.defer("outlook"):
        rounds[round_.tournament_id].append((round_, seated[round_.pk]))
    return {t.pk: _rank(t, rounds[t.pk], results, penalties[t.pk]) for t in tournaments}


def _seated(tournaments: Collection[Tournament]) -> dict[int, list[Seated]]:
    """By round."""
    found = defaultdict(list)
    for round_pk, *place in Place.objects.filter(round__tournament__in=tournaments).values_list(
        "round", "entry__player", "table__game", "table__game__status"
    ):
        found[round_pk].append(Seated._make(place))
    return found


def _penalties(tournaments: Collection[Tournament]) -> dict[int, list[Given]]:
    """By tournament."""
    found = defaultdict(list)
    for tournament, *given in Penalty.objects.filter(entry__tournament__in=tournaments).values_list(
        "entry__tournament", "entry__player", "points", "cut_round"
    ):
        found[tournament].append(Given._make(given))
    return found


def _rank(
    tournament: Tournament,
    rounds: list[tuple[Round, list[Seated]]],
    results: Results,
    penalties: list[Given],
) -> list[Standing]:
    in_cut = {round_.number: Counter[int]() for round_, _places in rounds if round_.is_cut}
    against_par = Counter[int]()
    for given in penalties:
        in_cut.get(given.cut_round or 0, against_par)[given.player] += given.points
    stages = {
        place.player: _stage(round_.number, place, results, in_cut[round_.number])
        for round_, places in rounds
        if round_.is_cut
        for place in places
    }
    return rank(
        [_played(round_, places, results) for round_, places in rounds if not round_.is_cut],
        measures=tournament.measures,
        charge=tournament.missed_round_charge,
        penalties=dict(against_par),
        stages=stages,
    )


def _played(round_: Round, seated: list[Seated], results: Results) -> PlayedRound:
    games = {s.game: results[s.game] for s in seated if s.game and s.game in results}
    others = {s.player: s.without_result for s in seated if s.game not in results}
    if round_.duplicate and len(games) > 1:
        return as_duplicate(list(games.values()), others)
    if round_.duplicate and Kind.PLAYING in others.values():
        # The first table to finish has nobody to be measured against yet.
        return PlayedRound([], {s.player: s.without_result for s in seated})
    return as_played(list(games.values()), others)


def _stage(number: int, seated: Seated, results: Results, added: Mapping[int, int]) -> Stage:
    seats = [(p, total + added.get(p or 0, 0)) for p, total in results.get(seated.game or 0, ())]
    if (total := dict(seats).get(seated.player)) is None:
        return Stage(number)
    return Stage(number, 1 + sum(other < total for _player, other in seats), total)
