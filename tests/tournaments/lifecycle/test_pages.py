import re

import pytest
from django.test import Client
from django.urls import reverse

from tests.support import build
from tournaments.entries.services import entries

FORM = {
    "name": "Friday",
    "starts_at": "2030-07-05T19:00",
    "planned_rounds": 3,
    "rules": "classic",
    "deck": "standard",
    "registration": "anyone",
    "table_sizes": "5 4",
    "format": "mixed",
    "round_minutes": 45,
    "measures_0": "wins",
    "measures_2": "against_par",
}


@pytest.fixture
def night(club):
    return build.tournament(club)


def url(name, tournament, *more):
    return reverse(name, args=[tournament.club.slug, tournament.public_id, *more])


def test_a_tournament_is_created_in_the_clubs_time_zone(desk, club):
    desk.post(reverse("tournament-new", args=[club.slug]), FORM)
    night = club.tournaments.get()
    assert night.starts_at.isoformat() == "2030-07-05T23:00:00+00:00"
    assert (night.table_sizes, night.measures) == ([5, 4], ["wins", "against_par"])
    assert 'value="2030-07-05T19:00"' in desk.get(url("tournament-settings", night)).text


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"table_sizes": "2"}, "3 to 8"),
        ({"table_sizes": "four"}, "commas"),
        ({"planned_rounds": 0}, "greater than or equal to 1"),
        ({"capacity": 10**12}, "less than or equal to 2000"),
        ({"venue": "a\x07b"}, "control character"),
        ({"starts_at": "9999-12-31T23:00"}, "year"),
    ],
)
def test_a_refused_tournament_names_the_cause_and_keeps_the_form(desk, club, change, cause):
    page = desk.post(reverse("tournament-new", args=[club.slug]), FORM | change).text
    assert cause in page
    assert 'value="Friday"' in page
    assert not club.tournaments.exists()


def test_the_door_asks_which_of_two_namesakes_is_meant(desk, night):
    add = url("door-add", night)
    desk.post(add, {"name": "Zoë", "here": "no"})
    assert "Who is it?" in desk.post(add, {"name": "zoe", "here": "yes"}).text
    assert "tells this one" in desk.post(add, {"name": "Zoë", "who": "new"}).text
    desk.post(add, {"name": "Zoë", "who": "new", "nickname": "senior", "here": "no"})
    desk.post(add, {"name": "zoe", "who": night.entries.first().player.public_id, "here": "yes"})
    assert [(str(entry), entry.status) for entry in night.entries.all()] == [
        ("Zoë", "checked_in"), ("Zoë (senior)", "registered"),
    ]  # fmt: skip


def test_a_guest_cancels_from_any_device_that_has_the_link(client, night):
    link = client.post(url("register", night), {"name": "Dill"})["Location"]
    cancel, other = url("entry-cancel", night, night.entries.get().public_id), Client()
    assert other.post(cancel).status_code == 404
    assert "Dill is registered" in other.get(link).text
    other.post(cancel)
    assert night.entries.get().status == "withdrawn"


def test_a_guests_link_has_no_hold_on_a_later_entry(client, night):
    link = client.post(url("register", night), {"name": "Dill"})["Location"]
    entry = entries.withdraw(night.entries.get(), by=None)
    entries.enter(night, entry.player, by=None)
    assert client.get(link).status_code == 404


def test_the_door_cannot_reach_another_clubs_player(desk, night):
    (stranger,) = build.players(build.club("other"), 1)
    assert desk.post(url("door", night), {"arrive": stranger.public_id}).status_code == 404
    assert not night.entries.exists()


def test_only_organisers_see_a_draft(desk, client, club):
    night = build.tournament(club, 4)
    build.draft(night)
    assert "To swap two players" in desk.get(url("desk", night)).text
    client.force_login(build.member(club, "door"))
    assert "To swap two players" not in client.get(url("desk", night)).text
    assert client.get(url("round", night, 1)).status_code == 404


def test_a_page_is_sent_again_only_when_something_changed(client, club, night):
    client.force_login(build.member(club, "member"))
    seen = re.search(r'data-seen="([^"]+)"', client.get(url("tournament", night)).text)[1]
    poll = f"{url('tournament', night)}?seen={seen}"
    assert client.get(poll, headers={"HX-Request": "true"}).status_code == 204
    entries.admit(night, "Dill", here=False, by=None)
    assert "Dill" in client.get(poll, headers={"HX-Request": "true"}).text
