"""Builds a round of a home league."""

from datetime import timedelta

from tests.support import build
from tests.support.mail_rows import enter, from_now
from tournaments.home_leagues.services import set_dates
from tournaments.rounds.services.as_played import type_in_round


def home_round(club, players, days=10):
    """Began 20 days ago, at tables of four in this order, and is due in so many days."""
    league = build.tournament(club, starts_at=from_now(days=-20), planned_rounds=2)
    for player in players:
        enter(league, player, here=True)
    tables = [players[at : at + 4] for at in range(0, len(players) - 3, 4)]
    round_ = type_in_round(league, tables, players[4 * len(tables) :], by=None)
    return set_dates(round_, play_by=club.today() + timedelta(days=days), by=None)
