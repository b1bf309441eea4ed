"""Asks a night's questions, and lets an organiser write them."""

from itertools import count
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from salad_league.core.ids import digest
from salad_league.core.text import tidy
from salad_league.core.validation import printable
from tournaments.models import Tournament
from tournaments.models.questions import MAX_ANSWER, MAX_LABEL, MAX_QUESTIONS, Kind, check_question
from tournaments.questions.queries import Entrant, Question, questions_of

ASKED = "asked"  # the hidden field that says which wording the page showed
PREFIX = "answer-"  # so that no key hides an attribute of the form from a template


class AnswersForm(forms.Form):
    """Asks the questions. It refuses answers to a page that showed other ones."""

    def __init__(
        self,
        night: Tournament,
        entrant: Entrant | None = None,
        *,
        at_desk: bool = False,
        **options: Any,
    ) -> None:
        super().__init__(**options)
        self.questions = questions_of(night)
        self.asked = digest(repr([each.wording for each in self.questions]))[:16]
        for question in self.questions:
            key = PREFIX + question.wording.key
            self.fields[key] = _field_for(question, question.required and not at_desk)
            self.initial[key] = entrant.value(question.wording) if entrant else ""

    def clean(self) -> None:
        if self.questions and self.data.get(ASKED) != self.asked:
            raise forms.ValidationError(_("The questions have changed. Please read them again."))

    def given(self) -> dict[str, object]:
        valid = self.cleaned_data if self.is_valid() else {}
        return {name.removeprefix(PREFIX): value for name, value in valid.items()}


def _field_for(question: Question, required: bool) -> forms.Field:
    label, kind = question.wording.label, question.wording.kind
    if kind == Kind.TICK:
        return forms.BooleanField(label=label, required=required)
    if kind == Kind.CHOICE:
        choices = [("", "—"), *((choice, choice) for choice in question.choices)]
        return forms.ChoiceField(label=label, required=required, choices=choices)
    return forms.CharField(
        label=label, required=required, max_length=MAX_ANSWER, validators=[printable]
    )


class QuestionForm(forms.Form):
    key = forms.CharField(required=False, widget=forms.HiddenInput)
    label = forms.CharField(
        label=_("Question"), max_length=MAX_LABEL, widget=forms.Textarea({"rows": 2})
    )
    kind = forms.ChoiceField(label=_("Answered by"), choices=Kind.choices, initial=Kind.TEXT)
    choices = forms.CharField(
        label=_("Choices, one on each line"), required=False, widget=forms.Textarea({"rows": 3})
    )
    required = forms.BooleanField(label=_("Must be answered"), required=False)
    remove = forms.BooleanField(label=_("Remove this question"), required=False)

    def clean(self) -> None:
        if self.cleaned_data["remove"]:
            self.errors.clear()
        elif not self.errors:
            check_question(self.question("new"))

    def question(self, new_key: str) -> dict[str, object]:
        data = self.cleaned_data
        choices = [tidy(line) for line in data["choices"].splitlines() if line.strip()]
        return {
            "key": data["key"] or new_key,
            "label": tidy(data["label"]),
            "kind": data["kind"],
            **({"choices": choices} if choices else {}),
            "required": data["required"],
        }


QuestionForms = forms.formset_factory(
    QuestionForm, max_num=MAX_QUESTIONS, absolute_max=MAX_QUESTIONS, validate_max=True
)


def initial_questions(night: Tournament) -> list[dict[str, Any]]:
    return [each | {"choices": "\n".join(each.get("choices", ()))} for each in night.questions]


def written_questions(written: "forms.BaseFormSet[QuestionForm]") -> list[dict[str, object]]:
    """Lists the questions that stay, and gives a new one a key that is free."""
    filled = [form for form in written if form.cleaned_data]
    taken = {form.cleaned_data["key"] for form in filled}
    free = (key for number in count(1) if (key := f"q{number}") not in taken)
    return [
        form.question(form.cleaned_data["key"] or next(free))
        for form in filled
        if not form.cleaned_data["remove"]
    ]
