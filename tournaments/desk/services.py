"""Previews a correction by making it and taking it back."""

from collections.abc import Callable
from dataclasses import dataclass

from django.db import transaction

from games.common.queries import Score, scores_of, standing_result, with_scores
from games.models import Game, Result
from games.scoring.queries.sheets import overriding_totals, sheet_of
from salad_league.clubs.models import Player
from salad_league.core.db.locking import lock
from tournaments.common.queries.rounds import rounds_of, table_of
from tournaments.models import Round, Tournament
from tournaments.standings.queries import rank_now


@dataclass(frozen=True)
class Move:
    player: Player
    before: int | None  # a rank, or None for someone who has none
    after: int | None


@dataclass(frozen=True)
class Preview:
    before: list[Score]
    after: list[Score]
    moves: list[Move]
    in_tournament: bool
    before_a_cut: bool  # which stays as it was made
    replaces_totals: bool  # the hands would count in place of totals that were entered directly


@transaction.atomic
def preview(game: Game, change: Callable[[], object]) -> Preview:
    """Tries a change, storing nothing and sending no task. Refresh `game` afterwards."""
    table = table_of(game)
    tournament = lock(table.round.tournament) if table else None
    before, old = _afresh(game), _ranks(tournament)
    totals = overriding_totals(before, sheet_of(before))
    change()
    after, new = _afresh(game), _ranks(tournament)
    replaces = _gives_way(totals, standing_result(after))
    moved = [pk for pk in new | old if old.get(pk) != new.get(pk)]
    players = Player.objects.in_bulk(moved)
    moves = [Move(players[pk], old.get(pk), new.get(pk)) for pk in moved]
    before_a_cut = table is not None and _cut_follows(table.round)
    transaction.set_rollback(True)
    scores = scores_of(before), scores_of(after)
    return Preview(*scores, moves, tournament is not None, before_a_cut, replaces)


def _cut_follows(round_: Round) -> bool:
    later = rounds_of(round_.tournament, drafts=False).filter(number__gt=round_.number)
    return any(each.is_cut for each in later)


def _afresh(game: Game) -> Game:
    return with_scores(Game.objects.all()).get(pk=game.pk)


def _gives_way(totals: Result | None, result: Result | None) -> bool:
    if totals is None or result is None:
        return False
    return result.source != Result.Source.TOTALS and result.totals != totals.totals


def _ranks(tournament: Tournament | None) -> dict[int, int]:
    # Never through the cache, which would keep ranks that are about to be taken back.
    return {row.player: row.rank for row in rank_now(tournament)} if tournament else {}
