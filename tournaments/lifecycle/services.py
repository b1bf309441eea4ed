from copy import copy
from datetime import date, datetime, time, timedelta
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.house_rules.services import set_rules
from games.models import Game
from games.models.other_games import RulesOrGame
from games.rating_systems.order import StartTimes
from games.ratings.services import set_rated
from games.scoring.services.games import move_games
from salad_league.accounts.models import User
from salad_league.clubs.models import Club
from salad_league.clubs.services import audit
from salad_league.core.db.locking import lock, lock_all
from salad_league.core.db.steps import step
from salad_league.core.errors import Conflict, Invalid
from salad_league.core.jobs.dispatch import enqueue
from salad_league.core.text import tidy
from salad_league.core.validation import assign
from tournaments.common.queries.entries import later_nights
from tournaments.common.queries.rounds import games_of
from tournaments.common.services import check_may_mix, lock_unfinished, save_new_version
from tournaments.entries.services.entries import fill_places, withdraw_leavers
from tournaments.entries.services.registration import with_window_moved
from tournaments.groups.services import check_named, freeze_groups
from tournaments.handicaps.services import freeze_handicaps, thaw_handicaps
from tournaments.models import Place, Round, Tournament
from tournaments.models.league_settings import LEAGUE_SETTINGS
from tournaments.notifications.services.changes import Details, tell_of_change
from tournaments.notifications.services.messages import write_the_rest
from tournaments.notifications.services.results import send_results
from tournaments.questions.services import keep_required_ticks

FILLED_IN_A_STEP = 5000  # games
CONFIRM_MOVE = "confirm_move"
FAR_ONCE_PLAYED, FAR = timedelta(days=7), timedelta(days=180)
MONEY = ("fee", "house_cut", "booby", "payouts", "round_to")
EDITABLE = (
    "name",
    "starts_at",
    "venue",
    "description",
    "registration",
    "registration_opens_at",
    "registration_closes_at",
    "capacity",
    "planned_rounds",
    "format",
    "swiss_reach",
    "top_cut",
    "table_sizes",
    "table_count",
    "round_minutes",
    "measures",
    "missed_round_charge",
    "rated",
    *MONEY,
    "questions",
    *LEAGUE_SETTINGS,
)


def money_settings(night: Tournament) -> dict[str, Any]:
    return {name: copy(getattr(night, name)) for name in MONEY}


def check_move(night: Tournament, old_day: date, *, ask: bool) -> None:
    """Refuses the future for a night with results. With `ask`, also a day that looks like a slip.

    The night has its new start, unsaved.
    """
    if night.day == old_day:
        return
    with_result = games_of(night).exclude(status=Game.Status.PLAYING)
    is_played = night.status == Tournament.Status.FINISHED or with_result.exists()
    if is_played and night.day > night.club.today():
        message = _("This night has been played, so its date cannot be in the future.")
        raise Invalid("played_already", message, field="starts_at")
    if ask and (doubts := _doubts_about_move(night, old_day, is_played)):
        raise Conflict(CONFIRM_MOVE, " ".join([*doubts, _("Confirm the move.")]), field="starts_at")


def _doubts_about_move(night: Tournament, old_day: date, is_played: bool) -> list[str]:
    club, distance, doubts = night.club, abs(night.day - old_day), []
    facts = {"days": distance.days, "old": date_format(old_day), "new": date_format(night.day)}
    if distance > (FAR_ONCE_PLAYED if is_played else FAR):
        doubts.append(_("That moves it by %(days)d days, from %(old)s to %(new)s.") % facts)
        if is_played:
            doubts.append(_("Its games would be rated as of that day."))
    if not is_played and night.date_has_passed and old_day >= club.today():
        doubts.append(_("%(new)s is in the past.") % facts)
    midnight = datetime.combine(night.day, time.min, club.zone)
    others = club.tournaments.exclude(pk=night.pk).exclude(status=Tournament.Status.CANCELLED)
    that_day = others.filter(starts_at__gte=midnight, starts_at__lt=midnight + timedelta(days=1))
    if other := that_day.first():
        doubts.append(_("%(night)s is on the same day.") % {"night": other})
    return doubts


@transaction.atomic
def create_tournament(
    club: Club, name: str, rules: RulesOrGame, *, by: User | None, **settings: object
) -> Tournament:
    tournament = Tournament(club=club, name=tidy(name))
    set_rules(tournament, rules)
    check_named(tournament, assign(tournament, settings, EDITABLE))
    tournament.save()
    audit.record(club, by, "tournament.created", tournament)
    return tournament


@transaction.atomic
def update_tournament(
    tournament: Tournament,
    *,
    by: User | None,
    rules: RulesOrGame | None = None,
    ask: bool = False,
    **changes: object,
) -> Tournament:
    """Changes a tournament. New rules hold for the rounds still to come; a game keeps its own.

    With `ask`, a new date that looks like a slip is refused with a question.
    """
    before, old_day = Details.of(lock(tournament)), tournament.day
    changed = assign(tournament, with_window_moved(tournament, changes), EDITABLE)
    old_game = tournament.other_game_id
    if rules and set_rules(tournament, rules):
        changed.append("rules")
    if tournament.other_game_id != old_game:
        _check_new_game(tournament)
    if not changed:
        return tournament
    if tournament.planned_rounds < (seated := tournament.rounds.filter(cut_size=None).count()):
        message = _("%(count)d rounds have already been seated.") % {"count": seated}
        raise Invalid("too_few_rounds", message, field="planned_rounds")
    check_move(tournament, old_day, ask=ask)
    _change_league(tournament, changed)
    save_new_version(tournament)
    audit.record(tournament.club, by, "tournament.changed", tournament, fields=changed)
    tell_of_change(tournament, before)
    if "questions" in changed:
        keep_required_ticks(tournament)
    if "capacity" in changed:
        fill_places(tournament)
    if "name" in changed:
        games_of(tournament).update(label=tournament.name)
    if "starts_at" in changed:
        following = tournament.rounds.filter(starts_at=None).values("number")
        games = games_of(tournament).filter(round_number__in=following)
        move_games(tournament.club, games, tournament.starts_at)
    if "rated" in changed:  # last: it locks the ladder, and only some of the games before that
        set_rated(tournament.club, games_of(tournament), tournament.rated)
    return tournament


def _change_league(tournament: Tournament, changed: list[str]) -> None:
    """Checks new teams or divisions. Handicaps that are switched on in play are frozen at once."""
    if tournament.status == Tournament.Status.FINISHED and set(changed) & set(LEAGUE_SETTINGS):
        raise Conflict("finished", _("This tournament is finished. An organiser can reopen it."))
    check_named(tournament, changed)
    if "handicapped" in changed:
        thaw_handicaps(tournament)
        if tournament.status == Tournament.Status.RUNNING:
            freeze_handicaps(tournament)


def _check_new_game(tournament: Tournament) -> None:
    if games_of(tournament).exists():
        message = _("Play has begun, so this cannot become a night of another game.")
        raise Conflict("already_playing", message, field="rules")
    if tournament.season:
        check_may_mix(tournament.season, tournament, field="rules")


@transaction.atomic
def finish_tournament(tournament: Tournament, *, by: User | None) -> Tournament:
    """Finishes a tournament, even with rounds to spare. Results can still be corrected."""
    lock_unfinished(tournament)
    if open_round := tournament.rounds.exclude(status=Round.Status.CLOSED).first():
        message = _("Round %(number)d is not closed. Close it, or discard it if it is a draft.")
        raise Conflict("round_open", message % {"number": open_round.number})
    tournament.status = Tournament.Status.FINISHED
    freeze_groups(
        tournament,
        Place.objects.filter(round__tournament=tournament).values_list("entry__player", flat=True),
    )
    save_new_version(tournament)
    audit.record(tournament.club, by, "tournament.finished", tournament)
    send_results(tournament)
    enqueue("salad_league.clubs.tasks.back_up_finished_nights")
    return tournament


@transaction.atomic
def reopen_tournament(tournament: Tournament, *, by: User | None) -> Tournament:
    if lock(tournament).status != Tournament.Status.FINISHED:
        raise Conflict("not_finished", _("This tournament is not finished."))
    if not (started := tournament.rounds.exists()):
        tournament.frozen_groups.all().delete()
    tournament.status = Tournament.Status.RUNNING if started else Tournament.Status.OPEN
    save_new_version(tournament)
    audit.record(tournament.club, by, "tournament.reopened", tournament)
    withdraw_leavers(tournament, by=by)
    return tournament


@transaction.atomic
def delete_tournament(tournament: Tournament, *, by: User | None) -> None:
    if games_of(lock(tournament)).exists():
        raise Conflict("has_games", _("A tournament cannot be deleted once a round is published."))
    if tournament.ledger.exists():
        message = _("Money is recorded for %(name)s, so cancel it instead.")
        raise Conflict("has_money", message % {"name": tournament})
    audit.record(tournament.club, by, "tournament.deleted", tournament)
    write_the_rest(tournament)
    before, tournament.status = Details.of(tournament), Tournament.Status.CANCELLED
    tournament.version += 1
    tell_of_change(tournament, before, deleted=True)
    tournament.delete()


@transaction.atomic
def update_nights(night: Tournament, *, onwards: bool, by: User | None, **changes: Any) -> None:
    """Changes a night and, with `onwards`, its season's later nights that have not begun."""
    for each in lock_all([night, *(later_nights(night) if onwards else ())]):
        if each == night or each.status in Tournament.UNPLAYED:
            update_tournament(each, by=by, **changes)


def fill_start_times(club: Club) -> None:
    """Fills in missing start times after a restore. The caller has the ratings replayed."""
    nights = Tournament.objects.filter(club=club).values_list("public_id", "starts_at")
    starts = {key: timezone.localtime(at, club.zone).time() for key, at in nights}
    games = club.games.order_by("number").values_list("pk", "tournament_key", "played_on", "number")
    latest, filled = StartTimes(), []
    for pk, key, day, number in games.iterator():
        if key in starts:
            filled.append((latest.of_next(day, starts[key]) if number else starts[key], pk))
        elif number and not key:  # it follows the games that were confirmed before it that day
            filled.append((latest.of_next(day, None), pk))
    filled.sort()
    for first in range(0, len(filled), FILLED_IN_A_STEP):
        with step():
            for start, some in groupby(filled[first : first + FILLED_IN_A_STEP], itemgetter(0)):
                Game.objects.filter(pk__in=[pk for _start, pk in some]).update(start_time=start)
