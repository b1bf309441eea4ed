"""A club's past, and its ratings as stored and as they should be."""

from datetime import date, timedelta

from django.db.models import F

from games.models import Game, RatingChange
from games.rating_systems.replay import Replay
from games.ratings.queries import club_ratings, ladder_of
from games.ratings.services import catch_up
from games.scoring.queries.history import PastGame
from games.scoring.services.games import add_past_games

DAY = date(2024, 3, 1)


def add_past(club, players, tables, first=DAY, days_apart=1):
    """`tables` name players by their index."""
    start = club.games.count()
    past = [
        PastGame(
            str(start + n),
            str(start + n),
            first + timedelta(n * days_apart),
            [players[index] for index in table],
            list(table.values()),
        )
        for n, table in enumerate(tables)
    ]
    add_past_games(club, past, by=None)
    catch_up(club)


def stored(club):
    return {rating.player_id: rating.skill for rating in club_ratings(club)}


def stored_changes(club):
    changes = RatingChange.objects.filter(player__club=club)
    return {(row.step_id, row.player_id): (row.before, row.skill) for row in changes}


def from_nothing(club):
    """The ratings and every change, read from the rows without the product's queries."""
    replay, changes = Replay(ladder_of(club).formula), {}
    games = club.games.prefetch_related("seats", "results")
    games = games.order_by(
        "played_on", "start_time", F("round_number").asc(nulls_last=True), "number"
    )
    for game in games.filter(status=Game.Status.CONFIRMED, rated=True):
        [totals] = [row.totals for row in game.results.all() if row.status == "confirmed"]
        table = {seat.player_id: totals[seat.position] for seat in game.seats.all() if seat.ranked}
        if len(table) > 1:
            for player, change in zip(table, replay.learn(table).changes, strict=True):
                changes[game.pk, player] = change.before.rating, change.after
    return replay.skills, changes


def replayed(club):
    return from_nothing(club)[0]
