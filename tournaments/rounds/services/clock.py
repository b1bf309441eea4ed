"""Runs the round clock. It only informs: nothing is closed or refused when time is up."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from salad_league.accounts.models import User
from salad_league.core.errors import Conflict, Invalid
from tournaments.common.services import lock_in_play, log_round
from tournaments.models import Round
from tournaments.models.tournament import MAX_MINUTES
from tournaments.rounds.queries.clock import State, clock_of

FIELDS = ["clock_ends_at", "clock_seconds_left"]


@transaction.atomic
def start_clock(round_: Round, *, by: User | None, minutes: int | None = None) -> Round:
    """Starts the clock, with the tournament's minutes unless others are given."""
    clock = clock_of(lock_in_play(round_))
    if clock.state != State.UNSTARTED:
        raise Conflict("clock_started", _("The clock has been started already."))
    seconds = clock.seconds_left if minutes is None else _seconds(minutes)
    return _set(round_, State.RUNNING, seconds, by, "clock.started")


@transaction.atomic
def pause_clock(round_: Round, *, by: User | None) -> Round:
    clock = clock_of(lock_in_play(round_))
    if clock.state != State.RUNNING:
        raise Conflict("clock_not_running", _("The clock is not running."))
    if clock.is_over:
        raise Conflict("time_up", _("Time is up. Add minutes, or reset the clock."))
    return _set(round_, State.PAUSED, clock.seconds_left, by, "clock.paused")


@transaction.atomic
def resume_clock(round_: Round, *, by: User | None) -> Round:
    clock = clock_of(lock_in_play(round_))
    if clock.state != State.PAUSED:
        raise Conflict("clock_not_paused", _("The clock is not paused."))
    return _set(round_, State.RUNNING, clock.seconds_left, by, "clock.resumed")


@transaction.atomic
def add_minutes(round_: Round, minutes: int, *, by: User | None) -> Round:
    """Adds minutes. Once time is up they count from now, as "five more minutes" means."""
    added, clock = _seconds(minutes), clock_of(lock_in_play(round_))
    if clock.state == State.UNSTARTED:
        raise Conflict("clock_not_started", _("Start the clock first."))
    seconds = max(clock.seconds_left, 0) + added
    if seconds > MAX_MINUTES * 60:
        message = _("The clock holds at most %(most)d minutes.") % {"most": MAX_MINUTES}
        raise Invalid("invalid", message, field="minutes")
    return _set(round_, clock.state, seconds, by, "clock.extended")


@transaction.atomic
def reset_clock(round_: Round, *, by: User | None) -> Round:
    if clock_of(lock_in_play(round_)).state == State.UNSTARTED:
        return round_
    return _set(round_, State.UNSTARTED, 0, by, "clock.reset")


def _seconds(minutes: int) -> int:
    if not 1 <= minutes <= MAX_MINUTES:
        message = _("Give from 1 to %(most)d minutes.") % {"most": MAX_MINUTES}
        raise Invalid("invalid", message, field="minutes")
    return minutes * 60


def _set(round_: Round, state: State, seconds: int, by: User | None, action: str) -> Round:
    ends_at = timezone.now() + timedelta(seconds=seconds)
    round_.clock_ends_at = ends_at if state == State.RUNNING else None
    round_.clock_seconds_left = seconds if state == State.PAUSED else None
    round_.save(update_fields=FIELDS)
    log_round(round_, by, action, seconds=seconds)
    return round_
