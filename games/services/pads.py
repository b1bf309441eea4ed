"""Score pads: games with names in their seats, and no club."""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.engine.rules import Rules, check_players
from games.models import Game, Seat
from games.services.games import store_rules
from salad_league.core.errors import Invalid
from salad_league.core.limits import count_against
from salad_league.core.text import tidy
from salad_league.core.validation import validate

PADS_AN_HOUR = 300  # from one address
KEPT_FOR = timedelta(days=365)


@transaction.atomic
def start_pad(rules: Rules, names: Sequence[str], *, address: str) -> Game:
    """The names go clockwise from the first dealer. Its code is the only way back to it."""
    check_players(len(names))
    count_against(f"pads:{address}", limit=PADS_AN_HOUR, seconds=3600)
    game = Game.objects.create(ruleset=store_rules(rules), played_on=timezone.localdate())
    seats = [Seat(game=game, position=n, name=tidy(name)) for n, name in enumerate(names)]
    for seat in seats:
        if not seat.name:
            raise Invalid("invalid", _("Every seat needs a name."))
        validate(seat)
    Seat.objects.bulk_create(seats)
    return game


def forget_old_pads() -> None:
    cutoff = timezone.now() - KEPT_FOR
    old = Game.objects.filter(club=None, created_at__lt=cutoff)
    old.exclude(events__created_at__gte=cutoff).delete()
