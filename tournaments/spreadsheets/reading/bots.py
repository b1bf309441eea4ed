"""Marks bots in files, so that none ever comes back as a player."""

from collections.abc import Sequence

from salad_league.core.i18n import gettext as _
from tournaments.spreadsheets.reading.findings import Findings
from tournaments.spreadsheets.reading.games import FileGame

# Not translated, and not in the round brackets of a “known as”.
MARK = " [bot]"


def without_bot_games(games: Sequence[FileGame], findings: Findings) -> list[FileGame]:
    """Leaves out games with bots, since they are unrated and whatever a file brings is rated."""
    kept, lines = [], []
    for game in games:
        if any(row.name.endswith(MARK) for row in game.scores):
            lines.append(game.line)
        else:
            kept.append(game)
    findings.note_lines(_("a game with a bot is unrated, and is left out."), lines)
    return kept
