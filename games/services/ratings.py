"""Keeps the stored ratings equal to a replay of the confirmed results."""

import time
from collections.abc import Callable, Sequence
from datetime import date

from django.db import transaction
from django.db.models import QuerySet

from games.models import Game, Ladder, RatedGame, Rating, RatingChange
from games.queries.games import confirmed_scores
from games.queries.ratings import from_place, latest_changes
from games.ratings.replay import Replay
from games.ratings.salad import Pool
from salad_league.accounts.models import User
from salad_league.clubs.models import Club, Player
from salad_league.clubs.services import audit
from salad_league.core.bulk import insert_numbers
from salad_league.core.dispatch import nudge
from salad_league.core.locking import lock

# A long replay commits in batches and pauses between them, so that scores can still be entered.
BATCH = 400
PAUSE = 0.03


def take_numbers(club: Club, count: int) -> range:
    """The club's next game numbers. Call inside a transaction."""
    ladder = _lock_ladder(club)
    ladder.last_number += count
    ladder.save()
    return range(ladder.last_number - count + 1, ladder.last_number + 1)


@transaction.atomic
def mark_stale(club: Club, day: date, number: int = 0) -> None:
    """Have the ratings replayed from this place in the order of games."""
    ladder = _lock_ladder(club)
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
    total = club.games.filter(status=Game.Status.CONFIRMED).count() if report else 0
    while (rated := _replay_batch(club)) is not None:
        if report:
            report(rated, total)
        time.sleep(PAUSE)
    if report:
        report(total, total)


def _lock_ladder(club: Club) -> Ladder:
    return lock(Ladder.objects.get_or_create(club=club)[0])


@transaction.atomic
def _replay_batch(club: Club) -> int | None:
    """How many games are now rated, or None if that is all of them."""
    ladder = _lock_ladder(club)
    if ladder.stale_on is None:
        return None
    pool, undone = _rewind(club, ladder.stale_on, ladder.stale_number)
    waiting = club.games.filter(
        from_place(ladder.stale_on, ladder.stale_number), status=Game.Status.CONFIRMED
    ).order_by("played_on", "number")
    games = list(waiting.values_list("pk", "played_on", "number")[: BATCH + 1])
    rated = _rate(club, pool, games[:BATCH])
    # The ratings on show change only when the replay ends, never to those of years ago.
    if len(games) <= BATCH:
        _show(club.players.all() if ladder.midway else club.players.filter(pk__in=undone | rated))
    ladder.midway = len(games) > BATCH
    _pk, ladder.stale_on, number = games[BATCH] if len(games) > BATCH else (0, None, 0)
    ladder.stale_number = number or 0
    ladder.save()
    return pool.games + BATCH if ladder.stale_on else None


def _rewind(club: Club, day: date, number: int) -> tuple[Pool, set[int]]:
    """Undo the replay from this place on. Gives the club's figures before it, and whom it hit."""
    steps = RatedGame.objects.filter(club=club)
    undone = steps.filter(from_place(day, number))
    changes = RatingChange.objects.filter(step__in=undone)
    if players := set(changes.values_list("player", flat=True).distinct()):
        changes.delete()
        undone.only("pk").delete()
    last = steps.order_by("-played_on", "-number").first()
    return last.pool if last else Pool(), players


def _rate(club: Club, pool: Pool, games: Sequence[tuple[int, date, int | None]]) -> set[int]:
    scores = confirmed_scores([game for game, _day, _number in games])
    players = {player for table in scores.values() for player in table}
    known = latest_changes(Player.objects.filter(pk__in=players))
    replay = Replay(pool=pool, skills={change.player_id: change.skill for change in known})
    steps = []
    for game, day, number in games:
        changes = replay.learn(scores[game])
        step = RatedGame(
            club_id=club.pk,
            game_id=game,
            played_on=day,
            number=number or 0,
            games=replay.pool.games,
            score_variance=replay.pool.score_variance,
            level=replay.pool.level,
        )
        steps.append((step, changes))
    RatedGame.objects.bulk_create(step for step, _changes in steps)
    insert_numbers(
        RatingChange,
        ["step_id", "player_id", "before", "performance", "rating", "variance", "games"],
        (
            (step.pk, player, change.before.rating, change.performance, *change.after)
            for step, changes in steps
            for player, change in changes.items()
        ),
    )
    return players


def _show(players: QuerySet[Player]) -> None:
    Rating.objects.filter(player__in=players).delete()
    Rating.objects.bulk_create(
        Rating(player_id=row.player_id, last_played=row.step.played_on, **row.skill._asdict())
        for row in latest_changes(players).select_related("step")
    )
