"""The door and the registration form do nothing wrong for a hasty Enter or a second click."""

import re

import pytest
from django.test import Client
from django.urls import reverse

from salad_league.clubs.services.players import add_player
from tests.support import build
from tests.support.api import Api, path_of
from tests.support.browsing import forms_of, press, press_enter, shown, url
from tests.support.mail_rows import coming, enter, from_now
from tests.support.sweeps import sweep_once
from tournaments.entries.queries import MAX_LISTED
from tournaments.entries.services import entries
from tournaments.standings import services as penalties


@pytest.fixture
def night(club):
    return coming(club)


def statuses(night):
    return {str(entry): entry.status for entry in night.entries.select_related("player")}


def at_the_door(desk, night, typed):
    return press_enter(desk.get(url("desk", night)), "name", typed)


def test_enter_offers_a_near_name_and_checks_nobody_in(desk, club, night):
    enter(night, add_player(club, "Joanne Leeson", by=None))
    offer = at_the_door(desk, night, "Ann Lee")
    assert statuses(night) == {"Joanne Leeson": "registered"}
    assert "Check in Joanne Leeson" in [b["text"] for f in forms_of(offer) for b in f["buttons"]]

    for _twice in range(2):
        press(offer, "Add Ann Lee")
    assert statuses(night) == {"Joanne Leeson": "registered", "Ann Lee": "checked_in"}
    assert club.players.count() == 2


@pytest.mark.parametrize(
    ("button", "status"), [("Add and check in", "checked_in"), ("Add for later", "registered")]
)
def test_the_add_buttons_ask_who_is_meant_by_a_first_name(desk, club, night, button, status):
    add_player(club, "Olive Romaine", by=None)
    offer = press(desk.get(url("desk", night)), button, name="Olive")
    assert "Olive Romaine" in shown(offer)
    assert (club.players.count(), statuses(night)) == (1, {})

    press(offer, "Add Olive")
    assert statuses(night) == {"Olive": status}


def test_the_door_lists_those_expected_then_recent_players(desk, club, night):
    regulars = [seat.player for seat in build.game(club, result=build.totals()).seats.all()]
    sweep_once()
    for number in range(MAX_LISTED):
        add_player(club, f"Lapsed {number}", by=None)
    early, late, expected = (enter(night, player) for player in regulars[:3])
    for entry in (early, late):
        page = desk.post(url("door", night), {"check_in": entry.public_id}, follow=True)

    door = page.context["door"]
    assert {arrival.entry for arrival in door.awaited} == {late, expected}
    assert [arrival.entry for arrival in door.dealt_with] == [early]
    assert [arrival.player for arrival in door.recent] == regulars[3:]
    assert len(door.rest) == MAX_LISTED


@pytest.mark.parametrize("typed", ["Jo", "Joane Leeson", "Leeson Joanne"])
def test_enter_adds_no_player_for_a_mistyped_name(desk, club, night, typed):
    add_player(club, "Joanne Leeson", by=None)
    press(at_the_door(desk, night, typed), "Check in Joanne Leeson")
    assert statuses(night) == {"Joanne Leeson": "checked_in"}
    assert club.players.count() == 1


def test_enter_checks_in_an_exact_name_however_it_is_spelt(desk, club, night):
    for name in ("Sam D'Arugula", "Sam D'Arugula-Côté"):
        add_player(club, name, by=None)
    at_the_door(desk, night, "sam d\u2019arugula")
    assert statuses(night) == {"Sam D'Arugula": "checked_in"}


def test_enter_asks_between_namesakes(desk, club, night):
    for nickname in ("", "senior"):
        add_player(club, "Sam Kale", nickname=nickname, by=None)
    assert "Who is it?" in shown(at_the_door(desk, night, "Sam Kale"))
    assert statuses(night) == {}


def test_a_second_walk_in_of_one_name_has_no_default_and_is_told_apart(desk, club, night):
    first = enter(night, add_player(club, "Sam D'Arugula", by=None), here=True).player
    question = press(desk.get(url("desk", night)), "Add and check in", name="Sam D\u2019Arugula")
    assert all("who" not in form["fields"] for form in forms_of(question))
    assert "Who is it?" in shown(press(question, "Check in"))
    assert "nobody was added" in shown(press(question, "Check in", who=first.public_id))
    assert "tells this one from the other" in shown(press(question, "Check in", who="new"))

    press(question, "Check in", who="new", nickname="junior")
    assert list(statuses(night).values()) == ["checked_in", "checked_in"]


def test_a_guest_is_asked_about_a_namesake_with_no_default(client, club, night):
    add_player(club, "Sam D'Arugula", by=None)
    question = press(client.get(url("tournament", night)), "Register", name="Sam D\u2019Arugula")
    assert "Who is it?" in shown(press(question, "Register"))
    assert (club.players.count(), statuses(night)) == (1, {})


def test_no_button_takes_the_place_of_check_in(desk, club, night):
    player = enter(night, add_player(club, "Basil", by=None)).player
    page = press(desk.get(url("desk", night)), "Check in Basil")
    buttons = [button for form in forms_of(page) for button in form["buttons"]]
    assert f'id="door-{player.public_id}"' in page.text
    assert f"door-{player.public_id}" not in [button.get("id") for button in buttons]


def test_a_guest_form_sent_twice_leads_to_the_one_link(client, club, night):
    page = client.get(url("tournament", night))
    first, second = (press(page, "Register", name="Basil") for _twice in range(2))
    assert first.redirect_chain == second.redirect_chain
    assert "Basil is registered" in shown(second)
    assert club.players.count() == 1

    other = press(Client().get(url("tournament", night)), "Register", name="Hazel")
    assert other.redirect_chain != first.redirect_chain


def test_five_minutes_sent_twice_are_five(desk, club):
    round_ = build.published(night := build.tournament(club, 4))
    page = press(press(desk.get(url("desk", night)), "Start the clock"), "Pause")
    before = night.rounds.get().clock_seconds_left
    for _twice in range(2):
        press(page, "+5 min")
    round_.refresh_from_db()
    assert round_.clock_seconds_left == before + 300


@pytest.mark.parametrize(
    ("route", "label"),
    [
        ("desk", "Discard"),
        ("desk", "Publish round 1"),
        ("penalties", "Remove"),
        ("tournament-settings", "Delete the tournament"),
        ("night-move", "Cancel the night"),
    ],
)
def test_a_button_sent_twice_ends_as_it_did_once(desk, club, route, label):
    build.draft(night := build.tournament(club, 4))
    penalties.add_penalty(night.entries.first(), 10, "Late", by=None)
    page = desk.get(url(route, night))
    first, second = (press(page, label) for _twice in range(2))
    assert (second.status_code, second.redirect_chain) == (200, first.redirect_chain)
    assert not list(second.context["messages"])


def test_a_night_whose_date_has_passed_is_closed_online_but_not_at_the_desk(desk, client, club):
    night = coming(club, starts_at=from_now(days=-2))
    assert "Online registration is closed" in shown(client.get(url("tournament", night)))
    assert ">Register<" not in client.get(club.get_absolute_url()).text
    client.post(url("register", night), {"name": "Basil"})
    for api, route, body in (
        (Api(), "guests/", {"name": "Kale"}),
        (Api(build.user()), "registration/", None),
    ):
        assert (
            api.refused(409, "POST", path_of(night) + route, body)["code"] == "registration_closed"
        )

    press(desk.get(url("desk", night)), "Add for later", name="Hazel")
    assert statuses(night) == {"Hazel": "registered"}


def test_nobody_is_promoted_once_play_has_begun(desk, organiser, club):
    night, api = coming(club, present=4, capacity=4), Api(organiser)
    waiting = enter(night, add_player(club, "Basil", by=None))
    build.published(night)
    press(desk.get(url("desk", night)), "Drop out")
    api.ok("PATCH", path_of(night), {"capacity": 6})
    assert api.get(f"{path_of(night)}entries/{waiting.public_id}/")["status"] == "waiting"

    at_the_door(desk, night, "Basil")
    assert statuses(night)["Basil"] == "checked_in"


def test_more_players_than_places_are_counted_as_playing(client, club):
    night = coming(club, present=4, capacity=4)
    for player in build.players(club, 5):
        entries.admit_regardless(night, player, by=None)
    assert "9 playing (4 places)" in shown(client.get(club.get_absolute_url()))


def test_a_reload_leaves_a_new_calendar_address_working(desk, club):
    page = desk.get(reverse("calendars", args=[club.slug]))
    address = re.search(r"/calendar/\w+/mine.ics", press(page, "Get my private address").text)[0]
    press(page, "Get my private address")
    assert Client().get(address).status_code == 200


def test_a_guest_with_a_members_name_must_say_who_is_meant(club, night, stranger):
    ann, bo = (add_player(club, name, by=None) for name in ("Ann Lee", "Bo Ray"))
    path, typed = f"{path_of(night)}guests/", {"name": "Ann Lee"}
    taken = stranger.refused(409, "POST", path, typed)
    assert (taken["code"], ann.public_id in taken["message"]) == ("name_taken", True)
    assert (
        stranger.refused(400, "POST", path, typed | {"player": bo.public_id})["field"] == "player"
    )
    stranger.post(path, typed | {"player": ann.public_id})
    assert night.entries.get().player == ann


def test_only_a_fellow_entrant_is_told_that_a_name_is_on_the_list(club, client, night):
    enter(night, ann := add_player(club, "Ann Lee", by=None))
    client.post(url("register", night), {"name": "Bo Ray"}, follow=True)
    typed = {"name": "Ann Lee", "who": ann.public_id}
    pages = [each.post(url("register", night), typed, follow=True) for each in (client, Client())]
    assert ["is on the list already." in shown(page) for page in pages] == [True, False]
    assert statuses(night) == {"Ann Lee": "registered", "Bo Ray": "registered"}


def test_undoing_a_check_in_gives_no_place_to_someone_who_left(club, api, night):
    entry = entries.withdraw(enter(night, "Ann Lee"), by=None)
    path = f"{path_of(night)}entries/{entry.public_id}/undo-check-in/"
    assert api.refused(409, "POST", path)["code"] == "not_checked_in"
    assert statuses(night) == {"Ann Lee": "withdrawn"}


def test_a_penalty_is_given_on_its_page(desk, night):
    entry = enter(night, "Ann Lee", here=True)
    typed = {"player": entry.player.public_id, "points": 25, "reason": "Came late"}
    assert "Came late" in shown(
        press(desk.get(url("penalties", night)), "Add the penalty", **typed)
    )
    assert list(entry.penalties.values_list("points", "reason")) == [(25, "Came late")]
