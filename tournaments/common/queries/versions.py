"""Reads the versions that the live stream watches, by public id, in a fixed number of queries."""

from django.db.models import OuterRef, Subquery, Sum

from games.models import Game, Rating, Seat
from salad_league.core.ids import digest
from tournaments.models import Entry, Tournament


def tournament_versions(keys: list[str]) -> dict[str, str]:
    """Returns versions that change whenever the tournament, its club or one of its games does."""
    return _with_games(keys, "version")


def results_versions(keys: list[str]) -> dict[str, str]:
    """Returns versions that ignore the hands of games with no result yet."""
    return _with_games(keys, "outcome_version")


def _with_games(keys: list[str], counter: str) -> dict[str, str]:
    games = Game.objects.filter(tournament_key=OuterRef("public_id")).values("tournament_key")
    played = Subquery(games.annotate(sum=Sum(counter)).values("sum"))
    found = Tournament.objects.filter(public_id__in=keys)
    rows = found.values_list("public_id", "version", played, "club__version")
    return {key: f"{own}.{played or 0}.{club}" for key, own, played, club in rows}


def player_versions(keys: list[str]) -> dict[str, str]:
    """Returns the version of each player's own page, which another table's scores leave alone."""
    theirs = {"player__public_id__in": keys}
    entries = Entry.objects.filter(**theirs).exclude(tournament__status=Tournament.Status.FINISHED)
    seats = Seat.objects.filter(**theirs).exclude(game__status__in=Game.SETTLED)
    parts: dict[str, list[str]] = {key: [] for key in keys}
    for name, rows in {
        "entry": entries.values_list("player__public_id", "pk", "tournament__version"),
        "game": seats.values_list("player__public_id", "game", "game__version"),
        # A corrected result moves the rating, so old games need not be read.
        "rating": Rating.objects.filter(**theirs).values_list(
            "player__public_id", "games", "rating"
        ),
    }.items():
        for key, *figures in rows.order_by():
            parts[key].append(f"{name}{figures}")
    return {key: digest(repr(sorted(found)))[:16] for key, found in parts.items()}
