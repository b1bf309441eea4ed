"""The organiser's desk, for operators: each action is the service that the desk calls."""

from tournaments.entries import admin as entries
from tournaments.lifecycle import admin as tournaments
from tournaments.notifications import admin as mail
from tournaments.players import admin as people
from tournaments.room import admin as room
from tournaments.rounds import admin as draws
from tournaments.rounds import admin as rounds
from tournaments.seasons import admin as seasons
from tournaments.spreadsheets import admin as imports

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
