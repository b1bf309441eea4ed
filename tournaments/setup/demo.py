"""Builds a made-up club, through the same services as a real one."""

from datetime import datetime, time, timedelta
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

from django.db import transaction

from games.engine.presets import make_rules
from games.engine.selfplay import random_game
from games.engine.sheet.writing import ByCounts
from games.engine.state import HandState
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
RULES = make_rules("classic")
LAST_SEASONS_FIELDS = (12, 16, 12, 12)
GUESTS_A_NIGHT = 2
NIGHTS_TO_COME = 3
TABLES_STILL_OUT = 3
# Nobody is called these: they are what goes into a salad.
FIRST_NAMES = """Olive Basil Hazel Colby Ginger Herb Rosemary Kale Clementine Pepper Sage Dill Brie
Cress Poppy Bay Maple Saffron Juniper Sesame Tansy Anise Cherry"""
LAST_NAMES = """Romaine Endive Crouton Radish Sorrel Chicory Caper Fennel Frisée Mâche Escarole
Watercress Arugula Shallot Chervil Radicchio Pecan Chard Vinaigrette Coleslaw Beetroot"""


class Size(NamedTuple):
    roster: int = 200
    field: int = 40  # a multiple of four
    nights: int = 20  # this season, up to and including tonight


@transaction.atomic
def add_demo_club(owner: User | None = None, size: Size | None = None) -> Club:
    """Adds a club with a closed season behind it, and one with a night in progress."""
    club = clubs.create_club(
        "Demo Club (made up)",
        slug=SLUG,
        owner=owner,
        description="A club to try things in. Its members are made up, and a program played "
        "their games at random.",
        is_listed=True,
        meets="Once a week at 7, in the community hall",
        how_to_join="Register for the next night, or just come. We will teach you the game.",
    )
    demo = _Demo(club, size or Size())
    demo.last_season()
    demo.this_season()
    return club


class _Demo:
    def __init__(self, club: Club, size: Size) -> None:
        self.club, self.size, self.rng = club, size, Random(1)
        # The names all differ, since the lengths of the two lists have no common factor.
        names = zip(cycle(FIRST_NAMES.split()), cycle(LAST_NAMES.split()))
        self.members = [
            players.add_player(club, " ".join(name), by=None) for name in islice(names, size.roster)
        ]
        self.stock = [random_game(RULES, 4, self.rng) for _ in range(12)]

    def last_season(self) -> None:
        final_week, count = -self.size.nights - 2, len(LAST_SEASONS_FIELDS)
        season = self._season("Lettuce League", best_nights=count - 1)
        founders = self.members[: max(LAST_SEASONS_FIELDS)]
        nights = self._nights(season, final_week - count, count, rounds_each=2)
        for night, field in zip(nights, LAST_SEASONS_FIELDS, strict=True):
            self._play(night, self.rng.sample(founders, field), by_hands=False)
        final = create_final(season, 4, self._evening(final_week), by=None)
        finalists = final.entries.filter(status__in=Entry.HOLDING_A_PLACE)
        self._play(final, [entry.player for entry in finalists], by_hands=True)
        seasons.close_season(season, by=None)

    def this_season(self) -> None:
        past = self.size.nights - 1
        season = self._season("Crouton Cup", best_nights=past // 2 + 3)
        for night in self._nights(season, -past, past, rounds_each=2):
            self._play(night, self._turnout(), by_hands=False)
        tonight, next_week, *_later = self._nights(season, 0, 1 + NIGHTS_TO_COME, rounds_each=3)
        for player in self._turnout():
            entries.admit(tonight, player, here=True, by=None)
        rounds.close_round(self._score(_seat(tonight)), by=None)
        self._score(_seat(tonight), unfinished=TABLES_STILL_OUT)
        for player in self._turnout()[: self.size.field * 3 // 4]:
            entries.admit(next_week, player, here=False, by=None)

    def _turnout(self) -> list[Player]:
        """Picks most of the regulars and some guests. The first member never misses a night."""
        field = self.size.field
        regulars, others = self.members[1 : field * 6 // 5], self.members[field * 6 // 5 :]
        return [
            self.members[0],
            *self.rng.sample(regulars, field - 1 - GUESTS_A_NIGHT),
            *self.rng.sample(others, GUESTS_A_NIGHT),
        ]

    def _season(self, name: str, best_nights: int) -> Season:
        return seasons.create_season(
            self.club, name, RULES, best_nights=best_nights, minimum_field=8, by=None
        )

    def _nights(self, season: Season, week: int, count: int, rounds_each: int) -> list[Tournament]:
        return add_nights(
            season,
            Rhythm(self._evening(week)),
            count,
            venue="The community hall",
            capacity=self.size.field + 4,
            planned_rounds=rounds_each,
            by=None,
        )

    def _evening(self, week: int) -> datetime:
        day = self.club.today() + timedelta(weeks=week)
        return datetime.combine(day, time(19), self.club.zone)

    def _play(self, night: Tournament, present: list[Player], *, by_hands: bool) -> None:
        for _round in range(night.planned_rounds):
            self.rng.shuffle(present)
            tables = [present[first : first + 4] for first in range(0, len(present), 4)]
            round_ = type_in_round(night, tables, by=None)
            rounds.close_round(self._score(round_, by_hands=by_hands), by=None)
        tournaments.finish_tournament(night, by=None)

    def _score(self, round_: Round, *, by_hands: bool = True, unfinished: int = 0) -> Round:
        for index, table in enumerate(tables_of(round_)):
            hands = self._hands()[: 2 * index if index < unfinished else None]
            if table.game and by_hands:
                counts = {n: ByCounts.of(hand.counts) for n, hand in enumerate(hands, 1)}
                scores.record_hands(table.game, counts, log.Edit(by=None))
            elif table.game:
                totals = [sum(seat) for seat in zip(*(hand.points for hand in hands), strict=True)]
                scores.record_totals(table.game, totals, log.Edit(by=None))
        return round_

    def _hands(self) -> list[HandState]:
        """Takes each hand from any game in stock, which is quicker than playing another."""
        choices = zip(*(game.hands for game in self.stock), strict=True)
        return [self.rng.choice(hands) for hands in choices]


def _seat(night: Tournament) -> Round:
    round_ = drafts.request_round(night, by=None)
    seating.draft_round(round_)
    return rounds.publish_round(round_, by=None)
