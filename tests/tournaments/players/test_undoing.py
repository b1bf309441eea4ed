"""Undoing a merge when other things have happened since."""

from itertools import permutations

import pytest

from tests.support import build
from tests.tournaments.players.test_merging import play, refusal_of
from tournaments.entries.services import entries
from tournaments.models import Merge, Wish
from tournaments.players.journal import FORMAT
from tournaments.players.services.merging import merge_players, undo_merge
from tournaments.room.services import keep_apart


def pairs():
    return {frozenset(pair) for pair in Wish.objects.values_list("player", "apart_from")}


def statuses(night):
    return list(night.entries.values_list("status", flat=True))


@pytest.mark.parametrize("order", [1, -1])
def test_a_wish_that_two_merges_touched_goes_back_to_its_own_pair(club, order):
    for x, y, z, w in permutations(build.players(club, 4)):
        Wish.objects.all().delete()
        keep_apart(y, z, by=None)
        for merge in [merge_players(x, y, by=None), merge_players(w, z, by=None)][::order]:
            undo_merge(merge, by=None)
        assert pairs() == {frozenset({y.pk, z.pk})}


@pytest.mark.parametrize("doubled_by", ["first", "second"])
def test_merges_that_share_a_doubled_wish_are_undone_from_the_latest(club, doubled_by):
    x, y, z, w = build.players(club, 4)
    keep_apart(y, z, by=None)
    keep_apart(x, z if doubled_by == "first" else w, by=None)
    before = pairs()
    first, second = merge_players(x, y, by=None), merge_players(w, z, by=None)
    assert refusal_of(undo_merge, first).code == "later_merge"
    undo_merge(second, by=None)
    undo_merge(first, by=None)
    assert pairs() == before


def test_an_entry_whose_place_was_given_away_comes_back_waiting(club):
    night, players = build.tournament(club, capacity=2), build.players(club, 3)
    for player in players:
        entries.enter(night, player, by=None)
    undo_merge(merge_players(*players[:2], by=None), by=None)
    assert statuses(night) == ["registered", "waiting", "registered"]


def test_a_night_that_the_desk_overfilled_is_put_back_as_it_was(club):
    night, players = build.tournament(club, capacity=2), build.players(club, 3)
    for player in players:
        entries.admit_regardless(night, player, by=None)
    undo_merge(merge_players(*players[:2], by=None), by=None)
    assert statuses(night) == ["checked_in"] * 3


def test_an_entry_that_has_played_comes_back_with_its_place(club):
    night = build.tournament(club, capacity=5)
    keep, duplicate, waiting, *others = build.players(club, 6)
    play(night, [duplicate, *others])
    for player in (keep, waiting):
        entries.enter(night, player, by=None)
    undo_merge(merge_players(keep, duplicate, by=None), by=None)
    assert statuses(night) == [*["checked_in"] * 4, "registered", "waiting"]


def test_a_journal_in_another_format_is_not_read(club):
    merge = merge_players(*build.players(club, 2), by=None)
    assert merge.journal["format"] == FORMAT
    Merge.objects.update(journal={"format": FORMAT + 1})
    assert refusal_of(undo_merge, merge).code == "unknown_format"
