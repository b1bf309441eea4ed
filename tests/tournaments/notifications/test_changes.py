"""Entrants hear of a night that is moved, cancelled or reinstated, and the rest are phoned."""

import re
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from icalendar import Calendar

from salad_league.clubs.mail.models import Letter
from salad_league.clubs.mail.services.contacts import keep_contact
from salad_league.clubs.services.players import add_player
from tests.support import build
from tests.support.api import Api, path_of
from tests.support.browsing import press, shown, signed_in, url
from tests.support.mail_rows import coming, enter, from_now, reachable
from tests.support.nights import ranking
from tests.tournaments.seasons import build as seasons
from tournaments.entries.services import entries
from tournaments.lifecycle import services as tournaments
from tournaments.models import GuestContact
from tournaments.seasons.services import final


@pytest.fixture
def later(smtp, monkeypatch):
    """Lets five minutes pass, and gives the mail that arrives."""

    def wait():
        then = timezone.now() + timedelta(minutes=5)
        monkeypatch.setattr(timezone, "now", lambda: then)
        return smtp.collect()

    return wait


@pytest.fixture
def full(smtp, club, ann):
    """Ann has the one place, and Basil waits."""
    night = coming(club, capacity=1, venue="Hall")
    for player in (ann, reachable(club, "Basil")):
        enter(night, player)
    smtp.collect()
    return night


@pytest.fixture
def api(organiser):
    return Api(organiser)


def news(mails):
    return sorted((m["To"].partition("@")[0], m["Subject"].partition("] ")[2]) for m in mails)


def both(headline):
    return [("ann", f"{headline}: Night"), ("basil", f"{headline}: Night")]


def in_words(moment, club):
    return date_format(timezone.localtime(moment, club.zone), "DATETIME_FORMAT")


def test_changes_within_minutes_make_one_letter_of_the_net_change(smtp, later, api, club, full):
    for change in ({"starts_at": from_now(days=9)}, {"starts_at": (last := from_now(days=8))}):
        api.ok("PATCH", path_of(full), {"starts_at": change["starts_at"].isoformat()})
    api.ok("PATCH", path_of(full), {"venue": "Library"})
    assert smtp.collect() == []

    mails = later()
    assert news(mails) == both("New date or time")
    moved = f"moved from {in_words(full.starts_at, club)} to {in_words(last, club)}"
    assert moved in mails[0].text
    assert "from Hall to Library" in mails[0].text
    assert later() == []


def test_cancelling_and_reinstating_each_make_a_letter(later, desk, full):
    press(desk.get(url("night-move", full)), "Cancel the night")
    assert news(later()) == both("Cancelled")
    press(desk.get(url("desk", full)), "Reinstate")
    assert news(later()) == both("On again")


def test_a_change_that_is_taken_back_tells_only_those_who_saw_it(smtp, later, api, club, full):
    api.post(path_of(full) + "cancel/")
    api.post(path_of(full) + "reinstate/")
    api.ok("PATCH", path_of(full), {"venue": "Library"})
    enter(full, reachable(club, "Hazel"))
    assert "Library" in smtp.collect()[0].text
    api.ok("PATCH", path_of(full), {"venue": "Hall"})
    assert news(later()) == [("hazel", "New venue: Night")]


def test_a_notice_that_could_not_go_is_folded_into_the_next(smtp, later, api, full):
    smtp.refusals["ann@example.org"] = "451 Try later"
    api.ok("PATCH", path_of(full), {"starts_at": from_now(days=9).isoformat()})
    assert news(later()) == [("basil", "New date or time: Night")]
    smtp.refusals.clear()
    api.ok("PATCH", path_of(full), {"venue": "Library"})
    assert news(later()) == [("ann", "New date or time: Night"), ("basil", "New venue: Night")]


def test_someone_who_withdraws_meanwhile_hears_nothing(later, api, full):
    api.ok("PATCH", path_of(full), {"venue": "Library"})
    entries.withdraw(full.entries.last(), by=None)
    assert news(later()) == [("ann", "New venue: Night")]


def test_a_move_to_tomorrow_brings_no_reminder_on_top(later, api, full):
    api.ok("PATCH", path_of(full), {"starts_at": from_now(hours=20).isoformat()})
    assert news(later()) == both("New date or time")


def test_a_cancellation_at_the_last_minute_goes_at_once(smtp, api, club, ann):
    enter(night := coming(club, starts_at=from_now(minutes=-2)), ann)
    tournaments.update_tournament(night, by=None, starts_at=from_now(minutes=5))
    smtp.collect()
    api.post(path_of(night) + "cancel/")
    assert news(smtp.collect()) == [("ann", "Cancelled: Night")]


def test_other_settings_and_past_nights_tell_nobody(later, desk, api, club, ann, full):
    press(desk.get(url("tournament-settings", full)), "Save", planned_rounds="4")
    enter(past := coming(club, starts_at=from_now(days=-3)), ann)
    api.ok("PATCH", path_of(past), {"venue": "Library"})
    api.post(path_of(past) + "cancel/")
    assert later() == []


def test_deleting_a_night_tells_of_it_as_cancelled(later, api, full):
    api.ok("DELETE", path_of(full))
    mails = later()
    assert news(mails) == both("Cancelled")
    assert full.public_id not in mails[0].text


def test_closing_a_season_tells_the_entrants_of_its_final(smtp, later, desk, club):
    season, [night] = seasons.season(club, nights=1)
    players = [reachable(club, name) for name in ("Ann", "Basil", "Hazel", "Kale")]
    keep_contact(players[0], by=None, email="", phone="613 555 0101")
    seasons.play(night, players)
    final.create_final(season, 3, from_now(days=7), by=None)
    smtp.collect()

    page = press(desk.get(url("season-close", season)), "Cancel it and close")
    assert "Ann (613 555 0101)" in shown(page)
    assert news(later()) == [(n, "Cancelled: Winter, final") for n in ("basil", "hazel", "kale")]


def test_the_admin_tells_entrants_and_says_whom_to_phone(later, club, full):
    enter(full, add_player(club, "Hazel", by=None))
    admin = signed_in(build.user(is_superuser=True))
    chosen = {"action": "cancel", "_selected_action": full.pk}
    page = admin.post(reverse("admin:tournaments_tournament_changelist"), chosen, follow=True)
    assert "no letter reaches them: Hazel" in shown(page)
    assert news(later()) == both("Cancelled")


@pytest.mark.parametrize(
    ("route", "label", "typed"),
    [
        ("night-move", "Cancel the night", {}),
        ("night-move", "Move it", {"starts_at": f"{from_now(days=9):%Y-%m-%dT%H:%M}"}),
        ("tournament-settings", "Save", {"venue": "Library"}),
        ("tournament-settings", "Delete", {}),
    ],
)
def test_with_no_mail_the_organiser_sees_whom_to_phone(desk, night, ann, route, label, typed):
    enter(night, ann)
    assert "Ann (613 555 0101)" in shown(press(desk.get(url(route, night)), label, **typed))
    assert label == "Delete" or "1 to phone" in shown(desk.get(url("desk", night)))
    assert not Letter.objects.exists()


def as_guest(night, name, **typed):
    return press(Client().get(url("tournament", night)), "Register", name=name, **typed)


def test_a_guests_link_shows_the_date_a_cancellation_and_the_rank(api, club):
    night = coming(club, present=3, venue="Library")
    page = as_guest(night, "Basil")
    link, phone = page.request["PATH_INFO"], page.client
    assert f"{in_words(night.starts_at, club)}<br>Library" in page.text

    api.post(path_of(night) + "cancel/")
    assert "will not be played" in shown(phone.get(link))
    assert "Check in at the desk" not in shown(phone.get(link))

    api.post(path_of(night) + "reinstate/")
    basil = entries.check_in(night.entries.last(), by=None).player
    build.closed(night)
    rank = ranking(night).index(basil) + 1
    assert f"Your rank so far is {rank} of 4." in shown(phone.get(link))
    api.post(path_of(night) + "finish/")
    assert f"Basil finished with rank {rank} of 4." in shown(phone.get(link))


def confirm(mail):
    press(Client().get(re.search(r"/confirm/\w+/", mail.text)[0]), "Confirm my address")


def test_a_guests_address_is_confirmed_once_for_a_club(smtp, api, club, night):
    second, third, address = coming(club), coming(club), {"email": "basil@example.org"}
    basil = Api().post(path_of(night) + "guests/", {"name": "Basil", **address})["player"]
    again = {"name": "Basil", "player": basil, **address}
    Api().post(path_of(second) + "guests/", again)
    confirm(smtp.collect()[0])
    assert [api.rows(path_of(each) + "to-phone/") for each in (night, second)] == [[], []]

    GuestContact.objects.all().delete()  # as they are, 30 days after their nights
    Api().post(path_of(third) + "guests/", again | {"email": "Basil@example.org"})
    assert news(smtp.collect()) == [("Basil", "You are registered: Night")]

    as_guest(coming(build.club("rival")), "Basil", **address)
    assert news(smtp.collect()) == [("basil", "Confirm your address: Night")]


def test_a_confirmed_address_cannot_be_flooded_with_entries(smtp, night):
    as_guest(night, "Basil", email="basil@example.org")
    confirm(smtp.collect()[0])
    for number in range(8):
        as_guest(night, f"Guest {number}", email="basil@example.org")
    assert sum("You are registered" in mail["Subject"] for mail in smtp.collect()) == 3


def test_a_feed_with_no_nights_has_a_component_and_no_event(client, club):
    feed = Calendar.from_ical(client.get(reverse("calendar-club", args=[club.slug])).content)
    [zone] = feed.subcomponents
    assert (zone.name, zone["tzid"]) == ("VTIMEZONE", "UTC")
    assert set(zone.subcomponents[0]) == {"DTSTART", "TZOFFSETFROM", "TZOFFSETTO"}
