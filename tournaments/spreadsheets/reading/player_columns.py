"""Decides which headings are players' names, and asks about those that are in doubt."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import pairwise
from statistics import median

from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from salad_league.core.i18n import gettext as _
from salad_league.core.spreadsheets.numbers import whole_number
from salad_league.core.text import tidy
from tournaments.spreadsheets.reading.findings import Findings, excerpt
from tournaments.spreadsheets.reading.games import spelling
from tournaments.spreadsheets.reading.header import Header, cells_under, is_number, show_columns
from tournaments.spreadsheets.reading.headings import Heading, role_of_word, words_of
from tournaments.spreadsheets.reading.layouts import Entry, Layout, ask_about_all, name_over
from tournaments.spreadsheets.reading.values import is_absence

USUAL_SCORE = 50  # below this, a column's figures cannot be told from scores by their size
_SEAT = re.compile(r"north|east|south|west|nord|est|sud|ouest|[0-9]+(st|nd|rd|th)|second|third")
_NOT_IN_A_NAME = re.compile(r"seat|rank|place|position|week|games|wins|won|average|avg|sum|running")


def settle_players(
    header: Header, layout: Layout, found: list[Entry], findings: Findings
) -> list[Entry]:
    """Leaves in `layout` only the columns that hold a player's scores, or asks which those are."""
    if _refuse_namesakes(header, layout, findings):
        return []
    known = {heading.index: heading for heading in layout.single.values()}
    header = replace(header, headings=[known.get(h.index, h) for h in header.headings])
    if len(set(map(name_over, layout.players))) < len(layout.players):  # “North”, “North score”
        ask_about_all(header, findings)
        return []
    doubts, remarks = _judge(layout.players, [entry for entry in found if not entry.is_sum])
    kept = [h for h in layout.players if name_over(h) not in remarks]
    if set(doubts) - set(kept) and len(kept) <= MAX_PLAYERS:
        ask_about_all(header, findings)  # if that column holds the names, no other is a player's
        return []
    layout.players = kept
    show_columns(header, layout.used, findings)
    for heading, doubt in doubts.items():
        findings.ask_about_columns(doubt % {"name": excerpt(heading.text)}, [heading])
    if not doubts:
        findings.notes += _left_out(header, layout, [name for name in remarks if remarks[name]])
    return [e._replace(seats=tuple(s for s in e.seats if s[0] not in remarks)) for e in found]


def _judge(players: list[Heading], rows: list[Entry]) -> tuple[dict[Heading, str], dict[str, int]]:
    """Gives each doubtful column's doubt, and counts the remarks in each that has no scores."""
    columns: dict[str, list[str]] = {name_over(heading): [] for heading in players}
    for name, text in (seat for entry in rows for seat in entry.seats):
        columns[name].append(text)
    number = cache(lambda text: whole_number(text, ""))
    scores = {n: [v for v in map(number, texts) if v is not None] for n, texts in columns.items()}
    games = sum(any(number(text) is not None for _name, text in row.seats) for row in rows)
    sums = _sums({n: v for n, t in row.seats if (v := number(t)) is not None} for row in rows)
    usual = median([abs(score) for column in scores.values() for score in column[:50]] or [0])
    high = max((median(map(abs, column)) for column in scores.values() if column), default=0)
    doubts, remarks = {}, {}
    for heading in (heading for heading in players if not heading.is_told):
        name = name_over(heading)
        words = [text for text in columns[name] if not is_absence(text)]
        if not any(letter.isdigit() for text in words for letter in text[:2]):
            remarks[name] = len(words)
            if len(words) >= max(games, 1):
                doubts[heading] = _("The column “%(name)s” is always filled, and not with scores.")
        elif 2 * sums[name] > games:
            doubts[heading] = _("The column “%(name)s” equals the sum of the others.")
        elif _is_no_name(heading):
            doubts[heading] = _("The heading “%(name)s” may not be a player's name.")
        elif not scores[name] or (
            len(scores[name]) >= games and _unlike(scores[name], usual, high)
        ):
            doubts[heading] = _("The figures under “%(name)s” are unlike the other scores.")
    return doubts, remarks


def _sums(rows: Iterable[dict[str, int]]) -> Counter[str]:
    """Counts the rows in which each column is the sum of the others."""
    found: Counter[str] = Counter()
    for scores in rows:
        if len(scores) > MIN_PLAYERS and (whole := sum(scores.values())):
            found.update([name for name, score in scores.items() if 2 * score == whole])
    return found


def _is_no_name(heading: Heading) -> bool:
    """Tells whether it reads like “North”, “Olive total” or “Game 2”. West is also a surname."""
    words = words_of(heading.text)
    return bool(_SEAT.fullmatch("".join(words))) or any(
        role_of_word(word) in ("score", "player", "game", "round", "table")
        or _NOT_IN_A_NAME.fullmatch(word)
        for word in words
    )


def _unlike(figures: list[int], usual: float, high: float) -> bool:
    """Tells whether a column that is never empty seems to count something else, such as tables.

    `usual` is the middle figure of the sheet, and `high` that of its highest column.
    """
    if high < USUAL_SCORE or min(figures) < 1:
        return False
    steps = {abs(after - before) for before, after in pairwise(figures)}
    steady = len(figures) > 2 and steps <= {0, 1}
    tiny = max(figures) < high / 12 and (steps == {0} or any(figure % 5 for figure in figures))
    years = all(1900 < figure < 2100 for figure in figures) and usual < 1000
    return steady or tiny or years or min(figures) > 20 * max(usual, USUAL_SCORE)


def _left_out(header: Header, layout: Layout, remarks: list[str]) -> Iterator[str]:
    """Names the columns that are not read. Day and Par are people's names too."""
    used = {heading.index for heading in layout.used}
    note = _(
        "The column “%(name)s” holds numbers, and is left out. If it is a player's, say so (on "
        'the command line: --column "%(name)s=scores").'
    )
    for h in header.headings:
        unread = h.text and h.index not in used and not h.is_told
        if unread and any(map(is_number, cells_under(h, header.below))):
            yield note % {"name": excerpt(h.text)}
    if remarks:
        note = _("These columns hold no scores, and are left out: %(names)s.")
        yield note % {"names": ", ".join(remarks[:20])}


def _refuse_namesakes(header: Header, layout: Layout, findings: Findings) -> bool:
    seen: dict[str, Heading] = {}
    for heading in layout.players:
        if (first := seen.setdefault(spelling(tidy(heading.text)), heading)) is not heading:
            problem = _(
                "the columns %(one)s and %(other)s are both headed “%(name)s”. If these are two "
                "people, tell them apart, as in “%(name)s (junior)”. If not, make them one column."
            )
            told = {"one": first.letter, "other": heading.letter, "name": excerpt(first.text)}
            findings.refuse(header.row.line, problem % told)
    return len(seen) < len(layout.players)
