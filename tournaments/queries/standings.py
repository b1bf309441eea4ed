"""Standings are computed from confirmed results, and kept under the versions they saw."""

from dataclasses import dataclass
from functools import cache

from django.db.models import Sum

from games.models import Game
from salad_league.clubs.models import Player
from salad_league.clubs.queries import by_name
from salad_league.core.memo import Memo
from tournaments.models import Place, Round, Tournament
from tournaments.queries.rankings import Record, rank_all, rank_with, read_rounds
from tournaments.queries.rankings import Results as Results
from tournaments.queries.rankings import Seated as Seated
from tournaments.queries.rounds import results_stamp, rounds_of
from tournaments.queries.ties import explain_tie
from tournaments.ranking.standings import AT_TABLE, Standing, measure_named

# For what is worked out from standings, and kept in the shared cache.
CACHE_FORMAT = 1  # raise it when `Standing` or the ranking changes
CACHE_SECONDS = 24 * 3600

_RANKED: Memo[list[Standing]] = Memo(most=10_000, seconds=600)
_RECORDS: Memo[Record] = Memo(most=50_000, seconds=600)


@dataclass(frozen=True)
class Row:
    player: Player
    standing: Standing
    tie: str  # a sentence, or nothing
    cut: Round | None = None  # the last that they played in


def standings_of(tournament: Tournament, *, down_to: int | None = None) -> list[Row]:
    """Everyone, or the leaders `down_to` a rank."""
    key = (tournament.pk, tournament.public_id, results_stamp(tournament))
    ranked = _RANKED.recall(key, lambda: rank_with(tournament, _records(tournament)))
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
            row,
            explain(row.tie_break, row.stage is not None) if row.tied else "",
            rounds.get(row.stage.round_number) if row.stage else None,
        )
        for row in ranked
    ]


def _records(tournament: Tournament) -> list[Record]:
    """Only the rounds that have changed are read again, which is mostly the last."""
    games = Game.objects.filter(tournament_key=tournament.public_id).values_list("round_number")
    outcomes = dict(games.annotate(sum=Sum("outcome_version")))
    keys = {
        round_: (tournament.public_id, tournament.version, round_.pk, outcomes.get(round_.number))
        for round_ in rounds_of(tournament, drafts=False)
    }
    return _RECORDS.recall_all(keys, read_rounds)


def unranked(tournament: Tournament, rows: list[Row]) -> list[Player]:
    """Those who have been seated, and have no finished game."""
    entered = set(tournament.entries.values_list("player", flat=True))
    others = entered - {row.standing.player for row in rows}
    places = Place.objects.filter(round__tournament=tournament, round__status__in=Round.ANNOUNCED)
    seated = places.filter(entry__player__in=others).values("entry__player")
    return by_name(tournament.club.players.filter(pk__in=seated))


def rank_now(tournament: Tournament) -> list[Standing]:
    return rank_all([tournament])[tournament.pk]
