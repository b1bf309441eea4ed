"""Seating remembers the season."""

from collections import Counter
from itertools import combinations

from tests.support import build
from tests.tournaments.seasons.build import play, season
from tournaments.common.queries.rounds import seated_tables
from tournaments.entries.services import entries
from tournaments.models import Tournament
from tournaments.rounds.queries.season_memory import season_memory


def draw(night, players):
    """Round 1 as the product seats it, from a fixed seed."""
    Tournament.objects.filter(pk=night.pk).update(seed=1)
    for player in players:
        entries.admit(night, player, here=True, by=None)
    return [[score.player for score in seats] for _, seats in seated_tables(build.published(night))]


def test_it_is_keyed_by_this_nights_entries_and_stays_within_the_season(club):
    _winter, nights = season(club)
    a, b, c, d, e = build.players(club, 5)
    play(nights[0], [a, b, c, d])
    play(nights[1], [a, b, e])
    play(season(club, name="Other")[1][0], [a, c, e])
    alone = play(build.tournament(club), [a, c, e])
    key = {p: entries.admit(nights[2], p, here=True, by=None).pk for p in (a, b, c)}
    met, odd = season_memory(nights[2])
    pairs = {(a, b): 2, (a, c): 1, (b, c): 1}
    assert met == {frozenset(map(key.get, pair)): times for pair, times in pairs.items()}
    assert odd == {key[a]: 1, key[b]: 1}
    assert season_memory(alone) == ({}, {})


def test_sixteen_players_meet_nobody_twice_in_three_weeks(club):
    players = build.players(club, 16)
    tables = [table for night in season(club)[1] for table in draw(night, players)]
    met = Counter(frozenset(pair) for table in tables for pair in combinations(table, 2))
    assert max(met.values()) == 1


def test_the_table_of_five_is_shared_over_the_weeks(club):
    players = build.players(club, 21)
    tables = [table for night in season(club, nights=4)[1] for table in draw(night, players)]
    turns = Counter(player for table in tables if len(table) == 5 for player in table)
    assert (len(turns), max(turns.values())) == (20, 1)
