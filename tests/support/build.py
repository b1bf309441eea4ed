"""Builds what tests need, through the services. Every name here is made up."""

from functools import cache
from itertools import count
from random import Random

from django.db import transaction

from games.engine.presets import make_rules
from games.engine.selfplay import random_game
from games.engine.sheet.writing import ByCounts
from games.other_games.services import create_other_game
from games.scoring.services import games, log, scores
from salad_league.accounts.models import User
from salad_league.clubs.services import clubs
from salad_league.clubs.services.players import add_player
from salad_league.core.db.locking import lock
from tournaments.common.queries.rounds import tables_of
from tournaments.entries.services import entries
from tournaments.lifecycle import services as tournaments
from tournaments.rounds.services import drafts, rounds
from tournaments.setup.demo import Size, add_demo_club
from tournaments.tasks import seat_waiting_rounds

CLASSIC = make_rules("classic")
PASSWORD = "romaine and radish"
_numbers = count(1)


def user(name="", **fields):
    number = next(_numbers)
    name = name or f"User {number}"
    return User.objects.create_user(f"user{number}@example.org", PASSWORD, name=name, **fields)


def club(slug, **settings):
    return clubs.create_club(slug.title(), slug=slug, owner=user(), **settings)


def member(club, role):
    return club.memberships.create(user=user(), role=role).user


def players(club, how_many):
    return [add_player(club, name, by=None) for name in _names(how_many)]


def _names(how_many):
    return [f"Player {next(_numbers):04}" for _ in range(how_many)]


@cache
def played(size=4, seed=0, rules=CLASSIC):
    """A whole game as the engine played it."""
    return random_game(rules, size, Random(seed))


def counts(size=4, seed=0, rules=CLASSIC):
    """Each hand's counts by its number."""
    return {
        number: {key: list(row) for key, row in hand.counts.items()}
        for number, hand in enumerate(played(size, seed, rules).hands, 1)
    }


def hands(size=4, seed=0, rules=CLASSIC):
    """The same, as the services take them."""
    return {number: ByCounts(row) for number, row in counts(size, seed, rules).items()}


def totals(size=4, seed=0, rules=CLASSIC):
    return list(played(size, seed, rules).totals)


def other_game(club, name="Euchre", high_wins=True, **settings):
    return create_other_game(club, name=name, high_wins=high_wins, by=None, **settings)


def game(club, seated=None, result=None, rules=CLASSIC, **options):
    started = games.start_game(club, rules, seated or players(club, 4), by=None, **options)
    return scores.record_totals(started, result, log.Edit(by=None)) if result else started


def tournament(club, present=0, rules=CLASSIC, **settings):
    """With this many new players checked in, whatever its capacity."""
    night = tournaments.create_tournament(club, "Night", rules, by=None, **settings)
    if present:
        with transaction.atomic():
            entries.admit_all(lock(night), _names(present), by=None)
    return night


def draft(tournament, **options):
    round_ = drafts.request_round(tournament, by=None, **options)
    seat_waiting_rounds()
    round_.refresh_from_db(fields=["status", "repeats"])
    return round_


def published(tournament, **options):
    return rounds.publish_round(draft(tournament, **options), by=None)


def scored(round_):
    for table in tables_of(round_):
        result = totals(len(table.game.seats.all()), table.number % 5, table.game.rules)
        scores.record_totals(table.game, result, log.Edit(by=None))
    return round_


def closed(tournament):
    return rounds.close_round(scored(published(tournament)), by=None)


def demo_club(owner=None):
    """The demo club at a size that is quick to build."""
    return add_demo_club(owner, Size(roster=24, field=16, nights=3))
