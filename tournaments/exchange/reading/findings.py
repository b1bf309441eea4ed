"""What someone may say about their file, and what reading it has to say back."""

from collections.abc import Callable
from dataclasses import dataclass, field

from salad_league.core.errors import Invalid
from salad_league.core.i18n import gettext as _
from salad_league.core.tables.rows import bad_line

PROBLEMS_KEPT = 500
PROBLEMS_TOLD = 20
LINES_NAMED = 5

Progress = Callable[[str, int, int], object]  # a stage, how much of it is done, and of how much

# The choices that are one of a few words.
WORDS = {
    "dates": ("dmy", "mdy", "ymd"),
    "decimal": ("point", "comma"),
    "dashes": ("absent", "zero"),
    "blanks": ("above", "missing"),
    "relabelled": ("same", "new"),
    "names": ("whole", "first-last", "last-first"),
    "first_line": ("title", "name"),
}


@dataclass(frozen=True)
class Choices:
    """Each is left empty until someone says."""

    negative: bool = False
    sheet: str = ""
    date: str = ""
    dates: str = ""
    decimal: str = ""
    dashes: str = ""
    blanks: str = ""
    relabelled: str = ""
    names: str = ""
    first_line: str = ""
    columns: dict[str, str] = field(default_factory=dict)  # a heading, and what is under it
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
        flag = "--" + (
            self.choice.removesuffix("s") if self.name else self.choice.replace("_", "-")
        )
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
    role: str


@dataclass(frozen=True, order=True)
class Problem:
    line: int  # 0 for the file as a whole
    message: str

    def __str__(self) -> str:
        return bad_line(self.line, self.message).message if self.line else self.message


@dataclass
class Findings:
    form: str = ""
    layout: str = ""
    columns: list[Column] = field(default_factory=list)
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
        if len(self.problems) < PROBLEMS_KEPT:
            self.problems.append(Problem(line, message))

    def ask(self, choice: str, text: str, options: dict[str, str], given: str) -> str:
        """The answer. Until there is one, reading goes on with the first option."""
        answer = given if given in options else ""
        offered = [Option(*pair) for pair in options.items()]
        self.questions.append(Question(choice, text, offered, answer=answer))
        return answer or offered[0].value

    def note_lines(self, text: str, lines: list[int]) -> None:
        if lines := sorted(set(lines)):
            named = ", ".join(map(str, lines[:LINES_NAMED]))
            if (more := len(lines) - LINES_NAMED) > 0:
                named = _("%(lines)s and %(more)d more") % {"lines": named, "more": more}
            note = (
                _("Line %(lines)s: %(text)s") if len(lines) == 1 else _("Lines %(lines)s: %(text)s")
            )
            self.notes.append(note % {"lines": named, "text": text})

    def require_clear(self) -> None:
        """For a command, where nobody can be asked."""
        if self.is_clear:
            return
        told = [str(problem) for problem in sorted(self.problems)[:PROBLEMS_TOLD]]
        if (more := self.problem_count - len(told)) > 0:
            told.append(_("There are %(more)d more like these.") % {"more": more})
        told += [question.on_the_command_line() for question in self.unanswered[:PROBLEMS_TOLD]]
        raise Invalid("bad_row" if self.problems else "ambiguous", "\n".join(told))


def unwatched(stage: str, done: int, total: int) -> None:
    """Progress that nobody is waiting to see."""


def excerpt(text: str) -> str:
    """A cell as it can be quoted in a message."""
    shown = "".join(c if c.isprintable() else " " for c in text[:40])
    return f"{shown}…" if len(text) > 40 else shown
