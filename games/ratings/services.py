"""Keeps stored ratings equal to a replay of the confirmed results, and changes their settings."""

import time
from collections.abc import Callable, Sequence
from dataclasses import asdict
from datetime import date
from operator import attrgetter

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from games.models import Game, Ladder, RatedGame, Rating, RatingChange, RatingPreview, Seat
from games.rating_systems import fitting
from games.rating_systems.order import Position
from games.rating_systems.replay import Replay
from games.rating_systems.skill import Pool, Skill
from games.rating_systems.systems import System
from games.ratings.queries import (
    all_tables,
    from_position,
    ladder_of,
    latest_changes,
    latest_starts,
    rated_games,
    rated_tables,
)
from salad_league.accounts.models import User
from salad_league.clubs.models import Club, Player
from salad_league.clubs.services import audit
from salad_league.core.db.bulk import insert_numbers
from salad_league.core.db.locking import lock
from salad_league.core.errors import Conflict
from salad_league.core.jobs.dispatch import enqueue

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
MIN_TO_FIT = 50  # games; with fewer, the best fit is mostly luck


def take_numbers(club: Club, count: int) -> range:
    """Takes the club's next game numbers. Call it inside a transaction."""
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
    enqueue("games.tasks.update_ratings", club.pk)


@transaction.atomic
def rebuild_ratings(club: Club, *, by: User | None) -> None:
    mark_stale(club, date.min)
    audit.record(club, by, "ratings.rebuilt")


def catch_up(club: Club, report: Callable[[int, int], object] | None = None) -> None:
    """Replays what is out of date. `report` hears how many games are rated, and of how many."""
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
    """Replays a batch, and returns how many games are now rated, or None if that is all."""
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
        _copy_latest_ratings(
            club.players.all() if ladder.midway else club.players.filter(pk__in=touched)
        )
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


def _copy_latest_ratings(players: QuerySet[Player]) -> None:
    Rating.objects.filter(player__in=players).delete()
    Rating.objects.bulk_create(
        Rating(player_id=row.player_id, last_played=row.step.played_on, **asdict(row.skill))
        for row in latest_changes(players).select_related("step")
    )


@transaction.atomic
def choose_system(club: Club, system: System, *, by: User | None) -> Ladder:
    """Sets the club's rating system. New settings restate every rating, from the first game on."""
    ladder = lock_ladder(club)
    RatingPreview.objects.filter(club=club).delete()
    if system != ladder.formula:
        ladder.formula = system
        ladder.save()
        mark_stale(club, date.min)
        audit.record(club, by, "ratings.restated", system=system.name, **asdict(system))
    return ladder


@transaction.atomic
def request_preview(club: Club, system: System, *, fit: bool, by: User | None) -> RatingPreview:
    """Requests a preview, replacing any earlier one. With `fit`, the worker picks the settings."""
    lock_ladder(club)
    if fit and (games := rated_games(club)[:MIN_TO_FIT].count()) < MIN_TO_FIT:
        message = _("Fitting needs %(fewest)d rated games, and the club has %(games)d.")
        raise Conflict("too_few_games", message % {"fewest": MIN_TO_FIT, "games": games})
    RatingPreview.objects.filter(club=club).delete()
    preview = RatingPreview(club=club, fit=fit)
    preview.formula = system
    preview.save()
    audit.record(club, by, "ratings.previewed", system=system.name, fit=fit)
    enqueue("games.tasks.work_out_rating_previews")
    return preview


def work_out_preview(preview: RatingPreview) -> None:
    """Computes a preview. It is slow, so holds no lock, and stores nothing if it was replaced."""
    tables = all_tables(preview.club)
    now = fitting.try_system(ladder_of(preview.club).formula, tables)
    if preview.fit:
        then = fitting.fit(preview.system, tables)
    else:
        then = fitting.try_system(preview.formula, tables)
    preview.formula = then.system
    RatingPreview.objects.filter(public_id=preview.public_id, ready=False).update(
        ready=True,
        k=preview.k,
        scale=preview.scale,
        gap=preview.gap,
        games=len(tables),
        loss_now=now.loss,
        loss=then.loss,
        ratings=[[pk, skill.rating, then.skills[pk].rating] for pk, skill in now.skills.items()],
    )


@transaction.atomic
def apply_preview(club: Club, seen: str, *, by: User | None) -> Ladder:
    """Adopts a preview's settings. `seen` is the id of the one that the organiser looked at."""
    lock_ladder(club)
    if (preview := RatingPreview.objects.filter(club=club, public_id=seen).first()) is None:
        raise Conflict("stale", _("That preview has been used, replaced or discarded."))
    if not preview.ready:
        raise Conflict("not_ready", _("The preview is still being worked out."))
    return choose_system(club, preview.formula, by=by)


def discard_preview(club: Club) -> None:
    RatingPreview.objects.filter(club=club).delete()


@transaction.atomic
def set_game_rated(game: Game, rated: bool, *, by: User | None) -> Game:
    """Sets whether a game outside any tournament counts for ratings."""
    if lock(game).tournament_key:
        message = _("The tournament's settings say whether its games are rated.")
        raise Conflict("in_tournament", message)
    if game.club is None or (rated and game.seats.filter(player=None).exists()):
        raise Conflict("not_rateable", _("Only a game among the club's players can be rated."))
    if game.rated != rated:
        set_rated(game.club, Game.objects.filter(pk=game.pk), rated)
        game.rated = rated
        audit.record(game.club, by, "game.rated" if rated else "game.unrated", game)
    return game


@transaction.atomic
def set_rated(club: Club, games: QuerySet[Game], rated: bool) -> None:
    """Sets whether these games count for ratings, for a caller that writes the audit."""
    games = games.exclude(pk__in=Seat.objects.exclude(bot="").values("game"))  # never rated
    held = list(games.select_for_update(no_key=True, of=["self"]).order_by("pk"))
    games.update(rated=rated)
    if positions := [g.position for g in held if g.number and g.rated != rated]:
        mark_stale_from(club, min(positions))
