from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from salad_league.clubs.services.links import issue_link
from salad_league.core.errors import Refusal
from tests.support import build
from tests.support.api import Api
from tournaments.models import Round
from tournaments.rounds.queries.clock import clock_of
from tournaments.rounds.services import clock, rounds


@pytest.fixture
def wait(monkeypatch):
    """Time stands still, except when this is called."""
    moments = [timezone.now()]
    monkeypatch.setattr(timezone, "now", lambda: moments[-1])
    return lambda **span: moments.append(moments[-1] + timedelta(**span))


@pytest.fixture
def round_(club, wait):
    return build.published(build.tournament(club, 4))


def reading(round_):
    shown = clock_of(Round.objects.get(pk=round_.pk))
    return shown.state, shown.face


def refusal(service, *arguments, **options):
    with pytest.raises(Refusal) as raised:
        service(*arguments, by=None, **options)
    return raised.value.code


def test_the_clock_runs_pauses_and_runs_over(round_, wait):
    assert reading(round_) == ("unstarted", "45:00")
    clock.start_clock(round_, by=None)
    wait(minutes=10, seconds=5)
    clock.pause_clock(round_, by=None)
    wait(hours=1)
    assert reading(round_) == ("paused", "34:55")
    clock.add_minutes(round_, 2, by=None)
    assert reading(round_) == ("paused", "36:55")
    clock.resume_clock(round_, by=None)
    wait(minutes=40)
    assert reading(round_) == ("running", "+3:05")
    assert refusal(clock.pause_clock, round_) == "time_up"
    clock.add_minutes(round_, 5, by=None)
    assert reading(round_) == ("running", "5:00")
    clock.reset_clock(round_, by=None)
    assert reading(round_) == ("unstarted", "45:00")


def test_a_second_organisers_stale_tap_changes_nothing(round_, wait):
    theirs = Round.objects.get(pk=round_.pk)
    assert refusal(clock.add_minutes, round_, 5) == "clock_not_started"
    clock.start_clock(round_, by=None, minutes=20)
    wait(minutes=1)
    assert refusal(clock.start_clock, theirs) == "clock_started"
    assert refusal(clock.resume_clock, theirs) == "clock_not_paused"
    assert {refusal(clock.add_minutes, round_, minutes) for minutes in (-1, 0, 590)} == {"invalid"}
    assert reading(round_) == ("running", "19:00")


def test_only_a_round_in_play_has_a_clock(round_):
    clock.start_clock(round_, by=None)
    rounds.close_round(build.scored(round_), by=None)
    assert reading(round_)[0] == "unstarted"
    assert refusal(clock.pause_clock, round_) == "not_in_play"
    assert refusal(clock.start_clock, build.draft(round_.tournament)) == "not_in_play"


def test_everyone_sees_the_clock_and_organisers_its_buttons(club, round_, desk):
    page = round_.get_absolute_url()
    buttons = reverse("round-clock", args=[club.slug, round_.tournament.public_id, 1])
    assert "data-clock" not in Client().get(page).text
    desk.post(buttons, {"press": "start"})
    desk.post(buttons, {"add": "5"})
    assert "50:00" in Client().get(page).text
    assert buttons not in Client().get(page).text
    assert buttons in desk.get(page).text
    assert "Give from 1 to 600 minutes" in desk.post(buttons, {"add": "x"}, follow=True).text
    assert "no such button" in desk.post(buttons, {"press": "wind"}, follow=True).text


def test_a_players_own_page_shows_their_rounds_clock(club, round_, desk):
    link = reverse("player-link", args=[issue_link(club.players.first(), by=None).token])
    clock.start_clock(round_, by=None, minutes=30)
    page = desk.get(link).text
    assert "30:00" in page
    assert "+5 min" not in page


def test_the_api_works_the_clock(round_, organiser, wait):
    api, path = Api(organiser), f"tournaments/{round_.tournament.public_id}/rounds/1/clock/"
    assert api.ok("POST", f"{path}start/", {"minutes": 30})["seconds_left"] == 1800
    wait(minutes=1)
    assert api.ok("POST", f"{path}pause/")["ends_at"] is None
    assert api.send("POST", f"{path}pause/").status_code == 409
    assert api.send("POST", f"{path}add/", {"minutes": 0}).status_code == 400
    assert api.ok("POST", f"{path}add/", {"minutes": 1})["seconds_left"] == 1800
    assert api.ok("POST", f"{path}resume/")["state"] == "running"
    wait(minutes=31)
    assert Api().ok("GET", path)["seconds_left"] == -60
    assert api.ok("POST", f"{path}reset/")["state"] == "unstarted"
