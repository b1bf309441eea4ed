"""Reads and writes game records as JSON Lines, however an editor or a shell has saved them."""

import json
import re

from games.engine.errors import RuleError
from games.engine.records import replay, to_record
from games.engine.state import GameState
from salad_league.core.i18n import gettext as _


def write_line(state: GameState) -> str:
    """Writes a game's record on one line, without the line ending."""
    return json.dumps(to_record(state), separators=(",", ":"))


def read_lines(content: bytes) -> list[tuple[int, str]]:
    """Returns each record's text, with the number of the line on which it starts."""
    text = _decode(content)
    # str.splitlines would also break at U+2028, which JSON allows inside a string.
    lines = enumerate(re.split(r"\r\n|\r|\n", text), 1)
    # Files that were joined together bring a byte-order mark each.
    found = [(number, kept) for number, line in lines if (kept := line.lstrip("\ufeff").strip())]
    if not found:
        raise RuleError("empty_file", _("The file holds no game records."))
    if found[0][1] in ("{", "["):  # one indented document, which deserves one answer
        return [(found[0][0], text)]
    return found


def replay_line(line: str) -> GameState:
    try:
        record = json.loads(line)
    except json.JSONDecodeError as error:
        message = _("This is not valid JSON (%(cause)s).") % {"cause": error}
        raise RuleError("bad_json", message) from None
    except (RecursionError, ValueError):
        message = _("This JSON is nested too deeply, or has a number that is too long.")
        raise RuleError("bad_json", message) from None
    return replay(record)


def _decode(content: bytes) -> str:
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        raise RuleError("bad_encoding", _("The file is not text in UTF-8 or UTF-16.")) from None
