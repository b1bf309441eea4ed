"""A made-up club, built through the same services as a real one."""

from datetime import datetime, time, timedelta
from random import Random

from django.db import transaction

from games.engine.presets import make_rules
from games.engine.selfplay import random_game
from games.engine.sheet.writing import ByCounts
from games.services import scores
from salad_league.accounts.models import User
from salad_league.clubs.models import Club, Player
from salad_league.clubs.services import clubs, players
from tournaments.models import Round, Tournament
from tournaments.queries.rounds import tables_of
from tournaments.services import entries, rounds, seating, tournaments

SLUG = "demo"
TURNOUTS = (16, 20, 16)  # of the past nights; sizes that are quick to seat
RULES = make_rules("classic")
# Nobody is called these: they are what goes into a salad.
NAMES = """Olive Romaine, Basil Endive, Hazel Crouton, Colby Radish, Ginger Sorrel, Herb Chicory,
Rosemary Caper, Kale Fennel, Clementine Frisée, Pepper Mâche, Sage Escarole, Dill Watercress,
Brie Arugula, Cress Shallot, Poppy Chervil, Bay Radicchio, Maple Pecan, Saffron Chard,
Juniper Vinaigrette, Sesame Coleslaw, Tansy Beetroot"""


@transaction.atomic
def add_demo_club(owner: User | None = None) -> Club:
    """Some nights behind it, one in progress and one to come. The engine plays the games."""
    rng = Random(1)
    club = clubs.create_club(
        "Demo Club (made up)",
        slug=SLUG,
        owner=owner,
        description="A club to try things in. Its members are made up, and a program played "
        "their games at random.",
    )
    members = [players.add_player(club, name, by=None) for name in NAMES.split(",")]
    for week, turnout in enumerate(TURNOUTS, -len(TURNOUTS)):
        night = _night(club, week, rng.sample(members, turnout))
        for _ in range(night.planned_rounds):
            rounds.close_round(_play_round(night, rng), by=None)
        tournaments.finish_tournament(night, by=None)
    tonight = _night(club, 0, members)
    rounds.close_round(_play_round(tonight, rng), by=None)
    _play_round(tonight, rng, unfinished=2)
    _night(club, 1, rng.sample(members, 9))
    return club


def _night(club: Club, week: int, entrants: list[Player]) -> Tournament:
    night = tournaments.create_tournament(
        club,
        f"Club night {week + len(TURNOUTS) + 1}",
        RULES,
        by=None,
        starts_at=datetime.combine(club.today() + timedelta(weeks=week), time(19), club.zone),
        venue="The community hall",
        capacity=24,
    )
    for player in entrants:
        entries.admit(night, player, here=week <= 0, by=None)
    return night


def _play_round(night: Tournament, rng: Random, unfinished: int = 0) -> Round:
    round_ = rounds.request_round(night, by=None)
    seating.draft_round(round_)
    rounds.publish_round(round_, by=None)
    for index, table in enumerate(tables_of(round_)):
        hands = random_game(RULES, len(table.places.all()), rng).hands
        played = hands[: 3 * index] if index < unfinished else hands
        counts = {number: ByCounts.of(hand.counts) for number, hand in enumerate(played, 1)}
        if table.game:
            scores.record_hands(table.game, counts, scores.Edit(by=None))
    return round_
