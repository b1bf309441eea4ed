"""Defines the desk's forms for changing a game. Each knows which service carries it out."""

from dataclasses import replace
from typing import Any

from django import forms
from django.db import transaction
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.common.queries import scores_of, standing_result
from games.engine.errors import RuleError
from games.engine.house import name_of
from games.engine.rules import Rules
from games.engine.scoring import plain_total
from games.engine.sheet.writing import Revoke
from games.models import Dispute, Game
from games.models.sheet import REASON_LENGTH
from games.scoring.queries.disputes import Case, cases_of
from games.scoring.queries.sheets import (
    add_up,
    before_ruling,
    is_for_desk,
    likely_day,
    open_disputes,
    sheet_of,
)
from games.scoring.queries.totals import check_possible
from games.scoring.services import disputes, scores
from games.scoring.services.dispute_log import check_disputes_seen
from games.scoring.services.log import Edit, earlier_event
from salad_league.accounts.models import User
from salad_league.core.db.locking import lock
from salad_league.core.errors import Refusal
from salad_league.core.ids import digest
from salad_league.core.web.forms import SignedField


def figure_field(label: str, initial: int | None, *, required: bool) -> forms.IntegerField:
    # Not type=number, which a scrolling mouse wheel changes.
    attributes = {"inputmode": "numeric", "autocomplete": "off", "aria-label": label}
    return forms.IntegerField(
        label=label, initial=initial, required=required, widget=forms.TextInput(attributes)
    )


def total_field(game: Game, name: str, initial: int | None = None) -> forms.IntegerField:
    if game.rules:
        return figure_field(name, initial, required=True)
    return SignedField(label=name, initial=initial)


def day_field(label: Any, **options: Any) -> forms.DateField:
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    return forms.DateField(label=label, widget=widget, **options)


class ChangeForm(forms.Form):
    NOT_THE_CHANGE = ("csrfmiddlewaretoken", "reason", "previewed", "overrule", "swept")
    CLOSES_DISPUTES = True
    GIVES_THE_RESULT = False  # and so decides what the table's phones disagree on
    GIVES_THE_DAY = False  # of a game in a home league

    version = forms.IntegerField(widget=forms.HiddenInput)
    reason = forms.CharField(
        label=_("Reason"),
        required=False,
        max_length=REASON_LENGTH,
        help_text=_("Kept in the game's history, for anyone who can see the game."),
    )
    # Its value names the faults that were shown, so it waives no others.
    overrule = forms.CharField(required=False)
    # Its value names the sums that were asked about.
    swept = forms.CharField(required=False)

    def __init__(self, game: Game, **options: Any) -> None:
        super().__init__(initial={"version": game.version}, **options)
        self.game = game
        self.scores = scores_of(game)
        self.revision = result.revision if (result := standing_result(game)) else 0
        self.faults: list[str] = []
        self.sweep_questions: list[str] = []
        self.adds_up = True  # a fault may lie elsewhere than in a sum
        if self.GIVES_THE_DAY and game.play_by:
            self.fields["played_on"] = day_field(_("Day played"), initial=likely_day(game))
        sheet = sheet_of(game)
        self.disputes = [
            (case, self._add_closing_box(case, is_for_desk(case.first, sheet)))
            for case in (cases_of(game, sheet) if self.CLOSES_DISPUTES else ())
        ]

    def _add_closing_box(self, case: Case, for_desk: bool) -> forms.BoundField:
        """Adds a box to close one dispute, so that one raised since the page opened stays open."""
        name, label = f"close-{case.first.public_id}", _("Close this dispute on saving")
        ticked = for_desk or self.GIVES_THE_RESULT
        self.fields[name] = forms.BooleanField(label=label, required=False, initial=ticked)
        return self[name]

    @transaction.atomic
    def save(self, by: User | None) -> None:
        edit = self.edit(by)
        if not earlier_event(lock(self.game), edit) and self.CLOSES_DISPUTES:
            check_disputes_seen(self.game, edit)
        self.apply(edit)
        ticked = [each.pk for case, box in self.disputes if box.data for each in case.disputes]
        # The change itself closes a dispute with which it agrees, and one late hand closes others.
        while dispute := open_disputes(self.game).filter(pk__in=ticked).first():
            disputes.settle(dispute, replace(edit, reason="", version=None), accept=False)

    def note_fault(self, fault: RuleError) -> str:
        """Returns a fault's message, naming the player where the engine knows only the seat."""
        self.adds_up &= fault.code != "wrong_sum"
        return fault.naming([score.name for score in self.scores]).message

    def apply(self, edit: Edit) -> object:
        raise NotImplementedError

    def find_faults(self) -> list[str]:
        """Lists what the deck's checks refuse, all at once."""
        return []

    def needs_preview(self) -> bool:
        return self.game.is_settled

    def clean(self) -> None:
        self.faults = [] if self.errors else self.find_faults()
        if self.cleaned_data.get("overrule") != self.faults_key:
            for fault in self.faults:
                self.add_error(None, fault)
        if self.cleaned_data.get("swept") != self.sweep_key:
            for question in self.sweep_questions:
                self.add_error(None, question)

    def ask_about_sweep(self, found: int, plain: int, about: str = "") -> None:
        """Asks about figures that pass the checks, since a slip can look like a sweep."""
        if found != plain:
            text = gettext(
                "These add up to %(found)d, not %(plain)d, which only a sweep explains. "
                "Was there one? If not, check each figure."
            )
            self.sweep_questions.append(
                f"{about} {text % {'found': found, 'plain': plain}}".strip()
            )

    @property
    def sweep_key(self) -> str:
        return digest(repr(self.sweep_questions))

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
            played_on=data.get("played_on"),
            key=key,
        )

    def refuse(self, refusal: Refusal) -> None:
        message = refusal.message
        if refusal.code == "stale":
            self.catch_up()
            message += " " + gettext("If yours is right, save again to replace it.")
        self.add_error("reason" if refusal.details.get("field") == "reason" else None, message)

    def catch_up(self) -> None:
        """Brings the form up to date, since the page that follows shows the game as it is now."""
        self.data = {**dict(self.data.items()), "version": self.game.version}


class TotalsForm(ChangeForm):
    GIVES_THE_RESULT = GIVES_THE_DAY = True

    def __init__(self, game: Game, **options: Any) -> None:
        super().__init__(game, **options)
        sheet, rules = sheet_of(game), game.rules
        self.sums = add_up(sheet.values()) if rules and len(sheet) == len(rules.hands) else None
        for seat, score in enumerate(self.scores):
            self.fields[f"total{seat}"] = total_field(game, score.name, score.total)

    @property
    def cells(self) -> list[forms.BoundField]:
        return [self[f"total{seat}"] for seat in range(len(self.scores))]

    def totals(self) -> list[int]:
        return [self.cleaned_data[cell.name] for cell in self.cells]

    def find_faults(self) -> list[str]:
        try:
            if self.totals() != self.sums:
                check_possible(self.game, len(self.scores), self.totals())
            if self.game.rules and self.totals() != self.sums:
                plain = plain_total(self.game.rules, len(self.scores))
                self.ask_about_sweep(sum(self.totals()), plain)
        except RuleError as fault:
            return [self.note_fault(fault)]
        return []

    def needs_preview(self) -> bool:
        """Asks for a preview also where the table sent something else, so that both are seen."""
        sent = [score.total for score in self.scores]
        return self.game.is_settled or (None not in sent and sent != self.totals())

    def apply(self, edit: Edit) -> object:
        return scores.record_totals(self.game, self.totals(), edit)


class VoidForm(ChangeForm):
    GIVES_THE_RESULT = True

    def apply(self, edit: Edit) -> object:
        return scores.void_game(self.game, edit)


class RevokeForm(ChangeForm):
    def __init__(self, game: Game, rules: Rules, **options: Any) -> None:
        super().__init__(game, **options)
        hands = [(n, f"{n}. {name_of(hand)}") for n, hand in enumerate(rules.hands, 1)]
        seats = [("", "–"), *enumerate(score.name for score in self.scores)]
        sheet = sheet_of(game)
        self.rulings = [
            (number, self.scores[hand.writing.revoke].name)
            for number, hand in sheet.items()
            if isinstance(hand.writing, Revoke)
        ]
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


class RubOutForm(ChangeForm):
    """Takes back a revoke that was ruled by mistake."""

    def __init__(self, game: Game, hand: int, ruling: Revoke, **options: Any) -> None:
        super().__init__(game, **options)
        self.hand, self.offender = hand, self.scores[ruling.revoke].name
        self.earlier = before_ruling(game, hand)

    def apply(self, edit: Edit) -> object:
        return scores.record_hands(self.game, {self.hand: None}, edit)


class SettleForm(ChangeForm):
    CLOSES_DISPUTES = False

    accept = forms.BooleanField(required=False, widget=forms.HiddenInput)

    def __init__(self, game: Game, dispute: Dispute, **options: Any) -> None:
        super().__init__(game, **options)
        self.dispute = dispute
        cases = cases_of(game, sheet_of(game))
        self.case = next((case for case in cases if dispute in case.disputes), None)

    def needs_preview(self) -> bool:
        return self.game.is_settled and bool(self.cleaned_data["accept"])

    def apply(self, edit: Edit) -> object:
        return disputes.settle(self.dispute, edit, accept=self.cleaned_data["accept"])
