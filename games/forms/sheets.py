"""A game's score sheet as a form: by counts, or by totals."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.engine.rules import Hand, Rules
from games.engine.scoring import Stake, stakes_in
from games.models import Game
from games.models.sheet import REASON_LENGTH
from games.queries.games import RecordedHand, scores_of, sheet_of
from games.services.scores import Edit
from salad_league.accounts.models import User
from salad_league.core.errors import Refusal
from salad_league.core.ids import digest


def _figure(label: str, initial: int | None, *, required: bool) -> forms.IntegerField:
    # Not type=number, which a scrolling mouse wheel changes.
    attributes = {"inputmode": "numeric", "autocomplete": "off", "aria-label": label}
    return forms.IntegerField(
        label=label, initial=initial, required=required, widget=forms.TextInput(attributes)
    )


class EditForm(forms.Form):
    """What any change to a game carries."""

    version = forms.IntegerField(widget=forms.HiddenInput)
    reason = forms.CharField(
        label=_("Reason"),
        required=False,
        max_length=REASON_LENGTH,
        help_text=_("Kept in the game's history, where the players can see it."),
    )
    overrule = forms.BooleanField(
        label=_("Save it even though it does not add up"),
        required=False,
        help_text=_("For a sheet that cannot be put right. It needs a reason."),
    )

    def __init__(self, game: Game, **options: Any) -> None:
        super().__init__(initial={"version": game.version}, **options)
        self.game = game
        self.scores = scores_of(game)
        self.faulty_hand: object = None

    def edit(self, by: User | None) -> Edit:
        # The page's CSRF token is in the data and new on each load, so this names one submission.
        key = digest(repr(sorted(self.data.items())))
        data = self.cleaned_data
        return Edit(by, data["reason"], data["version"], data["overrule"], key)

    def refuse(self, refusal: Refusal) -> None:
        message = refusal.message
        if refusal.code == "stale":
            self.data = {**dict(self.data.items()), "version": refusal.details["version"]}
            message += " " + gettext("If yours is right, save again to replace it.")
        if hand := refusal.details.get("hand"):
            self.faulty_hand = hand
            message = gettext("Hand %(hand)s: %(problem)s") % {"hand": hand, "problem": message}
        self.add_error("reason" if refusal.details.get("field") == "reason" else None, message)


class TotalsForm(EditForm):
    def __init__(self, game: Game, **options: Any) -> None:
        super().__init__(game, **options)
        for seat, score in enumerate(self.scores):
            self.fields[f"total{seat}"] = _figure(str(score.player), score.total, required=True)

    @property
    def cells(self) -> list[forms.BoundField]:
        return [self[f"total{seat}"] for seat in range(len(self.scores))]

    def totals(self) -> list[int]:
        return [self.cleaned_data[cell.name] for cell in self.cells]


@dataclass(frozen=True)
class HandRows:
    number: int
    hand: Hand
    rows: list[tuple[Stake, list[forms.BoundField]]]
    recorded: RecordedHand | None


class CountsForm(EditForm):
    def __init__(self, game: Game, rules: Rules, **options: Any) -> None:
        super().__init__(game, **options)
        sheet = sheet_of(game)
        self.hands = []
        for number, hand in enumerate(rules.hands, 1):
            stakes, recorded = stakes_in(rules, len(self.scores), number), sheet.get(number)
            rows = [(stake, self._add_row(number, stake, recorded)) for stake in stakes]
            self.hands.append(HandRows(number, hand, rows, recorded))

    def counts(self) -> dict[int, dict[str, list[int]]]:
        """The hands with anything written in them. A blank is 0, which the deck then checks."""
        typed = self.cleaned_data
        return {
            hand.number: {
                stake.category.key: [typed[cell.name] or 0 for cell in cells]
                for stake, cells in hand.rows
            }
            for hand in self.hands
            if any(typed[cell.name] is not None for _stake, cells in hand.rows for cell in cells)
        }

    def _add_row(
        self, number: int, stake: Stake, recorded: RecordedHand | None
    ) -> list[forms.BoundField]:
        key, cells = stake.category.key, []
        for seat, score in enumerate(self.scores):
            name = f"h{number}-{key}-{seat}"
            words = {"hand": number, "what": gettext(stake.category.name), "name": score.player}
            label = gettext("Hand %(hand)d, %(what)s, %(name)s") % words
            count = recorded.counts[key][seat] if recorded else None
            self.fields[name] = _figure(label, count, required=False)
            cells.append(self[name])
        return cells
