from django.db import transaction

from salad_league.core.locking import lock
from tournaments.models import Round
from tournaments.queries.work import draw_keeps_failing
from tournaments.services.guards import save_new_version


@transaction.atomic
def tell_the_desk(round_: Round) -> None:
    """An open desk looks again only when the tournament has a new version."""
    if draw_keeps_failing(round_):
        save_new_version(lock(round_.tournament))
