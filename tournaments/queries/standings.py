"""Standings are computed from confirmed results, and cached under the versions they saw."""

from dataclasses import dataclass

from django.core.cache import cache
from django.db.models import Sum
from django.utils.translation import gettext as _

from games.models import Game
from games.queries.games import confirmed_scores, stand_in_totals
from salad_league.clubs.models import Player
from salad_league.clubs.queries import by_name
from tournaments.models import Place, Round, Tournament
from tournaments.models.tournament import CUT_FORMATS
from tournaments.queries.entries import entries_of, penalties_of
from tournaments.queries.rounds import games_of, stamp_of
from tournaments.ranking.standings import AT_TABLE, Stage, Standing, measure_named, rank
from tournaments.ranking.tally import Kind, PlayedRound

CACHE_FORMAT = 1  # raise it when `Standing` or the ranking changes
CACHE_SECONDS = 24 * 3600


@dataclass(frozen=True)
class Row:
    player: Player
    standing: Standing
    tie: str  # a sentence, or nothing


def standings_of(tournament: Tournament) -> list[Row]:
    key = f"standings:{tournament.public_id}:{stamp_of(tournament)}"
    ranked = cache.get_or_set(key, lambda: rank_now(tournament), CACHE_SECONDS, CACHE_FORMAT) or []
    players = {entry.player_id: entry.player for entry in entries_of(tournament)}
    return [Row(players[row.player], row, _explain_tie(tournament, row)) for row in ranked]


def unranked(tournament: Tournament, rows: list[Row]) -> list[Player]:
    """Those who have been seated, and have no finished game."""
    seated = entries_of(tournament).filter(places__round__status__in=Round.ANNOUNCED).distinct()
    ranked = {row.player for row in rows}
    return by_name(entry.player for entry in seated if entry.player not in ranked)


def rank_now(tournament: Tournament) -> list[Standing]:
    games = games_of(tournament)
    scores, stand_ins = confirmed_scores(games), stand_in_totals(games)
    finished: dict[int, dict[int, None]] = {}  # each round's games, once each and in order
    others: dict[int, dict[int, Kind]] = {}
    stages = {}
    places = Place.objects.filter(round__tournament=tournament, round__status__in=Round.ANNOUNCED)
    for number, format, player, game, status in places.order_by("round__number").values_list(
        "round__number", "round__format", "entry__player", "table__game", "table__game__status"
    ):
        if format in CUT_FORMATS:
            stages[player] = _stage(number, player, scores.get(game, {}))
            continue
        played, without = finished.setdefault(number, {}), others.setdefault(number, {})
        if game in scores:
            played[game] = None
        elif game is None:
            without[player] = Kind.BYE
        else:
            without[player] = Kind.VOID if status == Game.Status.VOID else Kind.PLAYING
    rounds = [
        PlayedRound(
            [scores[game] for game in played],
            others[number],
            {index: stand_ins[game] for index, game in enumerate(played) if game in stand_ins},
        )
        for number, played in finished.items()
    ]
    penalties = penalties_of(tournament).order_by().values_list("entry__player")
    return rank(
        rounds,
        measures=tournament.measures,
        charge=tournament.missed_round_charge,
        penalties=dict(penalties.annotate(sum=Sum("points"))),
        stages=stages,
    )


def _stage(number: int, player: int, totals: dict[int, int]) -> Stage:
    if player not in totals:
        return Stage(number)
    return Stage(number, 1 + sum(t < totals[player] for t in totals.values()), totals[player])


def _explain_tie(tournament: Tournament, row: Standing) -> str:
    if not row.tied:
        return ""
    if row.tie_break is None:
        return _("Level on every measure, so the rank is shared.")
    measures = [AT_TABLE, *tournament.measures] if row.stage else tournament.measures
    names = [_(measure_named(measure).name) for measure in measures]
    depth = measures.index(row.tie_break)
    figures = {"level": ", ".join(names[:depth]), "decider": names[depth]}
    return _("Level on %(level)s; ranked by %(decider)s.") % figures
