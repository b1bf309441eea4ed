"""Reads a results file for the rating formulas, with no club to match names to. It is pure."""

from dataclasses import dataclass

from games.engine.direction import Direction
from games.rating_systems.replay import Table
from salad_league.core.errors import Invalid
from salad_league.core.spreadsheets.rows import bad_line
from salad_league.core.text import name_key
from tournaments.spreadsheets.reading.findings import Choices, Findings
from tournaments.spreadsheets.reading.games import FileGame, in_order_played, seated_twice
from tournaments.spreadsheets.reading.results import examine_results


@dataclass(frozen=True)
class History:
    games: list[FileGame]  # in the order played
    tables: list[Table]  # one for each game, with players as indexes into `names`; low wins
    names: list[str]
    notes: list[str]  # on how the file was read


def read_history(data: bytes, choices: Choices | None = None) -> History:
    """Reads the games. As in an import, a name is one player whatever its case and accents."""
    choices = choices or Choices()
    direction = Direction.of(choices.high_wins)
    games = examine_results(data, choices, findings := Findings())
    findings.require_clear()
    if not games:  # each had a bot, as the notes say
        raise Invalid("no_rows", "\n".join(findings.notes))
    read_as = f"Read as {findings.form}: {findings.layout}."
    history = History(in_order_played(games), [], [], [read_as, *findings.notes])
    players: dict[str, int] = {}
    for game in history.games:
        table: dict[int, int] = {}
        for row in game.scores:
            player = players.setdefault(name_key(row.name), len(players))
            if player in table:
                raise bad_line(row.line, seated_twice(row, game))
            if player == len(history.names):
                history.names.append(row.name)
            table[player] = direction.orient(row.score)
        history.tables.append(table)
    return history
