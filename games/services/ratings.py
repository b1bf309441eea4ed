"""Keeps the stored ratings equal to a replay of the confirmed results."""

import time
from collections.abc import Callable, Sequence
from dataclasses import asdict
from datetime import date
from operator import attrgetter

from django.db import transaction
from django.db.models import Q, QuerySet

from games.models import Game, Ladder, RatedGame, Rating, RatingChange
from games.queries.ratings import (
    from_position,
    latest_changes,
    latest_starts,
    rated_games,
    rated_tables,
)
from games.ratings.order import Position
from games.ratings.replay import Replay
from games.ratings.skill import Pool, Skill
from salad_league.accounts.models import User
from salad_league.clubs.models import Club, Player
from salad_league.clubs.services import audit
from salad_league.core.bulk import insert_numbers
from salad_league.core.dispatch import nudge
from salad_league.core.locking import lock

# A long replay commits in batches and pauses between them, so that scores can still be entered.
BATCH = 1000
PAUSE = 0.03

_SKILL = ("rating", "variance", "games")
# Each column of a stored row, and where in an outcome or a change its value is.
_FROM_OUTCOME = {
    "strength": "strength",
    "recentring": "recentring",
    "games": "pool.games",
    "score_variance": "pool.score_variance",
    "level": "pool.level",
}
_FROM_CHANGE = {
    "before": "before.rating",
    **{name: name for name in ("performance", "expected", "weight")},
    **{name: f"after.{name}" for name in _SKILL},
}


def take_numbers(club: Club, count: int) -> range:
    """The club's next game numbers. Call inside a transaction."""
    ladder = lock_ladder(club)
    ladder.last_number += count
    ladder.save()
    return range(ladder.last_number - count + 1, ladder.last_number + 1)


def give_number(club: Club, game: Game) -> None:
    """Fixes a game's position at its first confirmation. The caller saves its number."""
    game.number = take_numbers(club, 1)[0]
    if not game.tournament_key:
        day = game.played_on
        game.start_time = latest_starts(club, day, day).of_next(day, None)
        game.save(update_fields=["start_time"])


def mark_stale(club: Club, day: date) -> None:
    """Has the ratings replayed from the first game of this day."""
    mark_stale_from(club, Position(day))


@transaction.atomic
def mark_stale_from(club: Club, position: Position) -> None:
    """Has the ratings replayed from this position in the order played."""
    ladder = lock_ladder(club)
    if ladder.stale_from is None or position < ladder.stale_from:
        ladder.stale_from = position
        ladder.save()
    nudge("games.tasks.update_ratings", club.pk)


@transaction.atomic
def rebuild_ratings(club: Club, *, by: User | None) -> None:
    mark_stale(club, date.min)
    audit.record(club, by, "ratings.rebuilt")


def catch_up(club: Club, report: Callable[[int, int], object] | None = None) -> None:
    """Replay what is out of date. `report` hears how many games are rated, and of how many."""
    total = rated_games(club).count() if report else 0
    while (rated := _replay_batch(club)) is not None:
        if report:
            report(rated, total)
        time.sleep(PAUSE)
    if report:
        report(total, total)


def lock_ladder(club: Club) -> Ladder:
    return lock(Ladder.objects.get_or_create(club=club)[0])


@transaction.atomic
def _replay_batch(club: Club) -> int | None:
    """How many games are now rated, or None if that is all of them."""
    ladder = lock_ladder(club)
    if (start := ladder.stale_from) is None:
        return None
    pool, undone = _rewind(club, start)
    waiting = from_position(rated_games(club), start)
    games = list(waiting.values_list("pk", "played_on")[: BATCH + 1])
    replay = Replay(ladder.formula, pool)
    _rate(club, replay, games[:BATCH])
    # The ratings on show change only when the replay ends, never to those of years ago.
    if len(games) <= BATCH:
        touched = undone | replay.skills.keys()
        _show(club.players.all() if ladder.midway else club.players.filter(pk__in=touched))
        ladder.version += 1
    ladder.midway = len(games) > BATCH
    ladder.stale_from = Game.objects.get(pk=games[BATCH][0]).position if ladder.midway else None
    ladder.save()
    return replay.pool.games if ladder.stale_on else None


def _rewind(club: Club, start: Position) -> tuple[Pool, set[int]]:
    """Undoes the replay from here on. Gives the club's figures before it, and whom it hit."""
    steps = RatedGame.objects.filter(club=club)
    that_day = from_position(club.games.filter(played_on=start.day), start)
    # A game that has moved to another day has its step on the day that it left.
    stale = Q(played_on__gt=start.day) | Q(game__in=that_day)
    whole_day = start == Position(start.day)
    undone = steps.filter(Q() if whole_day else stale, played_on__gte=start.day)
    changes = RatingChange.objects.filter(step__in=undone)
    players = set(changes.values_list("player", flat=True).distinct())
    changes.delete()
    undone._raw_delete(undone.db)  # `delete` would load every step, to look for those changes
    last = steps.order_by("-played_on", "-games").first()
    return last.pool if last else Pool(), players


def _rate(club: Club, replay: Replay, games: Sequence[tuple[int, date]]) -> None:
    tables = rated_tables([game for game, _day in games])
    players = Player.objects.filter(pk__in={pk for table in tables.values() for pk in table})
    for player, *skill in latest_changes(players).values_list("player", *_SKILL):
        replay.skills[player] = Skill(*skill)
    of_outcome, of_change = attrgetter(*_FROM_OUTCOME.values()), attrgetter(*_FROM_CHANGE.values())
    steps: list[Sequence[float | str]] = []
    rows = []
    for game, day in games:
        if (table := tables.get(game)) is None:
            continue
        outcome, mean = replay.learn(table), sum(table.values()) / len(table)
        place = (game, club.pk, day.isoformat())
        steps.append((*place, replay.system.name, len(table), mean, *of_outcome(outcome)))
        for (player, score), change in zip(table.items(), outcome.changes, strict=True):
            rows.append((game, player, score, *of_change(change)))
    columns = ["game_id", "club_id", "played_on", "system", "size", "mean_score"]
    insert_numbers(RatedGame, [*columns, *_FROM_OUTCOME], steps)
    insert_numbers(RatingChange, ["step_id", "player_id", "score", *_FROM_CHANGE], rows)


def _show(players: QuerySet[Player]) -> None:
    Rating.objects.filter(player__in=players).delete()
    Rating.objects.bulk_create(
        Rating(player_id=row.player_id, last_played=row.step.played_on, **asdict(row.skill))
        for row in latest_changes(players).select_related("step")
    )
