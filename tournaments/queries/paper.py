"""Lists of people, as they are printed."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef

from salad_league.clubs.models import Club, Player, PlayerLink
from salad_league.clubs.queries import by_name
from salad_league.core.text import name_key
from tournaments.models import Round
from tournaments.queries.rounds import byes_of, tables_of


@dataclass(frozen=True)
class SeatingLine:
    """With no table, it is a bye."""

    name: str
    table: int | None = None
    seat: int | None = None  # counted from 1
    table_name: str = ""


def seating_by_name(round_: Round) -> list[SeatingLine]:
    lines = [SeatingLine(str(player)) for player in byes_of(round_)]
    for table in tables_of(round_):
        # A game's own seats follow corrections that the draw knows nothing of.
        seated = table.game.seats.all() if table.game else table.places.all()
        lines += [SeatingLine(str(w), table.number, n, table.name) for n, w in enumerate(seated, 1)]
    return sorted(lines, key=lambda line: name_key(line.name))


def players_for_cards(club: Club) -> list[Player]:
    """By name, each saying whether it `has_link`."""
    has_link = Exists(PlayerLink.objects.filter(player=OuterRef("pk")))
    return by_name(
        club.players.filter(anonymised_at=None).select_related("rating").annotate(has_link=has_link)
    )
