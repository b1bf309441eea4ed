"""Dates that cannot be, reminders, and two versions of a table's totals."""

import pytest

from games.scoring.services.log import Edit
from games.scoring.services.scores import record_totals
from salad_league.core.errors import Invalid
from tests.support import build
from tests.support.browsing import shown, url
from tests.support.home_leagues import home_round
from tests.support.mail_rows import from_now, reachable
from tests.support.nights import game_at
from tests.tournaments.home_leagues.test_home_leagues import browser_of, day
from tournaments.home_leagues.services import set_dates


@pytest.fixture
def people(club):
    return [reachable(club, name) for name in ("Ann", "Bo", "Cy", "Di")]


@pytest.fixture
def round_(club, people):
    return home_round(club, people)


def deadline(game, offset):
    return "PUT", f"games/{game.public_id}/deadline/", {"play_by": str(day(game.club, offset))}


def test_only_a_table_that_is_still_out_gets_longer_and_a_year_at_most(club, api, people, round_):
    game = game_at(round_, 1)
    for offset in (-1, 400):
        assert api.refused(400, *deadline(game, offset))["field"] == "play_by"
    assert api.ok(*deadline(game, 30))["play_by"] == str(day(club, 30))
    game.refresh_from_db()
    record_totals(game, build.totals(), Edit(None))
    for other in (game, build.game(club, people)):
        assert api.refused(409, *deadline(other, 40))["code"] == "not_out"


def test_a_round_is_not_due_in_years_nor_begun_after_its_result(club, round_):
    with pytest.raises(Invalid, match="to a year ahead"):
        set_dates(round_, play_by=day(club, 800), by=None)
    record_totals(game_at(round_, 1), build.totals(), Edit(None))
    with pytest.raises(Invalid, match="start cannot be in the future"):
        set_dates(round_, starts_at=from_now(days=3), play_by=day(club, 10), by=None)
    round_.refresh_from_db()
    assert (round_.play_by, round_.starts_at) == (day(club, 10), None)


def test_the_desk_is_told_how_many_a_reminder_reaches(desk, round_, settings):
    settings.MAIL_CONFIGURED = True
    page = desk.post(url("round-remind", round_.tournament, 1), follow=True)
    assert "Today's reminder goes to 4 addresses." in shown(page)


def test_a_second_version_of_the_totals_is_kept_for_the_desk(club, people, round_):
    game = game_at(round_, 1)
    for player, seed in zip(people, (0, 1), strict=False):
        typed = {"press": "report", "version": game.version, "played_on": day(club, -1)}
        typed |= {f"total{seat}": total for seat, total in enumerate(build.totals(4, seed))}
        page = browser_of(player).post(url("home-table", game), typed, follow=True)
    assert "Another result came first." in shown(page)
    assert (game.results.get().totals, game.disputes.count()) == (build.totals(), 1)
