"""Whatever is done in whatever order, the stored ratings equal a replay from nothing."""

from collections import Counter
from datetime import timedelta
from random import Random

import pytest

from games.rating_systems.elo import Elo
from games.rating_systems.salad import Salad
from games.ratings import services as ratings
from games.ratings.queries import catching_up
from games.scoring.services import scores
from games.scoring.services.log import Edit
from salad_league.core.errors import Conflict, Invalid
from tests.games.ratings.club import DAY, from_nothing, stored, stored_changes
from tests.support import build
from tournaments.players.services.merging import merge_players, undo_merge


class Organiser:
    def __init__(self, club, seed):
        self.club, self.rng, self.games, self.merges = club, Random(seed), [], []
        self.done = Counter()
        build.players(club, 12)

    def act(self):
        actions = [self.enter] * 4
        if self.games:
            actions += [self.correct, self.correct, self.void, self.unrate, self.merge, self.merge]
            actions += [self.restate, *([self.unmerge] * 2 if self.merges else [])]
        action = self.rng.choice(actions)
        try:
            action()
        except (Conflict, Invalid):
            if action not in (self.merge, self.unmerge):  # those who have met cannot be merged
                raise
        else:
            self.done[action.__name__] += 1

    def some_players(self, count):
        build.players(self.club, max(0, 12 - self.club.players.count()))
        return self.rng.sample(list(self.club.players.order_by("pk")), count)

    def totals(self):
        return build.totals(4, self.rng.randrange(5))

    def enter(self):
        day = DAY + timedelta(days=self.rng.randrange(4))
        self.games.append(build.game(self.club, self.some_players(4), self.totals(), played_on=day))

    def correct(self):
        scores.record_totals(self.rng.choice(self.games), self.totals(), Edit(None, "Misread"))

    def void(self):
        scores.void_game(self.rng.choice(self.games), Edit(None, "Fire drill"))

    def unrate(self):
        game = self.rng.choice(self.games)
        ratings.set_game_rated(game, not game.rated, by=None)

    def restate(self):
        system = self.rng.choice([Salad(), Salad(2, gap=False), Elo(24)])
        ratings.choose_system(self.club, system, by=None)

    def merge(self):
        self.merges.append(merge_players(*self.some_players(2), by=None))

    def unmerge(self):
        undo_merge(self.merges.pop(), by=None)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.slow
def test_stored_ratings_always_equal_a_replay_from_nothing(club, monkeypatch, seed):
    monkeypatch.setattr(ratings, "BATCH", 3)
    organiser = Organiser(club, seed)
    for _ in range(50):
        organiser.act()
        worker = organiser.rng.random()
        if worker < 0.25:
            ratings._replay_batch(club)  # so that the next act lands in the middle of a replay
        elif worker < 0.75:
            ratings.catch_up(club)
        if not catching_up(club):
            assert (stored(club), stored_changes(club)) == from_nothing(club)
    ratings.catch_up(club)
    assert (stored(club), stored_changes(club)) == from_nothing(club)
    assert {"enter", "correct", "void", "merge", "unmerge"} <= set(organiser.done)
