"""The organiser's desk, for operators: each action is the service that the desk calls."""

from tournaments.admin import (
    draws,
    entries,
    imports,
    mail,
    people,
    room,
    rounds,
    seasons,
    tournaments,
)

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
