"""Games from before the club came here: totals, with no rules to check them against."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, time

from django.db import transaction

from games.models import Game, Result
from games.queries.ratings import latest_starts
from games.services import games, ratings
from salad_league.accounts.models import User
from salad_league.clubs.models import Club, Player


@dataclass(frozen=True)
class PastGame:
    key: str
    label: str
    played_on: date
    players: Sequence[Player]
    totals: Sequence[int]
    start_time: time | None = None
    round: int | None = None


@transaction.atomic
def add_past_games(club: Club, past: Sequence[PastGame], *, by: User | None) -> None:
    """Numbered in the order given, for a caller that has checked them and writes the audit."""
    numbers = ratings.take_numbers(club, len(past))
    days = [source.played_on for source in past]
    starts = latest_starts(club, min(days), max(days))
    added = {
        number: Game(
            club_id=club.pk,
            mode=Game.Mode.IMPORTED,
            status=Game.Status.CONFIRMED,
            played_on=source.played_on,
            start_time=starts.of_next(source.played_on, source.start_time),
            round_number=source.round,
            number=number,
            label=source.label,
            import_key=source.key,
        )
        for number, source in zip(numbers, past, strict=True)
    }
    pairs = list(zip(added.values(), past, strict=True))
    games.seat_games([(game, source.players) for game, source in pairs])
    Result.objects.bulk_create(
        Result(
            game_id=game.pk,
            revision=1,
            totals=list(source.totals),
            source=Result.Source.IMPORT,
            entered_by=by,
        )
        for game, source in pairs
    )
    ratings.mark_stale_from(club, min(game.position for game in added.values()))
