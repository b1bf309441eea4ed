"""Holds what someone may say about their file, and what reading it has to say back."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace

from salad_league.core.errors import Invalid
from salad_league.core.i18n import gettext as _
from salad_league.core.spreadsheets.rows import bad_line
from tournaments.spreadsheets.reading.headings import ROLES, Heading

MAX_PROBLEMS = 500
PROBLEMS_TOLD = 20
LINES_NAMED = 5

Progress = Callable[[str, int, int], object]  # a stage, how much of it is done, and of how much

# The choices that are one of a few words.
WORDS = {
    "dates": ("dmy", "mdy", "ymd"),
    "decimal": ("point", "comma"),
    "dashes": ("absent", "zero"),
    "blanks": ("above", "missing"),
    "rows": ("games", "hands", "running"),
    "totals": ("added", "written"),
    "games": ("by-date",),
    "midnight": ("date", "time"),
    "relabelled": ("same", "new"),
    "names": ("whole", "first-last", "last-first"),
    "first_line": ("title", "name"),
}


@dataclass(frozen=True)
class Choices:
    """Holds what someone has said about their file. Each is empty until they say."""

    game: str = ""  # the id of one of the club's other games, where it is not Canadian Salad
    high_wins: bool = False  # for a file that is read with no club
    negative: bool = False
    encoding: str = ""
    sheet: str = ""
    date: str = ""
    dates: str = ""
    decimal: str = ""
    dashes: str = ""
    blanks: str = ""
    rows: str = ""
    totals: str = ""
    games: str = ""
    midnight: str = ""
    relabelled: str = ""
    names: str = ""
    first_line: str = ""
    columns: dict[str, str] = field(
        default_factory=dict
    )  # a heading or letter, and what is under it
    players: dict[str, str] = field(default_factory=dict)  # a name, and an id, a name or "new"


@dataclass(frozen=True)
class Option:
    value: str
    label: str


@dataclass(frozen=True)
class Question:
    choice: str  # the field of `Choices` that answers it
    text: str
    options: list[Option]  # none, if the answer is typed
    name: str = ""  # the key, for `players` and `columns`
    answer: str = ""

    def on_the_command_line(self) -> str:
        flag = "--player" if self.name else "--" + self.choice.replace("_", "-")
        ways = []
        for option in self.options or [Option("YYYY-MM-DD", _("the day"))]:
            value = f"{self.name}={option.value}" if self.name else option.value
            quoted = f'"{value}"' if self.name or " " in value else value
            ways.append(f"\n  {flag} {quoted}: {option.label}")
        return self.text + "".join(ways)


@dataclass(frozen=True)
class Column:
    letter: str
    heading: str
    role: str  # empty while it is asked about
    key: str  # what to answer under: its heading, or “column C” if that would not single it out
    samples: list[str]

    def __str__(self) -> str:
        return f"{self.letter} “{excerpt(self.heading)}”: {', '.join(self.samples)}"


@dataclass(frozen=True, order=True)
class Problem:
    line: int  # 0 for the file as a whole
    message: str

    def __str__(self) -> str:
        return bad_line(self.line, self.message).message if self.line else self.message


@dataclass
class Findings:
    form: str = ""
    encoding: str = ""
    layout: str = ""
    columns: list[Column] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # why the columns are asked about
    roles: Sequence[str] = ()  # what a column of this kind of file may hold
    notes: list[str] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)  # answered ones too
    problems: list[Problem] = field(default_factory=list)
    problem_count: int = 0
    is_roster: bool = False  # though it was given as results

    @property
    def unanswered(self) -> list[Question]:
        return [question for question in self.questions if not question.answer]

    @property
    def is_clear(self) -> bool:
        return not self.problem_count and not self.unanswered

    def refuse(self, line: int, message: str) -> None:
        self.problem_count += 1
        if len(self.problems) < MAX_PROBLEMS:
            self.problems.append(Problem(line, message))

    def ask(self, choice: str, text: str, options: dict[str, str], given: str) -> str:
        """Asks a question and returns its answer. Until there is one, that is the first option."""
        answer = given if given in options else ""
        offered = [Option(*pair) for pair in options.items()]
        self.questions.append(Question(choice, text, offered, answer=answer))
        return answer or offered[0].value

    def ask_about_columns(self, doubt: str, unclear: Collection[Heading]) -> None:
        """Leaves the layout open until someone says what these columns hold."""
        self.doubts.append(doubt)
        if not unclear:
            self.refuse(0, doubt)
        options = [Option(role, _(ROLES[role])) for role in self.roles]
        letters = {heading.letter for heading in unclear}
        for index, column in enumerate(self.columns):
            if column.letter in letters and column.role:
                self.columns[index] = replace(column, role="")
                text = _("What does this column hold? %(column)s") % {"column": column}
                self.questions.append(Question("columns", text, options, column.key))

    def note_lines(self, text: str, lines: list[int]) -> None:
        if lines := sorted(set(lines)):
            named = ", ".join(map(str, lines[:LINES_NAMED]))
            if (more := len(lines) - LINES_NAMED) > 0:
                named = _("%(lines)s and %(more)d more") % {"lines": named, "more": more}
            note = (
                _("Line %(lines)s: %(text)s") if len(lines) == 1 else _("Lines %(lines)s: %(text)s")
            )
            self.notes.append(note % {"lines": named, "text": text})

    def note_each(self, notes: Sequence[tuple[int, str]]) -> None:
        """Notes something different about each of these lines, as far as anyone would read."""
        for line, text in notes[:PROBLEMS_TOLD]:
            self.note_lines(text, [line])
        self.note_lines(_("more like these."), [line for line, _text in notes[PROBLEMS_TOLD:]])

    def require_clear(self) -> None:
        """Refuses if anything is still in doubt, for a command, where nobody can be asked."""
        if self.is_clear:
            return
        told = [str(problem) for problem in sorted(self.problems)[:PROBLEMS_TOLD]]
        if (more := self.problem_count - len(told)) > 0:
            told.append(_("There are %(more)d more like these.") % {"more": more})
        if self.doubts:
            told += [line for line in self._columns_to_settle() if line not in told]
        asked = [question for question in self.unanswered if question.choice != "columns"]
        told += [question.on_the_command_line() for question in asked[:PROBLEMS_TOLD]]
        raise Invalid("bad_row" if self.problems else "ambiguous", "\n".join(told))

    def _columns_to_settle(self) -> Iterator[str]:
        yield from self.doubts[:PROBLEMS_TOLD]
        unclear = [column for column in self.columns if not column.role]
        for column in (
            self.columns if len(self.columns) <= PROBLEMS_TOLD else unclear[:PROBLEMS_TOLD]
        ):
            yield f"  {column} → {column.role or '?'}"
        if self.columns:
            advice = _(
                'Say what each “?” holds with --column "HEADING=ROLE", or leave it out as in '
                '--column "%(key)s=ignore". The roles are: %(roles)s.'
            )
            yield advice % {
                "key": excerpt((unclear or self.columns)[-1].key),
                "roles": ", ".join(self.roles),
            }


def unwatched(stage: str, done: int, total: int) -> None:
    """Ignores progress that nobody is waiting to see."""


def excerpt(text: str) -> str:
    """Shortens a cell so that it can be quoted in a message."""
    shown = "".join(c if c.isprintable() else " " for c in text[:40])
    return f"{shown}…" if len(text) > 40 else shown
