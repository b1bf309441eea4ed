"""Lays out the desk's grid like the paper: by counts, or by each hand's points."""

from dataclasses import dataclass, replace
from typing import Any, Self

from django import forms
from django.utils.translation import gettext as _

from games.engine.errors import RuleError
from games.engine.house import name_of
from games.engine.rules import Hand, Rules
from games.engine.scoring import Stake, stakes_in
from games.engine.sheet.writing import ByCounts, ByPoints, Writing, check_writing
from games.models import Game
from games.scoring.forms.changes import ChangeForm, figure_field
from games.scoring.queries.sheets import RecordedHand, sheet_of
from games.scoring.services import scores
from games.scoring.services.log import Edit

Figures = dict[str, list[int]]  # a hand's rows, by key


@dataclass(frozen=True)
class Row:
    key: str
    name: str
    total: int  # what it adds up to, with no sweep
    varies: bool  # whether a sweep can change that
    cells: list[forms.BoundField]


@dataclass
class Block:
    number: int
    hand: Hand
    stakes: tuple[Stake, ...]
    rows: list[Row]
    recorded: RecordedHand | None
    fault: str = ""
    unfinished: bool = False


class GridForm(ChangeForm):
    """Writes only the hands that were changed on the page, so that others' work is left alone."""

    GIVES_THE_DAY = True

    GIVES_THE_RESULT = True

    def __init__(self, game: Game, rules: Rules, **options: Any) -> None:
        super().__init__(game, **options)
        self.rules, self.blocks = rules, []
        sheet = sheet_of(game)
        for number, hand in enumerate(rules.hands, 1):
            stakes = stakes_in(rules, len(self.scores), number)
            block = Block(number, hand, stakes, [], sheet.get(number))
            shown = self._shown(block.recorded)
            for key, name, total, varies in self.rows_of(block):
                cells = self._add_cells(number, key, name, shown.get(key))
                block.rows.append(Row(key, name, total, varies, cells))
            self.blocks.append(block)

    def rows_of(self, block: Block) -> list[tuple[str, str, int, bool]]:
        raise NotImplementedError

    def figures_of(self, recorded: RecordedHand) -> Figures:
        raise NotImplementedError

    def writing_of(self, figures: Figures) -> Writing:
        raise NotImplementedError

    def hint(self, block: Block, figures: Figures) -> str:
        return ""

    def question(self, block: Block, figures: Figures) -> None:
        """Asks about a hand that passes the checks, and may still be a slip."""

    def find_faults(self) -> list[str]:
        self.loaded = sheet_of(self.game, version=self.cleaned_data["version"])
        self.changes: dict[int, Writing | None] = {}
        for block in self.blocks:
            typed = self._typed(block)
            if typed == self._shown(self.loaded.get(block.number)):
                continue
            self.changes[block.number] = writing = self.writing_of(typed) if typed else None
            try:
                if writing:
                    check_writing(self.rules, len(self.scores), block.number, writing)
                    self.question(block, typed)
            except RuleError as fault:
                block.unfinished = self._is_unfinished(block, typed)
                if block.unfinished:
                    del self.changes[block.number]
                else:
                    block.fault = f"{self.note_fault(fault)} {self.hint(block, typed)}".strip()
        text = _("Hand %(number)d: %(fault)s")
        return [text % vars(block) for block in self.blocks if block.fault]

    def apply(self, edit: Edit) -> object:
        seen = {number: hand.writing for number, hand in self.loaded.items()}
        return scores.record_hands(self.game, self.changes, replace(edit, seen=seen))

    def catch_up(self) -> None:
        super().catch_up()
        untouched = (b for b in self.blocks if b.number not in self.changes and not b.unfinished)
        cells = (cell for block in untouched for row in block.rows for cell in row.cells)
        self.data = {**self.data, **{cell.name: cell.initial for cell in cells}}

    @property
    def unfinished(self) -> list[Block]:
        return [block for block in self.blocks if block.unfinished]

    def carried_on(self) -> Self:
        """Returns the grid after saving, with the unfinished hands still as they were typed."""
        fresh = type(self)(self.game, self.rules)
        for block in self.unfinished:
            fresh.blocks[block.number - 1].unfinished = True
            cells = (cell for row in block.rows for cell in row.cells)
            fresh.initial.update({cell.name: self.cleaned_data[cell.name] for cell in cells})
        return fresh

    def _is_unfinished(self, block: Block, typed: Figures) -> bool:
        """Tells whether a new hand's only fault is rows that fall short, with empty boxes."""
        off = [row for row in block.rows if sum(typed[row.key]) != row.total]
        return (
            bool(off)
            and not block.recorded
            and not self.game.is_settled
            and all(sum(typed[row.key]) < row.total for row in off)
            and all(any(self.cleaned_data[c.name] is None for c in row.cells) for row in off)
        )

    def _shown(self, recorded: RecordedHand | None) -> Figures:
        return self.figures_of(recorded) if recorded else {}

    def _typed(self, block: Block) -> Figures:
        """Reads a hand. Unless it is all blank, a blank is 0, which the deck then checks."""
        rows = {row.key: [self.cleaned_data[c.name] for c in row.cells] for row in block.rows}
        if all(figure is None for row in rows.values() for figure in row):
            return {}
        return {key: [figure or 0 for figure in row] for key, row in rows.items()}

    def _add_cells(
        self, number: int, key: str, what: str, shown: list[int] | None
    ) -> list[forms.BoundField]:
        names = [f"h{number}-{key}-{seat}" for seat in range(len(self.scores))]
        for seat, name in enumerate(names):
            words = {"hand": number, "what": what, "name": self.scores[seat].name}
            label = _("Hand %(hand)d, %(what)s, %(name)s") % words
            self.fields[name] = figure_field(label, shown[seat] if shown else None, required=False)
        return [self[name] for name in names]


class CountsForm(GridForm):
    def rows_of(self, block: Block) -> list[tuple[str, str, int, bool]]:
        return [(s.category.key, name_of(s.category), s.items, False) for s in block.stakes]

    def figures_of(self, recorded: RecordedHand) -> Figures:
        return recorded.writing.counts if isinstance(recorded.writing, ByCounts) else {}

    def writing_of(self, figures: Figures) -> Writing:
        return ByCounts(figures)

    def hint(self, block: Block, figures: Figures) -> str:
        if any(s.value > 1 and sum(figures[s.category.key]) == s.plain_total for s in block.stakes):
            return _("These look like points. Type counts here, or use the Points tab.")
        return ""


class PointsForm(GridForm):
    def rows_of(self, block: Block) -> list[tuple[str, str, int, bool]]:
        total = sum(stake.plain_total for stake in block.stakes)
        varies = any(stake.sweep is not None for stake in block.stakes)
        return [("points", name_of(block.hand), total, varies)]

    def figures_of(self, recorded: RecordedHand) -> Figures:
        return {"points": recorded.points}

    def writing_of(self, figures: Figures) -> Writing:
        return ByPoints(figures["points"])

    def question(self, block: Block, figures: Figures) -> None:
        if len(block.stakes) > 1:  # with one category, a sweep looks like nothing else
            about = _("Hand %(number)d:") % {"number": block.number}
            self.ask_about_sweep(sum(figures["points"]), block.rows[0].total, about)
