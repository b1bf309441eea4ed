"""Runs of nights, copies, and cancelling."""

from datetime import UTC, date, datetime, timedelta

import pytest

from games.engine.presets import make_rules
from salad_league.core.errors import Conflict, Invalid
from tests.support import build
from tests.tournaments.seasons.build import FIRST, TORONTO, play, play_round, season
from tournaments.common.queries.entries import takes_registrations
from tournaments.entries.services import entries
from tournaments.lifecycle import services as tournaments
from tournaments.models import Tournament
from tournaments.room.services import set_table
from tournaments.rounds.services import drafts
from tournaments.seasons.queries.seasons import coming_up, nights_of
from tournaments.seasons.queries.table import live_table
from tournaments.seasons.services import seasons
from tournaments.seasons.services.nights import (
    cancel_night,
    join_season,
    leave_season,
    reinstate_night,
)
from tournaments.seasons.services.scheduling import (
    Rhythm,
    add_nights,
    copy_night,
    copy_season,
    next_name,
    next_start,
    suggested_copy,
)


def local(moment):
    return moment.astimezone(TORONTO).replace(tzinfo=None)


def test_a_run_keeps_its_hour_across_the_clock_change_and_skips_holidays(club):
    winter = seasons.create_season(club, "Winter", build.CLASSIC, by=None)
    add_nights(winter, Rhythm(FIRST.astimezone(UTC), skip=[date(2024, 11, 5)]), 3, by=None)
    assert [(night.name, night.starts_at) for night in nights_of(winter)] == [
        ("Winter, night 1", datetime(2024, 10, 22, 23, tzinfo=UTC)),
        ("Winter, night 2", datetime(2024, 10, 29, 23, tzinfo=UTC)),
        ("Winter, night 3", datetime(2024, 11, 13, 0, tzinfo=UTC)),
    ]


@pytest.mark.parametrize(
    ("rhythm", "nights", "code"),
    [
        (Rhythm(FIRST + timedelta(days=1), skip=[date(2024, 10, 24)]), 3, "not_a_night"),
        (Rhythm(FIRST - timedelta(weeks=2)), 3, "day_taken"),
        (Rhythm(FIRST.replace(year=9999)), 100, "invalid"),
        (Rhythm(FIRST, every_weeks=0), 3, "invalid"),
        (Rhythm(FIRST), 0, "invalid"),
    ],
)
def test_a_bad_run_adds_no_night_at_all(club, rhythm, nights, code):
    winter, _nights = season(club, nights=1)
    with pytest.raises((Invalid, Conflict)) as refusal:
        add_nights(winter, rhythm, nights, by=None)
    assert refusal.value.code == code
    assert Tournament.objects.count() == 1


def test_a_copy_has_every_setting_and_the_room_but_no_players(club):
    source = build.tournament(
        club,
        present=4,
        rules=make_rules("classic", dampened=True),
        starts_at=FIRST + timedelta(weeks=1),
        registration_opens_at=FIRST,
        venue="The annex",
        capacity=20,
        table_sizes=[5, 4],
        missed_round_charge=30,
    )
    set_table(source, 2, name="Window", by=None)
    copy = copy_night(source, FIRST + timedelta(weeks=2), name="Night", by=None)
    copy.refresh_from_db()
    differing = {key for key in tournaments.EDITABLE if getattr(copy, key) != getattr(source, key)}
    assert differing == {"starts_at", "registration_opens_at"}
    assert local(copy.registration_opens_at) == datetime.fromisoformat("2024-10-29T19:00")
    assert copy.ruleset == source.ruleset
    assert [table.name for table in copy.room_tables.all()] == ["Window"]
    assert not copy.entries.exists()


def test_a_copy_is_offered_the_next_number_and_the_next_such_weekday(club):
    names = ["Club night 9", "Cup 2025", "Night"]
    assert [next_name(Tournament(name=name)) for name in names] == ["Club night 10", *names[1:]]
    offered = next_start(build.tournament(club, starts_at=FIRST))
    assert (offered.weekday(), offered.hour) == (FIRST.weekday(), 19)
    assert 0 <= (offered.date() - club.today()).days < 7


def test_a_copy_in_a_season_is_offered_the_week_after_its_last_night(club):
    first = FIRST.replace(year=2100)
    winter, nights = season(club, first=first)
    assert suggested_copy(nights[0]) == {
        "name": "Winter, night 4",
        "starts_at": first + timedelta(weeks=3),
        "season": winter,
    }


def test_a_copied_season_has_the_same_settings_on_new_dates(club):
    winter, nights = season(club, best_nights=2, minimum_field=8)
    tournaments.update_tournament(nights[1], venue="The annex", by=None)
    cancel_night(nights[2], by=None)
    spring = copy_season(winter, "Spring", Rhythm(FIRST + timedelta(weeks=52), 2), by=None)
    assert (spring.scoring, spring.minimum_field) == (winter.scoring, 8)
    assert [(n.name, local(n.starts_at).day, n.venue, n.status) for n in nights_of(spring)] == [
        ("Spring, night 1", 21, "", "open"),
        ("Spring, night 2", 4, "The annex", "open"),
        ("Spring, night 3", 18, "", "open"),
    ]


def test_new_rules_reach_only_the_nights_not_begun(club):
    winter, nights = season(club, nights=4)
    players, gentle = build.players(club, 4), make_rules("classic", dampened=True)
    play(nights[0], players)
    play_round(nights[1], players)
    cancel_night(nights[2], by=None)
    seasons.update_season(winter, rules=gentle, by=None)
    copy_night(nights[0], FIRST + timedelta(weeks=9), name="Extra", season=winter, by=None)
    assert [n.ruleset.rules == gentle for n in nights_of(winter)] == [False] * 2 + [True] * 3
    assert {game.rules for game in club.games.all()} == {build.CLASSIC}


def test_a_cancelled_night_takes_no_entries_or_rounds_until_reinstated(club):
    night, [late] = build.tournament(club, present=4), build.players(club, 1)
    build.draft(night)
    cancel_night(night, by=None)
    assert not takes_registrations(night)
    assert not night.rounds.exists()
    for attempt in (
        lambda: entries.enter(night, late, by=None),
        lambda: drafts.request_round(night, by=None),
        lambda: tournaments.finish_tournament(night, by=None),
    ):
        with pytest.raises(Conflict, match="cancelled"):
            attempt()
    reinstate_night(night, by=None)
    assert build.published(night).places.count() == 4
    with pytest.raises(Conflict, match="Play has begun"):
        cancel_night(night, by=None)


def test_a_tournament_joins_one_season_of_its_own_club_and_can_leave(club):
    winter, spring = season(club)[0], season(club, name="Spring")[0]
    night = play(build.tournament(club), build.players(club, 4))
    with pytest.raises(Invalid, match="another club"):
        join_season(build.tournament(build.club("annex")), winter, by=None)
    join_season(night, winter, by=None)
    assert len(live_table(winter).rows) == 4
    with pytest.raises(Conflict, match="already in Winter"):
        join_season(night, spring, by=None)
    leave_season(night, by=None)
    assert live_table(winter).rows == []


def test_deleting_a_season_keeps_the_nights_that_anyone_entered(club):
    winter, nights = season(club)
    play(nights[0], build.players(club, 4))
    seasons.delete_season(winter, by=None)
    assert list(club.tournaments.values_list("pk", "season")) == [(nights[0].pk, None)]


def test_the_front_page_has_only_a_seasons_next_nights(club):
    today = datetime.combine(club.today(), FIRST.timetz())
    _winter, nights = season(club, nights=9, first=today - timedelta(weeks=1))
    cancel_night(nights[0], by=None)
    cancel_night(nights[1], by=None)
    alone = build.tournament(club, starts_at=today + timedelta(weeks=30))
    assert coming_up(club) == [nights[1], nights[2], alone]
