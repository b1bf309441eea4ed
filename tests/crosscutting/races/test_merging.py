"""A merge against the writes that it could lose, or be undone by."""

from functools import partial
from threading import Event

import pytest

from games.ratings import services as ratings_services
from games.scoring.services.log import Edit
from games.scoring.services.scores import record_totals
from salad_league.clubs.models import Club, Player
from tests.crosscutting.races.test_races import at_once
from tests.support import build
from tests.support.records import ratings, replayed
from tournaments.entries.services import entries
from tournaments.models import Tournament
from tournaments.players.services import merging
from tournaments.players.services.merging import merge_players

pytestmark = pytest.mark.django_db(transaction=True)


def fresh(*players):
    """Each thread has rows of its own, as each request would."""
    return [Player.objects.get(pk=player.pk) for player in players]


def test_a_merge_against_new_results_loses_none(club):
    for _attempt in range(4):
        keep, duplicate, *others = build.players(club, 5)
        games = [build.game(club, [player, *others]) for player in (keep, duplicate) * 2]
        results = [
            partial(record_totals, club.games.get(pk=game.pk), build.totals(), Edit(None))
            for game in games
        ]
        merge = partial(merge_players, *fresh(keep, duplicate), by=None)
        worker = partial(ratings_services.catch_up, Club.objects.get())
        assert at_once([*results, merge, worker]) == [None] * 6
        assert ratings(club)[keep.pk][0] == 4
    assert ratings(club) == replayed(club)


@pytest.mark.postgres
@pytest.mark.parametrize("write", ["result", "game", "entry"])
def test_a_write_that_arrives_in_the_middle_of_a_merge_waits_for_it(club, monkeypatch, write):
    keep, duplicate, *others = build.players(club, 5)
    game, _night = build.game(club, [duplicate, *others]), build.tournament(club)
    [stale], checked, written = fresh(duplicate), Event(), Event()
    overtaken, join_entries = [], merging.join_entries

    def midway(*arguments):
        checked.set()
        overtaken.append(written.wait(0.5))
        return join_entries(*arguments)

    def late():
        checked.wait(60)
        if write == "result":
            record_totals(game, build.totals(), Edit(None))
        elif write == "game":
            build.game(Club.objects.get(), [stale, *others])
        else:
            entries.enter(Tournament.objects.get(), stale, by=None)
        written.set()

    monkeypatch.setattr(merging, "join_entries", midway)
    outcomes = at_once([partial(merge_players, *fresh(keep, duplicate), by=None), late])
    assert overtaken == [False]
    assert outcomes == [None, None if write == "result" else "deleted"]
    assert (keep.pk in ratings(club)) == (write == "result")


def test_two_merges_of_one_pair_leave_one_player(club):
    pair = build.players(club, 2)
    both_ways = [partial(merge_players, *fresh(*order), by=None) for order in (pair, pair[::-1])]
    assert set(at_once(both_ways)) == {None, "deleted"}
    assert club.players.count() == 1
