"""With a column for each player, any heading could be a name. These checks say which are not."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache

from games.engine.rules import MIN_PLAYERS
from salad_league.core.i18n import gettext as _
from salad_league.core.tables.numbers import whole_number
from salad_league.core.tables.rows import Row
from salad_league.core.text import tidy
from tournaments.exchange.reading.findings import Findings, Option, Question, excerpt
from tournaments.exchange.reading.games import same_name
from tournaments.exchange.reading.header import Header
from tournaments.exchange.reading.headings import Heading
from tournaments.exchange.reading.layouts import Entry, Layout, entries


def player_entries(
    header: Header, layout: Layout, rows: Iterable[Row], findings: Findings
) -> list[Entry]:
    """Leaves in `layout` only the columns that hold scores."""
    found = list(entries(layout, _noting_unused(header, layout, rows, findings)))
    found = _without_text_columns(layout, found, findings)
    if _refuse_namesakes(header, layout, findings):
        return []
    _ask_about_sums(layout, found, findings)
    return found


def _noting_unused(
    header: Header, layout: Layout, rows: Iterable[Row], findings: Findings
) -> Iterator[Row]:
    """Day and Par are people's names too."""
    used = {heading.index for heading in layout.used}
    unused = [h for h in header.headings if h.index not in used and not h.is_told]
    numeric: set[Heading] = set()
    for row in rows:
        numeric.update(
            [h for h in unused if h not in numeric and _number(row.cells[h.index]) is not None]
        )
        yield row
    note = _(
        "The column “%(name)s” holds numbers, and is left out. If it is a player's, say so (on "
        'the command line: --column "%(name)s=scores").'
    )
    findings.notes += [note % {"name": excerpt(h.text)} for h in unused if h in numeric]


def _without_text_columns(layout: Layout, found: list[Entry], findings: Findings) -> list[Entry]:
    """A column with never a number in it is no player's."""
    cells = {seat for entry in found for seat in entry.seats}
    scored = {name for name, score in cells if any(letter.isdigit() for letter in score[:2])}
    layout.players = [heading for heading in layout.players if tidy(heading.text) in scored]
    if unscored := sorted({name for name, _score in cells} - scored):
        note = _("These columns hold no scores, and are left out: %(names)s.")
        findings.notes.append(note % {"names": ", ".join(unscored[:20])})
        return [e._replace(seats=tuple(s for s in e.seats if s[0] in scored)) for e in found]
    return found


def _refuse_namesakes(header: Header, layout: Layout, findings: Findings) -> bool:
    seen: dict[str, Heading] = {}
    for heading in layout.players:
        if (first := seen.setdefault(same_name(tidy(heading.text)), heading)) is not heading:
            problem = _(
                "the columns %(one)s and %(other)s are both headed “%(name)s”. If these are two "
                "people, tell them apart, as in “%(name)s (junior)”. If not, make them one column."
            )
            told = {"one": first.letter, "other": heading.letter, "name": excerpt(first.text)}
            findings.refuse(header.row.line, problem % told)
    return len(seen) < len(layout.players)


def _ask_about_sums(layout: Layout, found: list[Entry], findings: Findings) -> None:
    """Most rows are enough, since sums that were added by hand have slips."""
    number, games = cache(_number), 0
    sums: Counter[str] = Counter()
    for entry in found:
        scores = {name: n for name, text in entry.seats if (n := number(text)) is not None}
        games += bool(scores)
        if len(scores) > MIN_PLAYERS:
            whole = sum(scores.values())
            sums.update([name for name, score in scores.items() if 2 * score == whole])
    for heading in layout.players:
        if 2 * sums[tidy(heading.text)] > games and not heading.is_told:
            text = _("The column “%(name)s” equals the sum of the others. What does it hold?")
            text %= {"name": excerpt(heading.text)}
            options = [Option("ignore", _("Totals")), Option("scores", _("This player's scores"))]
            findings.questions.append(Question("columns", text, options, heading.text))


def _number(text: str) -> int | None:
    return whole_number(text, "")
