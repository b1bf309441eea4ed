"""What an organiser decides about ratings: the system, its settings, and which games count."""

from dataclasses import asdict
from datetime import date

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.models import Game, Ladder, RatingPreview, Seat
from games.queries.ratings import all_tables, ladder_of, rated_games
from games.ratings import fitting
from games.ratings.systems import System
from games.services.ratings import lock_ladder, mark_stale, mark_stale_from
from salad_league.accounts.models import User
from salad_league.clubs.models import Club
from salad_league.clubs.services import audit
from salad_league.core.dispatch import nudge
from salad_league.core.errors import Conflict
from salad_league.core.locking import lock

FEWEST_TO_FIT = 50  # games; with fewer, the best fit is mostly luck


@transaction.atomic
def choose_system(club: Club, system: System, *, by: User | None) -> Ladder:
    """Other settings restate every rating, from the first game on."""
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
    """It replaces any earlier one. With `fit`, the worker picks the system's settings."""
    lock_ladder(club)
    if fit and (games := rated_games(club)[:FEWEST_TO_FIT].count()) < FEWEST_TO_FIT:
        message = _("Fitting needs %(fewest)d rated games, and the club has %(games)d.")
        raise Conflict("too_few_games", message % {"fewest": FEWEST_TO_FIT, "games": games})
    RatingPreview.objects.filter(club=club).delete()
    preview = RatingPreview(club=club, fit=fit)
    preview.formula = system
    preview.save()
    audit.record(club, by, "ratings.previewed", system=system.name, fit=fit)
    nudge("games.tasks.work_out_rating_previews")
    return preview


def work_out_preview(preview: RatingPreview) -> None:
    """This is slow, so it holds no lock, and it stores nothing if the preview has been replaced."""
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
    """`seen` is the id of the preview that the organiser looked at."""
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
    """For a game outside any tournament."""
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
    """For a caller that writes the audit."""
    games = games.exclude(pk__in=Seat.objects.exclude(bot="").values("game"))  # never rated
    held = list(games.select_for_update(no_key=True, of=["self"]).order_by("pk"))
    games.update(rated=rated)
    if positions := [g.position for g in held if g.number and g.rated != rated]:
        mark_stale_from(club, min(positions))
