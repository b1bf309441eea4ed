"""The organiser's desk, for operators: each action is the service that the desk calls."""

from tournaments.admin import entries, mail, people, rounds, tournaments

__all__ = ["entries", "mail", "people", "rounds", "tournaments"]
