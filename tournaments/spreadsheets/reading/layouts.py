"""Reads each of the three shapes of a sheet of results into the same entries."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from operator import itemgetter
from typing import NamedTuple

from salad_league.core.i18n import gettext as _
from salad_league.core.i18n import gettext_noop, grouped
from salad_league.core.spreadsheets.rows import Row, TooLarge
from salad_league.core.text import name_key, tidy
from tournaments.spreadsheets.reading.findings import Findings
from tournaments.spreadsheets.reading.header import (
    Header,
    ask_about_rivals,
    cells_under,
    is_date,
    is_number,
    is_sum,
    is_value,
    one_each,
    show_columns,
)
from tournaments.spreadsheets.reading.headings import (
    LABEL_ROLES,
    NAME_ROLES,
    Heading,
    names_a_hand,
    numbers_a_game,
    role_of_word,
    words_of,
)

LAYOUTS = {
    "rows": gettext_noop("a row for each player of each game"),
    "pairs": gettext_noop("a name and a score for each seat"),
    "columns": gettext_noop("a column for each player"),
}
MAX_SCORES = 2_000_000
_MERITS = {"": 0, "columns": 1, "rows": 2, "pairs": 2}

Seats = tuple[tuple[str, str], ...]  # a name and a score for each


class Entry(NamedTuple):
    """Holds one row, still as text."""

    line: int
    labels: tuple[str, ...]
    date: str
    time: str
    hand: str
    seats: Seats
    is_sum: bool


@dataclass
class Layout:
    shape: str
    single: dict[str, Heading]  # by role
    pairs: list[tuple[Heading, Heading]] = field(default_factory=list)
    players: list[Heading] = field(default_factory=list)
    parts: list[Heading] = field(default_factory=list)  # to add up, where no column has the score

    @property
    def labels(self) -> list[Heading]:
        return [self.single[role] for role in LABEL_ROLES if role in self.single]

    @property
    def used(self) -> list[Heading]:
        paired = (heading for pair in self.pairs for heading in pair)
        return [*self.single.values(), *paired, *self.players, *self.parts]


def merit(headings: list[Heading], below: Sequence[Row]) -> int:
    return _MERITS[_shape(_with_seats(headings, below), below)]


def lay_out(header: Header, findings: Findings) -> Layout | None:
    """Settles the layout if the headings leave no doubt of it, and otherwise asks."""
    headings = _with_contents(_with_seats(header.headings, header.below), header.below)
    header = replace(header, headings=headings)
    if not (shape := _shape(headings, header.below)):
        ask_about_all(header, findings)
        return None
    roles = {*LABEL_ROLES, "hand", "date", "time", *((*NAME_ROLES, "score") * (shape == "rows"))}
    wanted = [heading for heading in headings if heading.role in roles]
    if any(heading.role in (*LABEL_ROLES, "hand") and heading.weight >= 0 for heading in wanted):
        wanted = [heading for heading in wanted if heading.weight >= 0]
    layout = Layout(shape, one_each(wanted))
    if shape == "pairs":
        layout.pairs = _pairs(headings)
    elif shape == "columns":
        layout.players = [replace(h, role="scores") for h in _player_columns(headings)]
    elif "score" not in layout.single:
        layout.parts = [heading for heading in headings if heading.role == "part"]
    show_columns(header, layout.used or headings, findings)
    ask_about_rivals(header, layout.single, findings)
    if shape == "pairs" and not layout.pairs:
        show_columns(header, headings, findings)
        doubt = _("Each column of players needs one column of scores.")
        findings.ask_about_columns(doubt, [h for h in headings if not h.role])
    _ask_about_meanings(header, layout, findings)
    return None if findings.doubts else layout


def ask_about_all(header: Header, findings: Findings) -> None:
    show_columns(header, header.headings, findings)
    doubt = _(
        "The headings do not show where the players and their scores are. A sheet needs a column "
        "of names and one of scores, such a pair for each seat, or a column for each player."
    )
    findings.ask_about_columns(doubt, [heading for heading in header.headings if not heading.role])


def entries(layout: Layout, rows: Iterable[tuple[Row, bool]]) -> Iterator[Entry]:
    neat = cache(tidy)  # names and dates repeat, so each is tidied and held once
    seats_in = _seat_reader(layout, neat)
    labels = [heading.index for heading in layout.labels]
    at = {role: heading.index for role, heading in layout.single.items()}
    when = [at.get(role, -1) for role in ("date", "time", "hand")]
    of_the_game = itemgetter(*[index for index in (*labels, *when) if index >= 0] or [0])
    room, said = MAX_SCORES, None
    for (line, cells, _width), holds_sums in rows:
        if (room := room - len(seats := seats_in(cells))) < 0:
            message = _("The file has more than %(most)s scores. Split it.")
            raise TooLarge(message % {"most": grouped(MAX_SCORES)})
        if (facts := of_the_game(cells)) != said:  # the rows of a game share them
            day, time, hand = [neat(cells[index]) if index >= 0 else "" for index in when]
            said, label = facts, tuple([neat(cells[index]) for index in labels])
        yield Entry(line, label, day, time, hand, seats, holds_sums)


def _seat_reader(layout: Layout, neat: Callable[[str], str]) -> Callable[[list[str]], Seats]:
    """Chooses once how to find the names and scores in a row's cells."""
    at = {role: heading.index for role, heading in layout.single.items()}
    naming = [at[role] for role in ("player", "first", "last") if role in at]
    players = [(name_over(heading), heading.index) for heading in layout.players]

    def filled(seats: Iterable[tuple[str, str]]) -> Seats:
        return tuple([(neat(name), neat(score)) for name, score in seats if name.strip() or score])

    def of_columns(cells: list[str]) -> Seats:
        return filled([(name, cells[index]) for name, index in players if cells[index]])

    def of_pairs(cells: list[str]) -> Seats:
        return filled([(cells[name.index], cells[score.index]) for name, score in layout.pairs])

    def of_one_player(cells: list[str]) -> Seats:
        name = cells[naming[0]] if len(naming) == 1 else " ".join([cells[n] for n in naming])
        if "nickname" in at and cells[at["nickname"]] and name.strip():
            name = f"{name} ({cells[at['nickname']]})"
        if "score" in at and (score := cells[at["score"]]):
            return ((neat(name), neat(score)),)
        parts = [(name, cells[part.index]) for part in layout.parts if cells[part.index]]
        return filled(parts or [(name, "")])

    return {"columns": of_columns, "pairs": of_pairs, "rows": of_one_player}[layout.shape]


def name_over(heading: Heading) -> str:
    """Gives the player whose column it is: “Olive score” is Olive's."""
    name, _space, last = tidy(heading.text).rpartition(" ")
    return (
        name
        if name and last.lower() in ("score", "scores", "points", "pts")
        else tidy(heading.text)
    )


def without_sums(found: list[Entry], findings: Findings) -> list[Entry]:
    """Drops the pair “Total, 1200”, with which a row for each game may end."""
    sums = set(filter(is_sum, {name for entry in found for name, _score in entry.seats}))
    if not sums:
        return found
    lines = [entry.line for entry in found if any(name in sums for name, _score in entry.seats)]
    findings.note_lines(_("a sum in a player's place is left out."), lines)
    return [e._replace(seats=tuple(s for s in e.seats if s[0] not in sums)) for e in found]


def _ask_about_meanings(header: Header, layout: Layout, findings: Findings) -> None:
    """Asks about a known heading that the rest of the sheet puts in doubt."""
    hand, score = layout.single.get("hand"), layout.single.get("score")
    numbers = cells_under(hand, header.below) if hand and not hand.is_told else []
    if hand and any(cell.isdecimal() and len(cell) > 2 for cell in numbers):
        doubt = _("The column “%(name)s” does not seem to number the hands.")
        findings.ask_about_columns(doubt % {"name": hand.text}, [hand])
    if score and not score.is_told and sum(map(numbers_a_game, header.headings)) > 1:
        doubt = _("The column “%(name)s” may add up several games. Each game needs its own rows.")
        findings.ask_about_columns(doubt % {"name": score.text}, [score])


def _shape(headings: list[Heading], below: Sequence[Row]) -> str:
    roles = [heading.role for heading in headings]
    if min(roles.count("player"), roles.count("score")) >= 3:
        return "pairs"
    if "player" in roles or "first" in roles or "last" in roles:
        return "rows" if "score" in roles or roles.count("part") > 1 else ""
    if any(h.role == "score" and not name_key(h.text).startswith("total") for h in headings):
        return ""
    names = _player_columns(headings)
    if len(names) < 3 or any(is_value(h.text) and not h.is_told for h in names):
        return ""
    scored = [h for h in names if any(is_number("".join(r.cells[h.index :][:1])) for r in below)]
    return "columns" if "date" in roles or len(scored) >= 3 else ""


def _player_columns(headings: list[Heading]) -> list[Heading]:
    return [h for h in headings if h.role == "scores" or (h.text and not h.role)]


def _with_seats(headings: list[Heading], below: Sequence[Row]) -> list[Heading]:
    """Pairs “North” or “North player” with “North score”, or with a “Score” just after it."""
    split = {heading: _seat_and_role(heading) for heading in headings if not heading.is_told}
    holders = {seat: h for h, (seat, role) in split.items() if role != "score" and seat}
    before = {h.index + 1: h for h in holders.values() if h.role in ("", "ignore")}
    paired = {}
    for heading, (seat, role) in split.items():
        holder = holders.get(seat) or (before.get(heading.index) if heading.role else None)
        if role == "score" and holder and not any(map(is_value, cells_under(holder, below))):
            seat = split[holder][0]
            paired[holder] = replace(holder, role="player", seat=seat)
            paired[heading] = replace(heading, role="score", seat=seat)
    if len(paired) < 6:
        return headings
    # A seat's score that found no seat is still a score, so that the pairs do not come out even.
    stray = [h for h, (_seat, role) in split.items() if role == "score" and not h.role]
    paired = {h: replace(h, role="score", seat=split[h][0]) for h in stray} | paired
    return [paired.get(heading, heading) for heading in headings]


def _seat_and_role(heading: Heading) -> tuple[str, str]:
    if heading.role not in ("", "ignore", "first", "last"):
        return heading.seat, heading.role
    words = words_of(re.sub("['\u2019]s ", " ", heading.text))
    roles = [role_of_word(word) for word in words]
    seat = [w for w, role in zip(words, roles, strict=True) if role not in ("player", "score")]
    return "".join(seat), "score" if "score" in roles and not heading.role else ""


def _with_contents(headings: list[Heading], below: Sequence[Row]) -> list[Heading]:
    """Knows the column of dates, and the column of hands, by what they hold."""
    found = list(headings)
    for role, may_have in (("date", ("", "time")), ("hand", ("", "game", "round"))):
        open_ = (h for h in found if h.role in may_have and not h.is_told)
        fitting = [heading for heading in open_ if _role_of(cells_under(heading, below)) == role]
        if len(fitting) == 1 and all(heading.role != role for heading in found):
            found[found.index(fitting[0])] = replace(fitting[0], role=role, weight=0)
    return found


def _role_of(cells: list[str]) -> str:
    if cells and all(map(is_date, cells)):
        return "date"
    return "hand" if len(set(filter(names_a_hand, cells))) > 1 else ""


def _pairs(headings: list[Heading]) -> list[tuple[Heading, Heading]]:
    """Pairs names with scores by seat, or else from left to right. It gives none if uneven."""
    names, scores = ([h for h in headings if h.role == role] for role in ("player", "score"))
    seated = [[h for h in columns if h.seat or h.is_told] for columns in (names, scores)]
    if min(map(len, seated)) >= 3:
        names, scores = seated
    elif len(seated[0]) >= 3:
        names = seated[0]
    by_seat = {score.seat: score for score in scores}
    if len(names) != len(scores):
        return []
    if len(by_seat) == len(scores) and by_seat.keys() == {name.seat for name in names}:
        if all(name.seat.isdecimal() for name in names):
            names.sort(key=lambda name: int(name.seat))
        return [(name, by_seat[name.seat]) for name in names]
    pairs = list(zip(names, scores, strict=True))
    clash = any(a.seat.isdecimal() and b.seat.isdecimal() and a.seat != b.seat for a, b in pairs)
    return [] if clash else pairs
