"""Explains where a change of rating came from, in a player's words."""

from dataclasses import dataclass

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from games.models import RatingChange
from games.models.other_games import direction_of
from games.models.rating_settings import RatingSystem


@dataclass(frozen=True)
class Part:
    kind: str  # `game`, `recentring` or `winner`
    label: str
    points: float
    why: str


def explain(change: RatingChange) -> list[Part]:
    """Splits a change into parts that add up to it. It reads its step and its other game."""
    step = change.step
    earned = change.weight * (change.performance - change.expected)
    why = _duels(change) if step.system == RatingSystem.ELO else _performance(change)
    parts = [Part("game", _("The game"), earned, why)]
    if step.recentring:
        why = _(
            "Everyone at the table got the same. It keeps the club's ratings around 1500 as "
            "players come and go."
        )
        parts.append(Part("recentring", _("The club's level"), step.recentring, why))
    if (spared := change.change - earned - step.recentring) > 1e-9:
        why = (
            _("You had the highest total, and a win never costs points.")
            if direction_of(change.other_game).high_wins
            else _("You had the lowest total, and a win never costs points.")
        )
        parts.append(Part("winner", _("The winner's guarantee"), spared, why))
    return parts


def to_tenths(change: RatingChange) -> list[Part]:
    """Rounds the parts for a page. The game's part takes up the rounding, so they still add up."""
    game, *others = explain(change)
    rest = [Part(p.kind, p.label, round(p.points, 1), p.why) for p in others if round(p.points, 1)]
    points = round(change.shown_change - sum(part.points for part in rest), 1)
    return [Part(game.kind, game.label, points, game.why), *rest]


def _performance(change: RatingChange) -> str:
    lead = change.step.mean_score - change.score
    if lead > 0:
        scored = _("You scored %(score)s, which is %(lead)s under the table's average of %(mean)s.")
    elif lead < 0:
        scored = _("You scored %(score)s, which is %(lead)s over the table's average of %(mean)s.")
    else:
        scored = _("You scored %(score)s, exactly the table's average.")
    performed = _(
        "At a table of strength %(strength)s, that is a performance of %(performance)s. "
        "Your rating moves %(share)s%% of the way from %(before)s to there."
    )
    figures = {
        "score": _figure(change.score),
        "lead": _figure(abs(lead), 1),
        "mean": _figure(change.step.mean_score, 1),
        "strength": _figure(change.step.strength),
        "performance": _figure(change.performance),
        "share": _figure(100 * change.weight, 1),
        "before": _figure(change.before),
    }
    return f"{scored} {performed}" % figures


def _duels(change: RatingChange) -> str:
    return _(
        "Your total of %(score)s put you ahead of %(won)s of your %(opponents)d opponents, where "
        "a tie counts half. From your ratings, %(expected)s was expected. Each opponent more or "
        "fewer than that is worth %(weight)s points."
    ) % {
        "score": _figure(change.score),
        "won": _figure(change.performance, 1),
        "opponents": change.step.size - 1,
        "expected": _figure(change.expected, 2),
        "weight": _figure(change.weight, 1),
    }


def _figure(number: float, places: int = 0) -> str:
    rounded = round(number, places) + 0.0
    return number_format(rounded, 0 if rounded.is_integer() else places).replace("-", "−")
