"""A made-up club, built through the same services as a real one."""

from datetime import datetime, time, timedelta
from random import Random

from django.db import transaction

from games.engine.presets import make_rules
from games.engine.selfplay import random_game
from games.engine.sheet.writing import ByCounts
from games.scoring.services import log, scores
from salad_league.accounts.models import User
from salad_league.clubs.models import Club, Player
from salad_league.clubs.services import clubs, players
from tournaments.common.queries.rounds import tables_of
from tournaments.entries.services import entries
from tournaments.lifecycle import services as tournaments
from tournaments.models import Entry, Round, Season, Tournament
from tournaments.rounds.services import drafts, rounds, seating
from tournaments.rounds.services.as_played import type_in_round
from tournaments.seasons.services import seasons
from tournaments.seasons.services.final import create_final
from tournaments.seasons.services.scheduling import Rhythm, add_nights

SLUG = "demo"
# How many came to each night that is over. They sit in fours.
LAST_SEASON = (12, 12, 16, 12, 12)
THIS_SEASON = (16, 20)
NIGHTS_TO_COME = 3
RULES = make_rules("classic")
# Nobody is called these: they are what goes into a salad.
NAMES = """Olive Romaine, Basil Endive, Hazel Crouton, Colby Radish, Ginger Sorrel, Herb Chicory,
Rosemary Caper, Kale Fennel, Clementine Frisée, Pepper Mâche, Sage Escarole, Dill Watercress,
Brie Arugula, Cress Shallot, Poppy Chervil, Bay Radicchio, Maple Pecan, Saffron Chard,
Juniper Vinaigrette, Sesame Coleslaw, Tansy Beetroot"""


@transaction.atomic
def add_demo_club(owner: User | None = None) -> Club:
    """A closed season behind it, and one with a night in progress. The engine plays the games."""
    rng = Random(1)
    club = clubs.create_club(
        "Demo Club (made up)",
        slug=SLUG,
        owner=owner,
        description="A club to try things in. Its members are made up, and a program played "
        "their games at random.",
    )
    members = [players.add_player(club, name, by=None) for name in NAMES.split(",")]
    _last_season(club, members[: max(LAST_SEASON)], rng)
    _this_season(club, members, rng)
    return club


def _last_season(club: Club, members: list[Player], rng: Random) -> None:
    """Kept on paper, with totals only, which is the quickest to build."""
    final_week = -len(THIS_SEASON) - 3
    season = _season(club, "Lettuce League", best_nights=len(LAST_SEASON) - 2)
    nights = _nights(season, final_week - len(LAST_SEASON), len(LAST_SEASON), rounds_each=2)
    for night, turnout in zip(nights, LAST_SEASON, strict=True):
        _play_night(night, rng.sample(members, turnout), rng, by_hands=False)
    final = create_final(season, 4, _evening(club, final_week), by=None)
    finalists = final.entries.filter(status__in=Entry.HOLDING_A_PLACE)
    _play_night(final, [entry.player for entry in finalists], rng, by_hands=True)
    seasons.close_season(season, by=None)


def _this_season(club: Club, members: list[Player], rng: Random) -> None:
    past = len(THIS_SEASON)
    season = _season(club, "Crouton Cup", best_nights=past + 2)
    nights = _nights(season, -past, past + 1 + NIGHTS_TO_COME, rounds_each=3)
    for night, turnout in zip(nights, THIS_SEASON, strict=False):
        _play_night(night, rng.sample(members, turnout), rng, by_hands=True)
    tonight, next_week = nights[past : past + 2]
    for player in members:
        entries.admit(tonight, player, here=True, by=None)
    rounds.close_round(_score(_seat(tonight), rng), by=None)
    _score(_seat(tonight), rng, unfinished=2)
    for player in rng.sample(members, 9):
        entries.admit(next_week, player, here=False, by=None)


def _season(club: Club, name: str, best_nights: int) -> Season:
    return seasons.create_season(
        club, name, RULES, best_nights=best_nights, minimum_field=8, by=None
    )


def _nights(season: Season, first_week: int, count: int, rounds_each: int) -> list[Tournament]:
    weekly, hall = Rhythm(_evening(season.club, first_week)), "The community hall"
    return add_nights(
        season, weekly, count, venue=hall, capacity=24, planned_rounds=rounds_each, by=None
    )


def _evening(club: Club, week: int) -> datetime:
    return datetime.combine(club.today() + timedelta(weeks=week), time(19), club.zone)


def _play_night(night: Tournament, present: list[Player], rng: Random, *, by_hands: bool) -> None:
    for _round in range(night.planned_rounds):
        rng.shuffle(present)
        tables = [present[first : first + 4] for first in range(0, len(present), 4)]
        round_ = type_in_round(night, tables, by=None)
        rounds.close_round(_score(round_, rng, by_hands=by_hands), by=None)
    tournaments.finish_tournament(night, by=None)


def _seat(night: Tournament) -> Round:
    round_ = drafts.request_round(night, by=None)
    seating.draft_round(round_)
    return rounds.publish_round(round_, by=None)


def _score(round_: Round, rng: Random, *, by_hands: bool = True, unfinished: int = 0) -> Round:
    for index, table in enumerate(tables_of(round_)):
        game = random_game(RULES, len(table.places.all()), rng)
        played = game.hands[: 3 * index] if index < unfinished else game.hands
        counts = {number: ByCounts.of(hand.counts) for number, hand in enumerate(played, 1)}
        if table.game and by_hands:
            scores.record_hands(table.game, counts, log.Edit(by=None))
        elif table.game:
            scores.record_totals(table.game, game.totals, log.Edit(by=None))
    return round_
