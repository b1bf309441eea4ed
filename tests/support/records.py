"""The database as plain values, to compare before and after."""

import re

from django.apps import apps

from games.models import Rating
from games.ratings.services import catch_up, rebuild_ratings
from salad_league.core.text import name_key
from tournaments.standings.queries import standings_of

# Logs and counters only go forward, and ratings are stored under new keys by each replay.
MOVING = {"AuditEntry", "Merge", "Ladder", "RatedGame", "Rating", "RatingChange"}


def everything():
    models = [m for app in ("clubs", "games", "tournaments") for m in apps.all_models[app].values()]
    return {
        model.__name__: [
            row | {"version": 0} for row in model._base_manager.order_by("pk").values()
        ]
        for model in models
        if model.__name__ not in MOVING
    }


def ratings(club, game=None):
    catch_up(club)
    rows = Rating.objects.filter(player__club=club, other_game=game)
    return {row.player_id: (row.games, round(row.rating, 6)) for row in rows}


def replayed(club, game=None):
    rebuild_ratings(club, by=None)
    return ratings(club, game)


def standings(night):
    night.refresh_from_db()
    return [(row.player.pk, row.standing) for row in standings_of(night)]


def tables_holding(*words):
    """The models in whose rows any of these words can be found."""
    return {
        model.__name__
        for model in apps.get_models()
        for row in model._base_manager.values_list()
        for value in row
        if any(re.search(rf"\b{word}", name_key(str(value))) for word in words)
    }
