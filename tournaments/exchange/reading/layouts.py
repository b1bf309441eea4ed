"""The three shapes of a sheet of results, each read into the same entries."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import NamedTuple

from salad_league.core.i18n import gettext as _
from salad_league.core.i18n import gettext_noop, grouped
from salad_league.core.tables.numbers import whole_number
from salad_league.core.tables.rows import Row, TooLarge
from salad_league.core.text import name_key, tidy
from tournaments.exchange.reading.findings import Findings
from tournaments.exchange.reading.header import Header, is_sum, one_each
from tournaments.exchange.reading.headings import LABEL_ROLES, NAME_ROLES, Heading

LAYOUTS = {
    "rows": gettext_noop("a row for each player of each game"),
    "pairs": gettext_noop("a row for each game"),
    "columns": gettext_noop("a column for each player"),
}
MOST_SCORES = 2_000_000
_MERITS = {"": 0, "columns": 1, "rows": 2, "pairs": 2}


class Entry(NamedTuple):
    """One row, still as text."""

    line: int
    labels: tuple[str, ...]
    date: str
    seats: tuple[tuple[str, str], ...]  # a name and a score


@dataclass
class Layout:
    shape: str
    single: dict[str, Heading]  # by role
    pairs: list[tuple[Heading, Heading]] = field(default_factory=list)
    players: list[Heading] = field(default_factory=list)

    @property
    def labels(self) -> list[Heading]:
        return [self.single[role] for role in LABEL_ROLES if role in self.single]

    @property
    def used(self) -> list[Heading]:
        return [*self.single.values(), *(h for pair in self.pairs for h in pair), *self.players]


def merit(headings: list[Heading], below: Sequence[Row]) -> int:
    return _MERITS[shape_of(headings, below)]


def shape_of(headings: list[Heading], below: Sequence[Row]) -> str:
    roles = [heading.role for heading in headings]
    if min(roles.count("player"), roles.count("score")) >= 3:
        return "pairs"
    if "player" in roles or "first" in roles or "last" in roles:
        return "rows" if "score" in roles else ""
    if any(h.role == "score" and not name_key(h.text).startswith("total") for h in headings):
        return ""
    names = _player_columns(headings)
    if len(names) < 3 or any(_is_number(heading.text) for heading in names):
        return ""
    scored = (h for h in names for row in below if _is_number("".join(row.cells[h.index :][:1])))
    return "columns" if "date" in roles or len(set(scored)) >= 3 else ""


def lay_out(header: Header, findings: Findings) -> Layout:
    headings = header.headings
    shape = shape_of(headings, []) or "columns"
    roles = {*LABEL_ROLES, "date", *((*NAME_ROLES, "score") if shape == "rows" else ())}
    wanted = [heading for heading in headings if heading.role in roles]
    if any(heading.role in LABEL_ROLES and heading.weight >= 0 for heading in wanted):
        wanted = [heading for heading in wanted if heading.weight >= 0]
    layout = Layout(shape, one_each(wanted, header, findings))
    if shape == "pairs":
        layout.pairs = _pairs(header, findings)
    elif shape == "columns":
        layout.players = [replace(h, role="scores") for h in _player_columns(headings)]
    elif not layout.labels:
        problem = _(
            "no column tells one game from another. Add one named “game”, or say which it is "
            '(on the command line: --column "HEADING=game").'
        )
        findings.refuse(header.row.line, problem)
    layout.single = without_spare_names(layout.single)
    return layout


def without_spare_names(single: dict[str, Heading]) -> dict[str, Heading]:
    """Beside a first and a last name, a column such as “Member” holds something else."""
    kept = dict(single)
    if "player" in kept and "last" in kept:
        kept.setdefault("first", replace(kept.pop("player"), role="first"))  # Name, Surname
    elif "player" in kept:
        kept.pop("first", None)
    return kept


def entries(layout: Layout, rows: Iterable[Row]) -> Iterator[Entry]:
    neat = cache(tidy)  # names and dates repeat, so each is tidied and held once
    labels = [heading.index for heading in layout.labels]
    at = {role: heading.index for role, heading in layout.single.items()}
    parts = [at[role] for role in ("player", "first", "last") if role in at]
    room = MOST_SCORES
    for line, cells in rows:
        if layout.shape == "rows":
            name = " ".join([cells[index] for index in parts])
            if "nickname" in at and cells[at["nickname"]] and name.strip():
                name = f"{name} ({cells[at['nickname']]})"
            seats = [(name, cells[at["score"]])]
        elif layout.shape == "pairs":
            seats = [(cells[name.index], cells[score.index]) for name, score in layout.pairs]
        else:
            seats = [(h.text, cells[h.index]) for h in layout.players if cells[h.index]]
        seats = [(neat(name), neat(score)) for name, score in seats if name.strip() or score]
        if (room := room - len(seats)) < 0:
            message = _("The file has more than %(most)s scores. Split it.")
            raise TooLarge(message % {"most": grouped(MOST_SCORES)})
        yield Entry(
            line,
            tuple([neat(cells[index]) for index in labels]),
            neat(cells[at["date"]]) if "date" in at else "",
            tuple(seats),
        )


def without_sums(found: list[Entry], findings: Findings) -> list[Entry]:
    """A row for each game may end with the pair “Total, 1200”."""
    sums = set(filter(is_sum, {name for entry in found for name, _score in entry.seats}))
    if not sums:
        return found
    lines = [entry.line for entry in found if any(name in sums for name, _score in entry.seats)]
    findings.note_lines(_("a sum in a player's place is left out."), lines)
    return [e._replace(seats=tuple(s for s in e.seats if s[0] not in sums)) for e in found]


def _player_columns(headings: list[Heading]) -> list[Heading]:
    return [heading for heading in headings if heading.role in ("", "scores")]


def _is_number(text: str) -> bool:
    return whole_number(text, "") is not None


def _pairs(header: Header, findings: Findings) -> list[tuple[Heading, Heading]]:
    """By their numbers if they have any, and otherwise from left to right."""
    names, scores = ([h for h in header.headings if h.role == r] for r in ("player", "score"))
    names, scores = (
        sorted(numbered, key=lambda heading: int(heading.seat))
        if len(numbered := [heading for heading in columns if heading.seat]) >= 3
        else columns
        for columns in (names, scores)
    )
    pairs = list(zip(names, scores, strict=False))
    if len(names) != len(scores) or any(a.seat and b.seat and a.seat != b.seat for a, b in pairs):
        findings.refuse(header.row.line, _("each column of players needs one column of scores."))
    return pairs
