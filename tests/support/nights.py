"""Reading and scoring rounds, for tests of formats and the room."""

from games.scoring.services import scores
from games.scoring.services.log import Edit
from tournaments.common.queries.rounds import seated_tables
from tournaments.rounds.services import rounds
from tournaments.standings.queries import standings_of

DESK = Edit(by=None)


def tables(round_):
    """Each table's players in seat order, by its number."""
    return {t.number: [score.player for score in seated] for t, seated in seated_tables(round_)}


def game_at(round_, number):
    return round_.tables.get(number=number).game


def play(round_, *totals):
    """Publishes and closes a draft, with these totals by table. The deck's checks are overruled."""
    rounds.publish_round(round_, by=None)
    for table, figures in zip(round_.tables.all(), totals, strict=True):
        scores.record_totals(table.game, figures, Edit(None, "Made up", overrule=True))
    return rounds.close_round(round_, by=None)


def ranking(tournament):
    tournament.refresh_from_db()
    return [row.player for row in standings_of(tournament)]


def standing(tournament, player):
    tournament.refresh_from_db()
    return next((row.standing for row in standings_of(tournament) if row.player == player), None)
