from salad_league.core.web.admin import ReadOnlyInline
from tournaments.models import Answer


class AnswerInline(ReadOnlyInline[Answer]):
    model = Answer
    fields = ["label", "value", "is_waiver", "is_replaced", "at_desk", "answered_at"]
