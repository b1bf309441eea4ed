import re
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from salad_league.core.text import tidy
from salad_league.core.validation import printable

MAX_QUESTIONS, MAX_CHOICES = 10, 20
MAX_KEY, MAX_LABEL, MAX_CHOICE, MAX_ANSWER = 40, 500, 100, 500
TICKED = "yes"


class Kind(models.TextChoices):
    TEXT = "text", _("Text")
    CHOICE = "choice", _("A choice")
    TICK = "tick", _("A tick")


class Wording(NamedTuple):
    """Names a question as it was asked. An answer counts only for the wording that it answered."""

    key: str
    label: str
    kind: str


def valid_questions(questions: Any) -> None:
    if not isinstance(questions, list) or len(questions) > MAX_QUESTIONS:
        message = gettext("Give a list of at most %(most)d questions.")
        raise ValidationError(message % {"most": MAX_QUESTIONS})
    for index, question in enumerate(questions):
        try:
            check_question(question)
            if any(earlier["key"] == question["key"] for earlier in questions[:index]):
                raise ValidationError(gettext("The key “%(key)s” is used twice.") % question)
        except ValidationError as error:
            facts = {"number": index + 1, "fault": error.messages[0]}
            raise ValidationError(gettext("Question %(number)d: %(fault)s") % facts) from None


def check_question(question: Any) -> None:
    """Raises `ValidationError` unless this is `{key, label, kind, choices?, required?}`."""
    needed = set(Wording._fields)
    if not (
        isinstance(question, dict)
        and needed <= question.keys() <= {*needed, "choices", "required"}
        and question["kind"] in Kind.values
        and isinstance(question.get("choices", []), list)
        and isinstance(question.get("required", False), bool)
    ):
        message = gettext("This must have the form %(form)s.")
        form = '{key, label, kind: "text" | "choice" | "tick", choices?, required?}'
        raise ValidationError(message % {"form": form})
    key, choices = question["key"], question.get("choices", [])
    if not (isinstance(key, str) and re.fullmatch(rf"[A-Za-z0-9_-]{{1,{MAX_KEY}}}", key)):
        message = gettext("A key is 1 to %(most)d letters, digits, hyphens or underscores.")
        raise ValidationError(message % {"most": MAX_KEY})
    _check_line(question["label"], MAX_LABEL, gettext("A label is 1 to %(most)d characters."))
    for choice in choices:
        _check_line(choice, MAX_CHOICE, gettext("A choice is 1 to %(most)d characters."))
    if question["kind"] != Kind.CHOICE:
        if choices:
            raise ValidationError(gettext("Only a choice can have choices."))
    elif not 1 <= len({tidy(choice) for choice in choices}) == len(choices) <= MAX_CHOICES:
        message = gettext("List 1 to %(most)d choices, each once.")
        raise ValidationError(message % {"most": MAX_CHOICES})


def _check_line(text: object, most: int, message: str) -> None:
    if not (isinstance(text, str) and text.strip() and len(text) <= most):
        raise ValidationError(message % {"most": most})
    printable(text)


class Answer(models.Model):
    """Holds an entrant's answer to one question, with the wording that they saw.

    Two may answer one question after a merge, which then drops neither.
    """

    entry = models.ForeignKey("tournaments.Entry", models.CASCADE, related_name="answers")
    key = models.CharField(max_length=MAX_KEY)
    label = models.CharField(_("question"), max_length=MAX_LABEL, validators=[printable])
    kind = models.CharField(max_length=16, choices=Kind)
    # Empty for an optional question that was left so. A tick is TICKED.
    value = models.CharField(_("answer"), max_length=MAX_ANSWER, blank=True, validators=[printable])
    is_waiver = models.BooleanField(_("required tick"), default=False)
    # A waiver that was unticked, or whose entry was made anew. It answers nothing, and is kept.
    is_replaced = models.BooleanField(_("since replaced"), default=False)
    at_desk = models.BooleanField(_("entered by an organiser"), default=False)
    answered_at = models.DateTimeField(_("when"), default=timezone.now, editable=False)
    # Of the guest's link that gave it. No other guest's link shows it.
    digest = models.CharField(max_length=64, blank=True, editable=False)

    class Meta:
        verbose_name = _("answer")

    def __str__(self) -> str:
        return self.key

    @property
    def wording(self) -> Wording:
        return Wording(self.key, self.label, self.kind)

    @property
    def given(self) -> str | bool:
        return bool(self.value) if self.kind == Kind.TICK else self.value
