"""Builds nights that ask questions."""

from tournaments.lifecycle.services import update_tournament
from tournaments.questions.services import answer

QUESTIONS = [
    {"key": "diet", "label": "Any allergies?", "kind": "text"},
    {
        "key": "meal",
        "label": "Supper",
        "kind": "choice",
        "choices": ["Fish", "Beans"],
        "required": True,
    },
    {"key": "risk", "label": "I play at my own risk", "kind": "tick", "required": True},
]
ANSWERS = {"diet": "Walnuts", "meal": "Fish", "risk": True}


def ask(night):
    """Gives a night questions, which every other entrant answers."""
    update_tournament(night, questions=QUESTIONS, by=None)
    for entry in night.entries.exclude(status="withdrawn")[::2]:
        answer(entry, ANSWERS, "player", by=None)
    return night
