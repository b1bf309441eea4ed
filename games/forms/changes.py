"""The desk's ways of changing a game. Each form knows which service carries it out."""

from dataclasses import replace
from typing import Any

from django import forms
from django.db import transaction
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.engine.errors import RuleError
from games.engine.house import name_of
from games.engine.rules import Rules
from games.engine.sheet import check_totals
from games.engine.sheet.writing import Revoke
from games.models import Dispute, Game
from games.models.sheet import REASON_LENGTH
from games.queries.games import scores_of, standing_result
from games.queries.sheets import add_up, is_for_desk, open_disputes, sheet_of, two_versions
from games.services import disputes, scores
from games.services.log import Edit
from salad_league.accounts.models import User
from salad_league.core.errors import Refusal
from salad_league.core.ids import digest


def figure_field(label: str, initial: int | None, *, required: bool) -> forms.IntegerField:
    # Not type=number, which a scrolling mouse wheel changes.
    attributes = {"inputmode": "numeric", "autocomplete": "off", "aria-label": label}
    return forms.IntegerField(
        label=label, initial=initial, required=required, widget=forms.TextInput(attributes)
    )


class ChangeForm(forms.Form):
    NOT_THE_CHANGE = ("csrfmiddlewaretoken", "reason", "previewed", "overrule")
    CLOSES_DISPUTES = True

    version = forms.IntegerField(widget=forms.HiddenInput)
    reason = forms.CharField(
        label=_("Reason"),
        required=False,
        max_length=REASON_LENGTH,
        help_text=_("Kept in the game's history, for anyone who can see the game."),
    )
    # Its value names the faults that were shown, so it waives no others.
    overrule = forms.CharField(required=False)

    def __init__(self, game: Game, **options: Any) -> None:
        super().__init__(initial={"version": game.version}, **options)
        self.game = game
        self.scores = scores_of(game)
        self.revision = result.revision if (result := standing_result(game)) else 0
        self.faults: list[str] = []
        self.adds_up = True  # a fault may lie elsewhere than in a sum
        sheet = sheet_of(game)
        self.disputes = [
            (dispute, two_versions(dispute, sheet), self._add_closing_box(dispute))
            for dispute in open_disputes(game).select_related("player")
            if self.CLOSES_DISPUTES and is_for_desk(dispute, sheet)
        ]

    def _add_closing_box(self, dispute: Dispute) -> forms.BoundField:
        """A box for each, so that a dispute raised since the page was opened stays open."""
        name, label = f"close-{dispute.public_id}", _("Close this dispute on saving")
        self.fields[name] = forms.BooleanField(label=label, required=False, initial=True)
        return self[name]

    @transaction.atomic
    def save(self, by: User | None) -> None:
        edit = self.edit(by)
        self.apply(edit)
        ticked = [dispute.pk for dispute, _both, box in self.disputes if box.data]
        # The change itself closes a dispute with which it agrees, and one late hand closes others.
        while dispute := open_disputes(self.game).filter(pk__in=ticked).first():
            disputes.settle(dispute, replace(edit, reason=""), accept=False)

    def note_fault(self, fault: RuleError) -> str:
        """Gives its message, with the player's name where the engine knows only the seat."""
        self.adds_up &= fault.code != "wrong_sum"
        return fault.naming([score.name for score in self.scores]).message

    def apply(self, edit: Edit) -> object:
        raise NotImplementedError

    def find_faults(self) -> list[str]:
        """What the deck's checks refuse, all at once."""
        return []

    def needs_preview(self) -> bool:
        return self.game.is_settled

    def clean(self) -> None:
        self.faults = [] if self.errors else self.find_faults()
        if self.cleaned_data.get("overrule") != self.faults_key:
            for fault in self.faults:
                self.add_error(None, fault)

    @property
    def faults_key(self) -> str:
        return digest(repr(self.faults))

    @property
    def change_key(self) -> str:
        """Names what would be changed, to tell whether that is what was previewed."""
        change = sorted(
            (name, value)
            for name, value in self.data.items()
            if name not in self.NOT_THE_CHANGE and not name.startswith("close-")
        )
        return digest(repr((self.revision, change)))

    def edit(self, by: User | None) -> Edit:
        # The page's CSRF token is in the data and new on each load, so this names one submission.
        key, data = digest(repr(sorted(self.data.items()))), self.cleaned_data
        return Edit(
            by,
            data["reason"],
            data["version"],
            overrule=bool(self.faults),
            replace_totals=self.needs_preview(),  # which says so
            key=key,
        )

    def refuse(self, refusal: Refusal) -> None:
        message = refusal.message
        if refusal.code == "stale":
            self.catch_up()
            message += " " + gettext("If yours is right, save again to replace it.")
        self.add_error("reason" if refusal.details.get("field") == "reason" else None, message)

    def catch_up(self) -> None:
        """The page that follows shows the game as it is now."""
        self.data = {**dict(self.data.items()), "version": self.game.version}


class TotalsForm(ChangeForm):
    def __init__(self, game: Game, **options: Any) -> None:
        super().__init__(game, **options)
        sheet, rules = sheet_of(game), game.rules
        self.sums = add_up(sheet.values()) if rules and len(sheet) == len(rules.hands) else None
        for seat, score in enumerate(self.scores):
            self.fields[f"total{seat}"] = figure_field(score.name, score.total, required=True)

    @property
    def cells(self) -> list[forms.BoundField]:
        return [self[f"total{seat}"] for seat in range(len(self.scores))]

    def totals(self) -> list[int]:
        return [self.cleaned_data[cell.name] for cell in self.cells]

    def find_faults(self) -> list[str]:
        try:
            if self.game.rules and self.totals() != self.sums:
                check_totals(self.game.rules, len(self.scores), self.totals())
        except RuleError as fault:
            return [self.note_fault(fault)]
        return []

    def needs_preview(self) -> bool:
        """Also where the table has sent in something else, so that both are seen."""
        sent = [score.total for score in self.scores]
        return self.game.is_settled or (None not in sent and sent != self.totals())

    def apply(self, edit: Edit) -> object:
        return scores.record_totals(self.game, self.totals(), edit)


class VoidForm(ChangeForm):
    def apply(self, edit: Edit) -> object:
        return scores.void_game(self.game, edit)


class RevokeForm(ChangeForm):
    def __init__(self, game: Game, rules: Rules, **options: Any) -> None:
        super().__init__(game, **options)
        hands = [(n, f"{n}. {name_of(hand)}") for n, hand in enumerate(rules.hands, 1)]
        seats = [("", "–"), *enumerate(score.name for score in self.scores)]
        sheet = sheet_of(game)
        in_play = next((number for number, _name in hands if number not in sheet), None)
        self.fields["hand"] = forms.TypedChoiceField(
            label=_("In which hand?"), choices=hands, coerce=int, initial=in_play
        )
        self.fields["seat"] = forms.TypedChoiceField(
            label=_("Who failed to follow suit?"), choices=seats, coerce=int
        )

    def apply(self, edit: Edit) -> object:
        data = self.cleaned_data
        return scores.record_hands(self.game, {data["hand"]: Revoke(data["seat"])}, edit)


class SettleForm(ChangeForm):
    CLOSES_DISPUTES = False

    accept = forms.BooleanField(required=False, widget=forms.HiddenInput)

    def __init__(self, game: Game, dispute: Dispute, **options: Any) -> None:
        super().__init__(game, **options)
        self.dispute = dispute

    def needs_preview(self) -> bool:
        return self.game.is_settled and bool(self.cleaned_data["accept"])

    def apply(self, edit: Edit) -> object:
        return disputes.settle(self.dispute, edit, accept=self.cleaned_data["accept"])
