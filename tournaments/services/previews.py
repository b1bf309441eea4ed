"""What a correction would do, found by making it and taking it back."""

from collections.abc import Callable
from dataclasses import dataclass

from django.db import transaction

from games.models import Game
from games.queries.games import Score, scores_of, with_scores
from salad_league.clubs.models import Player
from salad_league.core.locking import lock
from tournaments.models import Tournament
from tournaments.queries.rounds import table_of
from tournaments.queries.standings import rank_now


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


@transaction.atomic
def preview(game: Game, change: Callable[[], object]) -> Preview:
    """Nothing is stored, and no task is sent. `game` is stale afterwards: refresh it."""
    table = table_of(game)
    tournament = lock(table.round.tournament) if table else None
    before, old = _scores(game), _ranks(tournament)
    change()
    after, new = _scores(game), _ranks(tournament)
    moved = [pk for pk in new | old if old.get(pk) != new.get(pk)]
    players = Player.objects.in_bulk(moved)
    moves = [Move(players[pk], old.get(pk), new.get(pk)) for pk in moved]
    transaction.set_rollback(True)
    return Preview(before, after, moves, tournament is not None)


def _scores(game: Game) -> list[Score]:
    return scores_of(with_scores(Game.objects.all()).get(pk=game.pk))


def _ranks(tournament: Tournament | None) -> dict[int, int]:
    # Never through the cache, which would keep ranks that are about to be taken back.
    return {row.player: row.rank for row in rank_now(tournament)} if tournament else {}
