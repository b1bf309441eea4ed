"""Groups, handicaps and rounds with chosen scores."""

from games.scoring.services import scores
from games.scoring.services.log import Edit
from tests.support import build
from tournaments.groups import services as groups
from tournaments.handicaps.services import set_handicaps
from tournaments.lifecycle.services import finish_tournament
from tournaments.rounds.services import as_played, rounds
from tournaments.seasons.services import nights, seasons


def group(club, name, players=()):
    made = groups.create_group(club, name, by=None)
    groups.add_players(made, list(players), by=None)
    return made


def ids(*rows):
    return [row.public_id for row in rows]


def handicaps(club, points, game=None):
    set_handicaps(club, game, points, by=None)


def table(players, totals, sign=1):
    return {player: sign * total for player, total in zip(players, totals, strict=True)}


def figures(rows, *names):
    return [tuple(row[name] for name in names) for row in rows]


def play(night, *tables, finish=False):
    """Types in and closes a round. Each table maps its players to their totals."""
    round_ = as_played.type_in_round(night, [list(table) for table in tables], by=None)
    for table, totals in zip(round_.tables.all(), tables, strict=True):
        edit = Edit(None, "Made up", overrule=True)
        scores.record_totals(table.game, list(totals.values()), edit)
    rounds.close_round(round_, by=None)
    return finish_tournament(night, by=None) if finish else round_


def league_season(club, players, *, closed=True):
    """Gives the finished night of a season with two divisions, teams of two and handicaps."""
    tables = [players[at : at + 4] for at in range(0, len(players) - 3, 4)]
    number = club.groups.count()
    halves = [[player for table in tables[at::2] for player in table] for at in (0, 1)]
    divisions = [group(club, f"Division {number + at}", own) for at, own in enumerate(halves, 1)]
    teams = [
        group(club, f"Team {number + at}", own)
        for at, own in enumerate(zip(*halves, strict=False), 1)
    ]
    handicaps(club, {player: 5 * at - 10 for at, player in enumerate(players)})
    settings = {
        "divisions": ids(*divisions),
        "teams": ids(*teams),
        "team_counts": 2,
        "promoted": len(tables),
    }
    season = seasons.create_season(
        club, "League", build.CLASSIC, handicapped=True, **settings, by=None
    )
    night = nights.join_season(build.tournament(club), season, by=None)
    totals = (
        dict(zip(table, build.totals(4, at % 5), strict=True)) for at, table in enumerate(tables)
    )
    play(night, *totals, finish=True)
    if closed:
        seasons.close_season(season, by=None)
    return night
