from datetime import timedelta

from django.test import Client
from django.urls import reverse
from icalendar import Calendar

from salad_league.clubs.models import Role
from salad_league.clubs.services import clubs, links
from tests.support import build
from tests.support.api import Api
from tests.support.mail_rows import coming, enter, from_now, guest
from tournaments.entries.services import entries
from tournaments.lifecycle import services as tournaments
from tournaments.seasons.services.nights import cancel_night

FEED = "/clubs/hall/calendar.ics"


def events(url):
    response = Client().get(url)
    assert response["Content-Type"] == "text/calendar; charset=utf-8"
    return Calendar.from_ical(response.content).walk("VEVENT")


def test_a_moved_then_cancelled_night_is_the_same_event_revised(night):
    [first] = events(FEED)
    assert first.start == night.starts_at
    assert first.end - first.start == timedelta(minutes=3 * 45)
    tournaments.update_tournament(night, starts_at=(later := from_now(days=9)), by=None)
    [moved] = events(FEED)
    cancel_night(night, by=None)
    [off] = events(FEED)
    assert first["UID"] == moved["UID"] == off["UID"]
    assert first["SEQUENCE"] < moved["SEQUENCE"] < off["SEQUENCE"]
    assert (moved.start, moved["STATUS"]) == (later, "CONFIRMED")
    assert (off["STATUS"], off["SUMMARY"]) == ("CANCELLED", "Cancelled: Night")


def test_a_nights_page_links_to_its_event_whose_text_stays_text(client, club, night):
    notes = "Tea; cake, 李\r\nEND:VEVENT\rBEGIN:VEVENT\x07"
    tournaments.update_tournament(night, description=notes, venue="1, High St", by=None)
    url = reverse("calendar-night", args=[club.slug, night.public_id])
    assert url in client.get(night.get_absolute_url()).text
    [event] = events(url)
    assert event["DESCRIPTION"].startswith("Tea; cake, 李\nEND:VEVENT\nBEGIN:VEVENT\n\nhttp")
    assert (event["LOCATION"], event["UID"]) == ("1, High St", events(FEED)[0]["UID"])


def test_a_players_feed_follows_their_entries(club, night, ann):
    full = coming(club, capacity=1, starts_at=from_now(days=14))
    first = guest(full, "Gil")
    coming(club)
    own, _waiting = enter(night, ann), enter(full, ann)
    url = Api.as_player(ann).post("me/calendar/")["player_url"]
    assert [event["STATUS"] for event in events(url)] == ["CONFIRMED", "TENTATIVE"]
    entries.withdraw(first, by=None)
    entries.withdraw(own, by=None)
    assert [(event["STATUS"], event.start) for event in events(url)] == [
        ("CONFIRMED", full.starts_at)
    ]
    links.revoke_links(ann, by=None)
    assert Client().get(url).status_code == 404


def test_a_members_only_feed_needs_a_secret_and_a_membership(client, club, night):
    clubs.update_club(club, is_public=False, by=None)
    assert client.get(FEED).status_code == 302
    member = build.member(club, Role.MEMBER)
    url = Api(member).post("me/calendar/")["club_url"]
    assert len(events(url)) == 1
    member.memberships.all().delete()
    assert client.get(url).status_code == 404


def test_an_address_is_shown_once_replaced_and_revoked(desk, club, organiser):
    page = reverse("calendars", args=[club.slug])
    old, new = (desk.post(page).context["feeds"][0][1] for _ in range(2))
    assert new not in desk.get(page).text
    assert (Client().get(old).status_code, events(new)) == (404, [])
    desk.post(reverse("calendar-revoke", args=[club.slug]))
    assert Client().get(new).status_code == 404
    newest = Api(organiser).post("me/calendar/")["player_url"]
    Api(organiser).ok("DELETE", "me/calendar/")
    assert Client().get(newest).status_code == 404


def test_a_feed_takes_the_same_queries_for_any_number_of_nights(club, django_assert_num_queries):
    for _ in range(5):
        coming(club)
    with django_assert_num_queries(2):
        assert len(events(FEED)) == 5
