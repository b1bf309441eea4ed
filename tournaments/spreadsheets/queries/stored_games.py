"""Lists a club's games as a file would name them, for downloads and to know them again."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date
from functools import cache
from typing import NamedTuple

from django.db.models import FilteredRelation, Q, QuerySet

from games.models import Game, Result, Seat
from games.models.game import BOT_NAMES, as_played
from salad_league.clubs.models import Club
from salad_league.core.ids import digest
from salad_league.core.text import name_key
from tournaments.spreadsheets.queries.names import with_id
from tournaments.spreadsheets.reading import bots
from tournaments.spreadsheets.reading.games import spelling
from tournaments.spreadsheets.reading.results import MAX_LABEL_LENGTH

CHUNK = 2000
_NAMING = ("label", "number", "round_number", "table_number")


class StoredSeat(NamedTuple):
    player: int | None
    name: str  # of someone who is no player
    ranked: bool


class StoredGame(NamedTuple):
    label: str
    played_on: date
    import_key: str
    seats: list[StoredSeat]
    totals: list[int]  # none, unless it is confirmed


def game_key(label: str, day: date, names: Iterable[str]) -> str:
    return digest(json.dumps([label, day.isoformat(), sorted(map(spelling, names))]))


def names_in_files(club: Club) -> dict[int, str]:
    """Names each player uniquely, by primary key, so that each means one player on its return."""
    players = list(club.players.all())
    shown = Counter(name_key(str(player)) for player in players)
    return {p.pk: with_id(p) if shown[name_key(str(p))] > 1 else str(p) for p in players}


def stored_games(games: QuerySet[Game], *, with_bots: bool = False) -> Iterator[StoredGame]:
    """Yields games that ever counted, in the order played. No import holds a game with bots."""
    counted = games.exclude(number=None).order_by(*as_played())
    keys = list(counted.values_list("pk", flat=True))
    seat_of = cache(StoredSeat)  # a player's seats are alike, so one object serves for all
    for start in range(0, len(keys), CHUNK):
        chunk = keys[start : start + CHUNK]
        seats: dict[int, list[StoredSeat]] = {}
        seated = Seat.objects.filter(game__in=chunk).order_by("game_id", "position")
        for game, player, name, ranked, bot, position in seated.values_list(
            "game", "player", "name", "ranked", "bot", "position"
        ):
            shown = BOT_NAMES[position] + bots.MARK if bot and with_bots else name
            seats.setdefault(game, []).append(seat_of(player, shown, ranked))
        result = FilteredRelation("results", condition=Q(results__status=Result.Status.CONFIRMED))
        rows = Game.objects.filter(pk__in=chunk).annotate(result=result).order_by(*as_played())
        for pk, day, key, totals, *naming in rows.values_list(
            "pk", "played_on", "import_key", "result__totals", *_NAMING
        ):
            if pk in seats and all(seat.player or seat.name for seat in seats[pk]):
                yield StoredGame(_label(*naming), day, key, seats[pk], totals or [])


def _label(*naming: object) -> str:
    # Not translated, since it must be the same whoever downloads it.
    label, number, round_number, table_number = naming
    if table_number is None:
        return str(label or f"game {number}")
    place = f", round {round_number}, table {table_number}"
    return str(label)[: MAX_LABEL_LENGTH - len(place)] + place
