"""What counts, what freezing keeps, and the spreadsheet."""

import codecs
import csv
from fractions import Fraction

import pytest

from salad_league.clubs.services.players import add_player
from salad_league.core.errors import Conflict, Invalid
from salad_league.core.spreadsheets.writing import write_csv
from tests.support import build
from tests.tournaments.seasons.build import (
    FIRST,
    ordered_totals,
    play,
    play_round,
    reverse_result,
    season,
)
from tournaments.lifecycle import services as tournaments
from tournaments.players.services.merging import merge_players, undo_merge
from tournaments.rounds.services import cuts, rounds, seating
from tournaments.seasons.queries.records import club_records, past_champions
from tournaments.seasons.queries.summary import summary_of
from tournaments.seasons.queries.table import frozen_table, live_table, official_table
from tournaments.seasons.services import seasons
from tournaments.seasons.services.nights import cancel_night, reinstate_night
from tournaments.seasons.services.scheduling import Rhythm, add_nights
from tournaments.spreadsheets.queries.downloads import season_sheet
from tournaments.standings.services import add_penalty


def points(table):
    return [(row.player, row.score) for row in table.rows]


def test_a_night_counts_once_finished_and_with_the_minimum_field(club):
    winter, nights = season(club, minimum_field=4)
    a, b, c, d = build.players(club, 4)
    play(nights[0], [a, b, c, d])
    play(nights[1], [d, c, b])
    play_round(nights[2], [d, c, b, a])
    assert points(live_table(winter)) == [(a, 12), (b, 8), (c, 4), (d, 0)]
    seasons.update_season(winter, minimum_field=3, by=None)
    table = live_table(winter)
    assert points(table) == [(a, 12), (d, 12), (c, 10), (b, 8)]
    assert table.rows[0].tie == "Level on points; ranked by average against par."


def test_an_average_takes_penalties_but_no_charge_for_a_missed_round(club):
    winter, [night] = season(club, nights=1, method="average", qualifying_games=1)
    a, *others = build.players(club, 5)
    play_round(night, [a, *others[:3]])
    add_penalty(night.entries.get(player=a), 7, "Late", by=None)
    play(night, others)
    [row] = [row for row in live_table(winter).rows if row.player == a]
    assert row.score == ordered_totals()[0] - Fraction(sum(ordered_totals()), 4) + 7


def test_a_nights_own_final_sets_positions_and_adds_no_place_points(club):
    winter, [night] = season(club, nights=1)
    a, b, c, d = build.players(club, 4)
    play_round(night, [a, b, c, d])
    final = cuts.request_cut(night, size=3, by=None)
    seating.draft_round(final)
    game = rounds.publish_round(final, by=None).tables.get().game
    worth = dict(zip([c, b, a], ordered_totals(3), strict=True))
    totals = [worth[seat.player] for seat in game.seats.all()]
    build.scores.record_totals(game, totals, build.scores.Edit(None))
    rounds.close_round(final, by=None)
    tournaments.finish_tournament(night, by=None)
    assert points(live_table(winter)) == [(a, 12), (b, 8), (c, 4), (d, 0)]
    seasons.update_season(winter, method="positions", position_points=[5, 3, 1], by=None)
    assert points(live_table(winter)) == [(c, 5), (b, 3), (a, 1), (d, 0)]


@pytest.mark.parametrize("bad", [[], [1, 2], [3, -1], ["5"], {"1": 5}, [1] * 101])
def test_points_by_position_are_checked(club, bad):
    with pytest.raises(Invalid, match="Points by position"):
        season(club, position_points=bad)


def test_closing_waits_for_every_night_and_then_bars_changes(club):
    winter, nights = season(club, nights=2)
    play(nights[0], build.players(club, 4))
    with pytest.raises(Conflict, match="night 2 is not finished"):
        seasons.close_season(winter, by=None)
    cancel_night(nights[1], by=None)
    seasons.close_season(winter, by=None)
    for attempt in (
        lambda: seasons.update_season(winter, best_nights=1, by=None),
        lambda: add_nights(winter, Rhythm(FIRST.replace(year=2030)), 1, by=None),
        lambda: reinstate_night(nights[1], by=None),
        lambda: seasons.close_season(winter, by=None),
        lambda: seasons.delete_season(winter, by=None),
    ):
        with pytest.raises(Conflict, match="closed"):
            attempt()


def test_a_correction_after_closing_is_a_new_revision(club):
    winter, [night] = season(club, nights=1)
    players = build.players(club, 4)
    play(night, players)
    live = live_table(winter)
    first = seasons.close_season(winter, by=None)
    assert official_table(winter).rows == live.rows
    tournaments.update_tournament(night, name="Renamed", by=None)
    with pytest.raises(Conflict, match="still give"):
        seasons.revise_season(winter, "Nothing", by=None)

    reverse_result(night)
    assert official_table(winter).champions == players[:1]
    with pytest.raises(Invalid, match="what was corrected"):
        seasons.revise_season(winter, " ", by=None)
    assert seasons.revise_season(winter, "Read upside down", by=None).number == 2
    assert [row.player for row in official_table(winter).rows] == players[::-1]
    assert [title.champions for title in past_champions(club)] == [players[-1:]]
    assert frozen_table(first).rows == live.rows

    seasons.reopen_season(winter, by=None)
    assert past_champions(club) == []
    assert seasons.close_season(winter, by=None).number == 2


def test_a_frozen_table_and_the_records_outlive_a_merge_and_its_undoing(club):
    winter, nights = season(club, nights=2)
    keep, twin, *others = build.players(club, 5)
    play(nights[0], [keep, *others])
    play(nights[1], [twin, *others])
    seasons.close_season(winter, by=None)
    before = points(official_table(winter))

    def most_wins():
        return next(record.figure for record in club_records(club) if record.key == "most_wins")

    assert most_wins() == 1
    merge = merge_players(keep, twin, by=None)
    assert points(official_table(winter)).count((keep, 12)) == 2
    assert (points(live_table(winter))[0], most_wins()) == ((keep, 24), 2)
    undo_merge(merge, by=None)
    assert (points(official_table(winter)), most_wins()) == (before, 1)
    assert official_table(winter).agrees_with(live_table(winter))


def test_a_summary_shows_the_season_as_that_night_left_it(club):
    _winter, nights = season(club)
    a, b, c, d = build.players(club, 4)
    for night, order in zip(nights, [[a, b, c, d], [b, c, a, d], [d, c, b, a]], strict=True):
        play(night, order)
    summary = summary_of(nights[1])
    assert [row.player for row in summary.podium] == [b, c, a]
    assert [(each.player, each.row.score, each.rank_before) for each in summary.leaders[:2]] == [
        (b, 20, 2),
        (a, 16, 1),
    ]


def test_the_spreadsheet_keeps_names_as_text_and_figures_as_numbers(club):
    winter, nights = season(club, nights=2, best_nights=1)
    names = ["=1+1", "@Łucja", '-李, "Jr"', "+Zoë"]
    players = [add_player(club, name, by=None) for name in names]
    for night in nights:
        play(night, players)
    data = write_csv(season_sheet(live_table(winter)))
    assert data.startswith(codecs.BOM_UTF8)
    rows = list(csv.DictReader(data.decode("utf-8-sig").split("\r\n")))
    assert [row["Player"] for row in rows] == [f"'{name}" for name in names]
    assert [row["Points"] for row in rows] == ["12", "8", "4", "0"]
    assert float(rows[0]["Average against par"]) == ordered_totals()[0] - sum(ordered_totals()) / 4
    assert rows[0]["2024-10-29 Winter, night 2"] == "12"
    assert rows[0]["Dropped nights"] == "2024-10-29"
