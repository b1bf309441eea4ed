"""Keeps stored ratings equal to a replay of the confirmed results, and changes their settings.

A club has one ladder, which is one lock and one place from which to replay. From there, each of its
games is replayed apart from the others. `game=None` means Canadian Salad.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import asdict
from datetime import date
from operator import attrgetter

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext as _

from games.models import (
    Game,
    Ladder,
    OtherGame,
    RatedGame,
    Rating,
    RatingChange,
    RatingPreview,
    Seat,
)
from games.models.other_games import direction_of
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
    previews_of,
    rated_games,
    rated_tables,
    settings_of,
)
from salad_league.accounts.models import User
from salad_league.clubs.models import Club, Player
from salad_league.clubs.services import audit
from salad_league.core.db.bulk import insert_columns, insert_numbers
from salad_league.core.db.locking import lock
from salad_league.core.db.steps import long_work, step
from salad_league.core.errors import Conflict
from salad_league.core.jobs.dispatch import enqueue

BATCH = 1000  # games replayed in a step
REWOUND = 3  # batches taken back in a step
_SETTINGS = ("system", "k", "scale", "gap")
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
JUDGE_AGAIN = 1.25  # once a game's history is this many times as long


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
        game.start_time = latest_starts(club, game.other_game, day, day).of_next(day, None)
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
    while take_turn(club):
        if report:
            report(RatedGame.objects.filter(club=club).count(), total)
    if report:
        report(total, total)


def take_turn(club: Club) -> bool:
    """Replays one batch, and tells whether more are to come. A night's score needs only one."""
    is_long = ladder_of(club).midway
    with long_work() if is_long else nullcontext(), step() if is_long else transaction.atomic():
        if _replay_batch(club):
            return True
    for game in club.other_games.filter(retired=False):
        _judge_fit(club, game)
    return False


def lock_ladder(club: Club) -> Ladder:
    return lock(Ladder.objects.get_or_create(club=club)[0])


def _replay_batch(club: Club) -> bool:
    ladder = lock_ladder(club)
    if (start := ladder.stale_from) is None:
        return False
    undone = _steps_from(club, start)
    latest = undone.order_by("-played_on", "-games").values_list("pk", flat=True)
    if len(keys := list(latest[: REWOUND * BATCH])) > BATCH:
        _rewind(keys)
        ladder.midway = True
        ladder.save()
        return True
    other_games, touched = club.other_games.in_bulk(), _rewind(keys)
    waiting = from_position(rated_games(club), start)
    games = list(waiting.values_list("pk", "played_on", "other_game")[: BATCH + 1])
    by_kind = defaultdict(list)
    for pk, day, kind in games[:BATCH]:
        by_kind[other_games.get(kind)].append((pk, day))
    for game, played in by_kind.items():
        touched |= _rate(club, game, (game or ladder).formula, played)
    # The ratings on show change only when the replay ends, never to those of years ago.
    if len(games) <= BATCH:
        players = club.players.all() if ladder.midway else club.players.filter(pk__in=touched)
        _copy_latest_ratings(players, [None, *other_games.values()])
        ladder.version += 1
    ladder.midway = len(games) > BATCH
    ladder.stale_from = Game.objects.get(pk=games[BATCH][0]).position if ladder.midway else None
    ladder.save()
    return ladder.midway


def _steps_from(club: Club, start: Position) -> QuerySet[RatedGame]:
    steps = RatedGame.objects.filter(club=club)
    that_day = from_position(club.games.filter(played_on=start.day), start)
    # A game that has moved to another day has its step on the day that it left.
    stale = Q(played_on__gt=start.day) | Q(game__in=that_day)
    whole_day = start == Position(start.day)
    return steps.filter(Q() if whole_day else stale, played_on__gte=start.day)


def _rewind(keys: list[int]) -> set[int]:
    """Takes these steps of the replay back, and returns the players whom that hit."""
    changes, steps = (
        RatingChange.objects.filter(step__in=keys),
        RatedGame.objects.filter(pk__in=keys),
    )
    players = set(changes.values_list("player", flat=True).distinct())
    changes.delete()
    steps._raw_delete(steps.db)  # `delete` would load every step, to look for those changes
    return players


def _rate(
    club: Club, game: OtherGame | None, system: System, played: Sequence[tuple[int, date]]
) -> set[int]:
    """Carries one game's replay on from its last step, and returns the players rated."""
    earlier = RatedGame.objects.filter(club=club, other_game=game)
    last = earlier.order_by("-played_on", "-games").first()
    replay = Replay(system, last.pool if last else Pool())
    tables = rated_tables([pk for pk, _day in played])
    players = Player.objects.filter(pk__in={pk for table in tables.values() for pk in table})
    for player, *skill in latest_changes(players, game).values_list("player", *_SKILL):
        replay.skills[player] = Skill(*skill)
    of_outcome, of_change = attrgetter(*_FROM_OUTCOME.values()), attrgetter(*_FROM_CHANGE.values())
    kind, as_written = game.pk if game else None, direction_of(game).orient
    steps: list[Sequence[float | str | None]] = []
    rows = []
    for pk, day in played:
        if (table := tables.get(pk)) is None:
            continue
        outcome, mean = replay.learn(table), as_written(sum(table.values()) / len(table))
        place = (pk, kind, club.pk, day.isoformat())
        steps.append((*place, system.name, len(table), mean, *of_outcome(outcome)))
        for (player, score), change in zip(table.items(), outcome.changes, strict=True):
            rows.append((pk, kind, player, as_written(score), *of_change(change)))
    columns = ["game_id", "other_game_id", "club_id", "played_on", "system", "size", "mean_score"]
    insert_numbers(RatedGame, [*columns, *_FROM_OUTCOME], steps)
    columns = ["step_id", "other_game_id", "player_id", "score"]
    insert_numbers(RatingChange, [*columns, *_FROM_CHANGE], rows)
    return set(replay.skills)


def _copy_latest_ratings(players: QuerySet[Player], games: Sequence[OtherGame | None]) -> None:
    Rating.objects.filter(player__in=players).delete()
    names = ("player_id", "other_game_id", "last_played", *_SKILL)
    for game in games:
        latest = latest_changes(players, game)
        if rows := list(latest.values_list("player", "other_game", "step__played_on", *_SKILL)):
            insert_columns(Rating, dict(zip(names, zip(*rows, strict=True), strict=True)))


def _judge_fit(club: Club, game: OtherGame) -> None:
    """Notes whether fitting would serve a game better. The defaults suit one as lucky as Salad."""
    count = rated_games(club).filter(other_game=game).count()
    if game.judged_after <= count < max(MIN_TO_FIT, game.judged_after * JUDGE_AGAIN):
        return
    helps = (
        count >= MIN_TO_FIT
        and fitting.judge_fit(game.formula, game.system, all_tables(club, game)).fit_helps
    )
    # It is slow, so it holds no lock, and stores nothing if the settings have changed meanwhile.
    same = {name: getattr(game, name) for name in _SETTINGS}
    club.other_games.filter(pk=game.pk, **same).update(fit_would_help=helps, judged_after=count)
    if helps != game.fit_would_help:  # the list of ratings says so
        Ladder.objects.filter(club=club).update(version=F("version") + 1)


@transaction.atomic
def choose_system(
    club: Club, system: System, game: OtherGame | None = None, *, by: User | None
) -> Ladder | OtherGame:
    """Sets a game's rating system. New settings restate its ratings, from the first game on."""
    ladder = lock_ladder(club)
    holder = lock(game) if game else ladder
    previews_of(club, game).delete()
    if system != holder.formula:
        holder.formula = system
        holder.save(update_fields=_SETTINGS)
        if game:
            game.fit_would_help, game.judged_after = False, 0
            game.save(update_fields=["fit_would_help", "judged_after"])
        mark_stale(club, date.min)
        audit.record(club, by, "ratings.restated", game, system=system.name, **asdict(system))
    return holder


@transaction.atomic
def request_preview(
    club: Club, system: System, game: OtherGame | None = None, *, fit: bool, by: User | None
) -> RatingPreview:
    """Requests a preview, replacing any earlier one. With `fit`, the worker picks the settings."""
    lock_ladder(club)
    played = rated_games(club).filter(other_game=game)
    if fit and (games := played[:MIN_TO_FIT].count()) < MIN_TO_FIT:
        message = _("Fitting needs %(fewest)d rated games, and the club has %(games)d.")
        raise Conflict("too_few_games", message % {"fewest": MIN_TO_FIT, "games": games})
    RatingPreview.objects.filter(club=club).delete()
    preview = RatingPreview(club=club, other_game=game, fit=fit)
    preview.formula = system
    preview.save()
    audit.record(club, by, "ratings.previewed", game, system=system.name, fit=fit)
    enqueue("games.tasks.work_out_rating_previews")
    return preview


def work_out_preview(preview: RatingPreview) -> None:
    """Computes a preview. It is slow, so holds no lock, and stores nothing if it was replaced."""
    tables = all_tables(preview.club, preview.other_game)
    now = fitting.try_system(settings_of(preview.club, preview.other_game).formula, tables)
    later = {}
    if preview.fit:
        then = fitting.fit(preview.system, tables)
        verdict = fitting.judge_fit(now.system, preview.system, tables)
        later = {"later_loss_now": verdict.loss_now, "later_loss": verdict.loss}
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
        **later,
    )


@transaction.atomic
def apply_preview(club: Club, seen: str, *, by: User | None) -> Ladder | OtherGame:
    """Adopts a preview's settings. `seen` is the id of the one that the organiser looked at."""
    lock_ladder(club)
    if (preview := RatingPreview.objects.filter(club=club, public_id=seen).first()) is None:
        raise Conflict("stale", _("That preview has been used, replaced or discarded."))
    if not preview.ready:
        raise Conflict("not_ready", _("The preview is still being worked out."))
    return choose_system(club, preview.formula, preview.other_game, by=by)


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
