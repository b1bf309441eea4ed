"""Keeps the stored ratings equal to a replay of the confirmed results."""

import time
from collections.abc import Callable, Sequence
from dataclasses import asdict
from datetime import date
from operator import attrgetter

from django.db import transaction
from django.db.models import QuerySet

from games.models import Ladder, RatedGame, Rating, RatingChange
from games.queries.ratings import from_place, latest_changes, rated_games, rated_tables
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


@transaction.atomic
def mark_stale(club: Club, day: date, number: int = 0) -> None:
    """Have the ratings replayed from this place in the order of games."""
    ladder = lock_ladder(club)
    if ladder.stale_on is None or (day, number) < (ladder.stale_on, ladder.stale_number):
        ladder.stale_on, ladder.stale_number = day, number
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
    if ladder.stale_on is None:
        return None
    pool, undone = _rewind(club, ladder.stale_on, ladder.stale_number)
    waiting = rated_games(club).filter(from_place(ladder.stale_on, ladder.stale_number))
    games = list(waiting.values_list("pk", "played_on", "number")[: BATCH + 1])
    replay = Replay(ladder.formula, pool)
    _rate(club, replay, games[:BATCH])
    # The ratings on show change only when the replay ends, never to those of years ago.
    if len(games) <= BATCH:
        touched = undone | replay.skills.keys()
        _show(club.players.all() if ladder.midway else club.players.filter(pk__in=touched))
        ladder.version += 1
    ladder.midway = len(games) > BATCH
    _pk, ladder.stale_on, number = games[BATCH] if len(games) > BATCH else (0, None, 0)
    ladder.stale_number = number or 0
    ladder.save()
    return replay.pool.games if ladder.stale_on else None


def _rewind(club: Club, day: date, number: int) -> tuple[Pool, set[int]]:
    """Undo the replay from this place on. Gives the club's figures before it, and whom it hit."""
    steps = RatedGame.objects.filter(club=club)
    undone = steps.filter(from_place(day, number))
    changes = RatingChange.objects.filter(step__in=undone)
    players = set(changes.values_list("player", flat=True).distinct())
    changes.delete()
    undone._raw_delete(undone.db)  # `delete` would load every step, to look for those changes
    last = steps.order_by("-played_on", "-number").first()
    return last.pool if last else Pool(), players


def _rate(club: Club, replay: Replay, games: Sequence[tuple[int, date, int | None]]) -> None:
    tables = rated_tables([game for game, _day, _number in games])
    players = Player.objects.filter(pk__in={pk for table in tables.values() for pk in table})
    for player, *skill in latest_changes(players).values_list("player", *_SKILL):
        replay.skills[player] = Skill(*skill)
    of_outcome, of_change = attrgetter(*_FROM_OUTCOME.values()), attrgetter(*_FROM_CHANGE.values())
    steps: list[Sequence[float | str]] = []
    rows = []
    for game, day, number in games:
        if (table := tables.get(game)) is None:
            continue
        outcome, mean = replay.learn(table), sum(table.values()) / len(table)
        place = (game, club.pk, day.isoformat(), number or 0)
        steps.append((*place, replay.system.name, len(table), mean, *of_outcome(outcome)))
        for (player, score), change in zip(table.items(), outcome.changes, strict=True):
            rows.append((game, player, score, *of_change(change)))
    columns = ["game_id", "club_id", "played_on", "number", "system", "size", "mean_score"]
    insert_numbers(RatedGame, [*columns, *_FROM_OUTCOME], steps)
    insert_numbers(RatingChange, ["step_id", "player_id", "score", *_FROM_CHANGE], rows)


def _show(players: QuerySet[Player]) -> None:
    Rating.objects.filter(player__in=players).delete()
    Rating.objects.bulk_create(
        Rating(player_id=row.player_id, last_played=row.step.played_on, **asdict(row.skill))
        for row in latest_changes(players).select_related("step")
    )
