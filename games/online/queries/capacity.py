"""Measures how much of the site's room for casual games with bots is taken."""

from datetime import timedelta

from django.db.models import Count
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Game, Seat

# In `medium` bots, of which a table for one has three. See docs/development/measurements.md.
CAPACITY = 900
WEIGHTS = {Seat.Level.STRONG.value: 5}
LEFT_AFTER = timedelta(minutes=2)


def load() -> int:
    """Weighs the bots at every table where a card has been played lately."""
    bots = Seat.objects.filter(
        game__online__moved_at__gt=timezone.now() - LEFT_AFTER, game__status=Game.Status.PLAYING
    ).exclude(bot="")
    by_level = bots.order_by().values_list("bot").annotate(Count("pk"))
    return sum(WEIGHTS.get(level, 1) * count for level, count in by_level)


def faults() -> dict[str, str]:
    """Tells the health check when new games with bots are being refused."""
    message = _("As many are playing bots as the site can take. New practice games are refused.")
    return {"online": message} if load() >= CAPACITY else {}
