from typing import Any

from rest_framework import serializers

from salad_league.core.api.fields import Boolean, Choice, Text
from salad_league.core.api.serializers import Input, Output
from tournaments.models.questions import MAX_CHOICE, MAX_KEY, MAX_LABEL, Kind


class QuestionInput(Input):
    key = Text(max_length=MAX_KEY, help_text="Letters, digits, hyphens and underscores.")
    label = Text(max_length=MAX_LABEL)  # type: ignore[assignment]
    kind = Choice(Kind.choices)
    choices = serializers.ListField(child=Text(max_length=MAX_CHOICE), required=False)
    required = Boolean(required=False)  # type: ignore[assignment]


def answers_field(**options: Any) -> serializers.DictField:
    help_text = "By each question's key: a string, or `true` or `false` for a tick."
    return serializers.DictField(help_text=help_text, **options)


class AnswersInput(Input):
    answers = answers_field()


class GuestAnswersInput(AnswersInput):
    cancel_secret = Text()


class AnswerSerializer(Output):
    key = serializers.CharField()
    label = serializers.CharField(help_text="As it was asked.")  # type: ignore[assignment]
    kind = serializers.ChoiceField(Kind.choices)
    value = serializers.JSONField(source="given")
    is_waiver = serializers.BooleanField(help_text="A required tick, which is kept.")
    is_replaced = serializers.BooleanField(help_text="A waiver that no longer stands.")
    at_desk = serializers.BooleanField(help_text="An organiser entered it.")
    answered_at = serializers.DateTimeField()


class EntrantSerializer(Output):
    entry = serializers.CharField(source="entry.public_id")
    player = serializers.CharField(source="entry.player.public_id")
    name = serializers.CharField(source="entry.player")
    has_answered = serializers.BooleanField()
    answers = AnswerSerializer(many=True, source="rows")
