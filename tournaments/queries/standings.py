"""Standings are computed from confirmed results, and cached under the versions they saw."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from django.core.cache import cache
from django.db.models import Sum

from games.models import Game
from games.queries.games import confirmed_seats
from salad_league.clubs.models import Player
from salad_league.clubs.queries import by_name
from tournaments.models import Place, Round, Tournament
from tournaments.queries.entries import entries_of, penalties_in, penalties_of
from tournaments.queries.rounds import games_of, rounds_of, stamp_of
from tournaments.queries.ties import explain_tie
from tournaments.ranking.standings import AT_TABLE, Stage, Standing, measure_named, rank
from tournaments.ranking.tally import Kind, PlayedRound, Seats, as_duplicate, as_played

CACHE_FORMAT = 1  # raise it when `Standing` or the ranking changes
CACHE_SECONDS = 24 * 3600

Results = Mapping[int, Seats]  # by game


@dataclass(frozen=True)
class Row:
    player: Player
    standing: Standing
    tie: str  # a sentence, or nothing
    cut: Round | None = None  # the last that they played in


class Seated(NamedTuple):
    player: int
    game: int | None
    status: str | None

    @property
    def without_result(self) -> Kind:
        if self.game is None:
            return Kind.BYE
        return Kind.VOID if self.status == Game.Status.VOID else Kind.PLAYING


def standings_of(tournament: Tournament) -> list[Row]:
    key = f"standings:{tournament.pk}:{tournament.public_id}:{stamp_of(tournament)}"
    ranked = cache.get_or_set(key, lambda: rank_now(tournament), CACHE_SECONDS, CACHE_FORMAT) or []
    players = {entry.player_id: entry.player for entry in entries_of(tournament)}
    staged = any(row.stage for row in ranked)
    rounds = {r.number: r for r in rounds_of(tournament, drafts=False)} if staged else {}
    return [
        Row(
            players[row.player],
            row,
            _explain_tie(tournament, row),
            rounds.get(row.stage.round_number) if row.stage else None,
        )
        for row in ranked
    ]


def unranked(tournament: Tournament, rows: list[Row]) -> list[Player]:
    """Those who have been seated, and have no finished game."""
    seated = entries_of(tournament).filter(places__round__status__in=Round.ANNOUNCED).distinct()
    ranked = {row.player for row in rows}
    return by_name(entry.player for entry in seated if entry.player not in ranked)


def rank_now(tournament: Tournament) -> list[Standing]:
    results = confirmed_seats(games_of(tournament))
    places = Place.objects.filter(round__tournament=tournament)
    seated: dict[int, list[Seated]] = defaultdict(list)
    for round_pk, player, game, status in places.values_list(
        "round", "entry__player", "table__game", "table__game__status"
    ):
        seated[round_pk].append(Seated(player, game, status))
    stages: dict[int, Stage] = {}
    rounds, penalties = [], penalties_of(tournament).order_by()
    for round_ in rounds_of(tournament, drafts=False):
        if round_.is_cut:
            number, added = round_.number, penalties_in(round_)
            penalties = penalties.exclude(cut_round=number)
            stages |= {s.player: _stage(number, s, results, added) for s in seated[round_.pk]}
        else:
            rounds.append(_played(round_, seated[round_.pk], results))
    return rank(
        rounds,
        measures=tournament.measures,
        charge=tournament.missed_round_charge,
        penalties=dict(penalties.values_list("entry__player").annotate(sum=Sum("points"))),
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


def _explain_tie(tournament: Tournament, row: Standing) -> str:
    if not row.tied:
        return ""
    measures = [AT_TABLE, *tournament.measures] if row.stage else tournament.measures
    return explain_tie({each: measure_named(each).name for each in measures}, row.tie_break)
