"""Checks a night's new date, which is easily mistyped."""

from datetime import date, datetime, time, timedelta

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.models import Game
from salad_league.core.errors import Conflict, Invalid
from tournaments.models import Tournament
from tournaments.queries.rounds import games_of

QUESTION = "confirm_move"
FAR_ONCE_PLAYED, FAR = timedelta(days=7), timedelta(days=180)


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
    if ask and (doubts := _doubts(night, old_day, is_played)):
        raise Conflict(QUESTION, " ".join([*doubts, _("Confirm the move.")]), field="starts_at")


def _doubts(night: Tournament, old_day: date, is_played: bool) -> list[str]:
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
