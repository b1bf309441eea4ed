"""The organiser's desk, for operators: each action is the service that the desk calls."""

from tournaments.admin import entries, imports, mail, people, room, rounds, seasons, tournaments
from tournaments.admin import rounds as draws

__all__ = [
    "draws",
    "entries",
    "imports",
    "mail",
    "people",
    "room",
    "rounds",
    "seasons",
    "tournaments",
]
