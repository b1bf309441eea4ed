from datetime import datetime

import pytest
from django.urls import reverse

from tests.support import build
from tests.support.api import Api, path_of
from tests.support.mail_rows import coming, enter, from_now
from tournaments.entries.services import registration
from tournaments.lifecycle.services import update_tournament


@pytest.mark.parametrize(
    ("field", "days", "code", "words"),
    [
        ("registration_opens_at", 1, "registration_not_open", "Registration opens on"),
        ("registration_closes_at", -1, "registration_closed", "Online registration"),
    ],
)
def test_outside_its_dates_only_the_desk_enters_people(client, club, field, days, code, words):
    night = coming(club, **{field: from_now(days=days)})
    assert Api().refused(409, "POST", f"{path_of(night)}guests/", {"name": "Gil"})["code"] == code
    assert Api(build.user()).refused(409, "POST", f"{path_of(night)}registration/")["code"] == code
    page = client.get(night.get_absolute_url()).text
    assert words in page
    assert 'name="name"' not in page
    assert words in client.get(club.get_absolute_url()).text
    assert enter(night, "Gil").status == "registered"


def test_between_them_it_is_open_and_says_until_when(client, club):
    closes_at = datetime(2190, 1, 7, 12, tzinfo=club.zone)
    night = coming(club, registration_opens_at=from_now(days=-1), registration_closes_at=closes_at)
    assert "closes on Thursday, Jan. 7, 2190, noon" in client.get(night.get_absolute_url()).text
    entry = registration.register(night, build.user())
    update_tournament(night, registration_closes_at=from_now(hours=-1), by=None)
    assert registration.cancel(entry, by=None).status == "withdrawn"


def test_it_must_close_after_it_opens(club, organiser):
    api, path = Api(organiser), path_of(coming(club))
    shown = api.ok("PATCH", path, {"registration_opens_at": "2190-01-02T09:00"})
    assert shown["registration_opens_at"] == "2190-01-02T09:00:00-05:00"
    refusal = api.refused(400, "PATCH", path, {"registration_closes_at": "2190-01-01T09:00"})
    assert refusal["field"] == "registration_closes_at"
    assert api.ok("PATCH", path, {"registration_opens_at": None})["registration_opens_at"] is None


def test_the_dates_move_with_the_start_across_a_clock_change(club):
    def at(month, day, hour):
        return datetime(2190, month, day, hour, tzinfo=club.zone)

    opened = from_now(days=-1)
    dates = {"registration_opens_at": opened, "registration_closes_at": at(1, 7, 12)}
    night = update_tournament(
        coming(club, starts_at=at(1, 8, 19), **dates), starts_at=at(7, 8, 19), by=None
    )
    assert (night.registration_opens_at, night.registration_closes_at) == (opened, at(7, 7, 12))


def test_a_new_tournament_does_not_start_from_the_last_ones_dates(club, desk):
    coming(club, registration_closes_at=from_now(days=-1))
    form = desk.get(reverse("tournament-new", args=[club.slug])).context["form"]
    assert form["registration_closes_at"].value() is None
