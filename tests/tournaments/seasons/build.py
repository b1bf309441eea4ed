"""Seasons for tests. A table is given in finishing order, the winner first."""

from datetime import datetime
from zoneinfo import ZoneInfo

from games.scoring.services import log, scores
from tests.support import build
from tournaments.common.queries.rounds import tables_of
from tournaments.lifecycle import services as tournaments
from tournaments.rounds.services import rounds
from tournaments.rounds.services.as_played import type_in_round
from tournaments.seasons.services import final, seasons
from tournaments.seasons.services.scheduling import Rhythm, add_nights

TORONTO = ZoneInfo("America/Toronto")
FIRST = datetime(2024, 10, 22, 19, tzinfo=TORONTO)  # a Tuesday, before the clocks go back
FINAL = datetime(2025, 4, 1, 19, tzinfo=TORONTO)


def season(club, nights=3, name="Winter", first=FIRST, **settings):
    made = seasons.create_season(club, name, build.CLASSIC, by=None, **settings)
    return made, add_nights(made, Rhythm(first), nights, by=None, planned_rounds=1)


def ordered_totals(size=4):
    """Those of a real game with no tie, the lowest first."""
    games = (sorted(build.totals(size, seed)) for seed in range(50))
    return next(totals for totals in games if len(set(totals)) == size)


def play_round(night, *tables):
    round_ = type_in_round(night, tables, by=None)
    for table in tables_of(round_):
        scores.record_totals(table.game, ordered_totals(table.places.count()), log.Edit(None))
    return rounds.close_round(round_, by=None)


def play(night, *tables):
    play_round(night, *tables)
    return tournaments.finish_tournament(night, by=None)


def reverse_result(night):
    """Correct its first game, so that the last came first."""
    game = night.rounds.first().tables.first().game
    totals = ordered_totals(game.seats.count())[::-1]
    scores.record_totals(game, totals, log.Edit(None, reason="Read upside down"))


def closed_season(club):
    """One night, a final with the same result, and a revision."""
    made, [night] = season(club, nights=1)
    players = build.players(club, 4)
    play(night, players)
    play(final.create_final(made, 4, FINAL, by=None), players)
    seasons.close_season(made, by=None)
    return made
