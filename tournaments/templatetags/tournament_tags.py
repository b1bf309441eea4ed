"""Offers a few of the tournaments' queries to templates."""

from collections.abc import Iterable

from django import template
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.models import Game
from tournaments.models import Entry, Tournament
from tournaments.questions.queries import Entrant, entrants_of, questions_of, unanswered
from tournaments.regulars.queries import Attendance, attendance_of, lists_for
from tournaments.room.queries import table_names
from tournaments.rounds.queries.clock import clock_of
from tournaments.rounds.queries.progress import draw_keeps_failing
from tournaments.seasons.queries.seasons import best_nights_warning
from tournaments.seasons.queries.table import SeasonTable

register = template.Library()
register.filter(draw_keeps_failing)
register.simple_tag(best_nights_warning)
register.simple_tag(clock_of)


@register.filter
def table_name(game: Game) -> str:
    """Names a game's table, for its own pages, whose views know nothing of tournaments."""
    return table_names([game]).get(game.pk, "")


@register.simple_tag
def attendance_before_play(night: Tournament) -> Attendance | None:
    """Sums up who is coming, for a night to come whose season has regulars or spares."""
    is_ahead = night.status == Tournament.Status.OPEN
    return attendance_of(night) if is_ahead and lists_for(night).exists() else None


@register.simple_tag
def count_unanswered(night: Tournament) -> int:
    return len(unanswered(night, entrants_of(night)))


@register.filter
def has_answered(entry: Entry, night: Tournament) -> bool:
    return Entrant(entry, questions_of(night), list(entry.answers.all())).has_answered


@register.simple_tag
def days_of(table: SeasonTable) -> list[str]:
    return [date_format(night.day, _("M j")) for night in table.nights]


@register.filter
def paired(days: Iterable[str], figures: Iterable[object]) -> list[tuple[str, object]]:
    return list(zip(days, figures, strict=True))
