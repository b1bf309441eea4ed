"""A results file as the rating formulas take it, with no club to match its names to. Pure."""

from dataclasses import dataclass

from games.ratings.replay import Table
from salad_league.core.i18n import gettext as _
from salad_league.core.tables import bad_line
from tournaments.exchange.results_file import FileGame, read_results


@dataclass(frozen=True)
class History:
    games: list[FileGame]  # by date, then in the file's order
    tables: list[Table]  # one for each game, with players as indexes into `names`
    names: list[str]


def read_history(data: bytes) -> History:
    """As in an import, a name is the same player in any letter case."""
    history = History(sorted(read_results(data), key=lambda game: game.played_on), [], [])
    players: dict[str, int] = {}
    for game in history.games:
        table: dict[int, int] = {}
        for row in game.scores:
            player = players.setdefault(row.name.casefold(), len(players))
            if player == len(history.names):
                history.names.append(row.name)
            if player in table:
                problem = _("%(name)s is in game “%(label)s” twice.")
                raise bad_line(row.line, problem % {"name": row.name, "label": game.label})
            table[player] = row.score
        history.tables.append(table)
    return history
