"""Opting out, what a stranger can do with the guests' form, and who sees contact details."""

import re

import pytest
from django.test import Client
from django.urls import reverse

from salad_league.accounts.services import mark_verified
from salad_league.clubs.mail.models import Contact, Letter
from salad_league.clubs.mail.services.contacts import change_own_contact
from salad_league.clubs.models import Role
from salad_league.clubs.services.links import issue_link
from tests.support import build
from tests.support.api import Api, path_of
from tests.support.mail_rows import coming, enter, from_now, guest, reachable
from tests.support.sweeps import sweep_once
from tournaments.entries.services import entries, registration
from tournaments.lifecycle import services as tournaments
from tournaments.models import GuestContact
from tournaments.notifications.queries import to_phone
from tournaments.notifications.services import guest_contacts
from tournaments.notifications.services.messages import send_message
from tournaments.players.services.merging import merge_players, undo_merge
from tournaments.privacy.services.anonymising import anonymise_player


def link_in(mail, kind):
    return re.search(rf"/{kind}/\w+/", mail.text)[0]


def test_the_link_in_a_letter_stops_mail_even_what_is_waiting(smtp, club, night, ann):
    enter(night, ann)
    [mail] = smtp.collect()
    link, program = link_in(mail, "stop"), Client(enforce_csrf_checks=True)
    assert mail["List-Unsubscribe"].strip() == f"<http://127.0.0.1:8000{link}>"
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    assert "Stop this mail" in program.get(link).text
    assert to_phone(night) == []
    send_message(night, "Snow", "Stay home.", by=None)
    assert program.post(link, {"List-Unsubscribe": "One-Click"}).status_code == 200
    enter(coming(club), reachable(club, "Other", email="ANN@example.org"))
    assert smtp.collect() == []
    assert [each.why for each in to_phone(night)] == ["opted_out"]
    refusal = Api.as_player(ann).refused(409, "PATCH", "me/contact/", {"wants_mail": True})
    assert refusal["code"] == "address_stopped"
    program.post(link, {"resume": "yes"})
    enter(coming(club), ann)
    assert len(smtp.collect()) == 1


def test_a_player_opts_out_and_in_on_their_own_page(smtp, client, club, ann):
    client.get(issue_link(ann, by=None).url)
    page = reverse("own-contact", args=[club.slug])
    for typed, letters in [({}, 0), ({"wants_mail": "on"}, 1)]:
        assert client.post(page, {"phone": "613 555 0199", **typed}).status_code == 302
        enter(coming(club), ann)
        assert len(smtp.collect()) == letters
    assert Contact.objects.get().phone == "613 555 0199"


def test_an_account_can_resume_its_own_address(smtp, client, night):
    mark_verified(user := build.user())
    registration.register(night, user)
    client.post(link_in(smtp.collect()[0], "stop"))
    assert Api(user).get("me/contact/")["wants_mail"] is False
    assert Api(user).ok("PATCH", "me/contact/", {"wants_mail": True})["wants_mail"] is True


def test_a_guests_address_gets_nothing_they_typed_until_it_is_confirmed(smtp, client, club):
    night = coming(club, capacity=1)
    first = guest(night, "First")
    typed = {"name": "Buy pills", "email": "gil@example.org", "phone": "613 555 0107"}
    page = client.post(reverse("register", args=[club.slug, night.public_id]), typed, follow=True)
    assert "follow the link" in page.text
    [mail] = smtp.collect()
    assert "pills" not in str(mail)
    assert "0107" not in mail.text
    reader = Client()
    reader.get(link := link_in(mail, "confirm"))
    listed = [(each.why, each.guest_phone) for each in to_phone(night)]
    assert listed == [("unconfirmed", "613 555 0107"), ("no_address", "")]
    assert "number 1 on the waiting list" in reader.post(link).text
    assert not reader.session.keys()
    entries.withdraw(first, by=None)
    assert smtp.subjects() == [("gil", "[Hall] You have a place: Night")]


def test_a_stranger_cannot_take_over_a_players_details(smtp, client, club, night, ann):
    entry = guest(night, ann, email="stranger@example.org", phone="613 555 0166")
    to_ann, to_stranger = sorted(smtp.collect(), key=lambda mail: mail["To"])
    assert to_ann["To"] == "ann@example.org"
    client.post(link_in(to_stranger, "confirm"))
    assert Contact.objects.values_list("email", "phone").get() == (to_ann["To"], "613 555 0101")
    entries.withdraw(entry, by=None)
    enter(night, ann)
    enter(coming(club), ann)
    assert {mail["To"] for mail in smtp.collect()} == {"ann@example.org"}
    assert not GuestContact.objects.exists()


def test_registering_again_and_again_fills_nobodys_inbox(smtp, club, night, ann):
    elsewhere, arrived = coming(build.club("rival")), []
    for number in range(6):
        entry = guest(night, ann, email=f"v.ic+{number}@example.org")
        guest(elsewhere, f"Guest {number}", email="VIC@example.org")
        arrived += [mail["To"][0].lower() for mail in smtp.collect()]
        entries.withdraw(entry, by=None)
    assert sorted(arrived) == list("aaavvv")


def test_a_club_asks_only_so_many_addresses_a_day(smtp, night, monkeypatch):
    monkeypatch.setattr(guest_contacts, "MAX_FROM_A_CLUB_A_DAY", 2)
    for number in range(3):
        guest(night, f"Guest {number}", email=f"guest{number}@example.org")
    assert (Letter.objects.count(), night.entries.count()) == (2, 3)


@pytest.mark.parametrize(
    "bad",
    [
        {"email": "a@example.org, b@example.org"},
        {"email": "a@example.org\nBcc: b@example.org"},
        {"email": '"a,b"@example.org'},
        {"email": "=?utf-8?q?a?=@example.org"},
        {"phone": "call me"},
    ],
)
def test_bad_details_are_refused_by_name_and_enter_nobody(smtp, night, bad):
    refusal = Api().refused(400, "POST", f"{path_of(night)}guests/", {"name": "Gil", **bad})
    assert [refusal["field"]] == list(bad)
    assert not night.entries.exists()


def test_only_organisers_see_contact_details(smtp, client, club, desk, organiser, night, ann):
    page = reverse("player-contact", args=[club.slug, ann.public_id])
    desk.post(page, {"phone": "613 555 0188", "email": "secret@example.org"})
    enter(night, ann)
    body = {"name": "Gil", "email": "secret2@example.org", "phone": "613 555 0177"}
    Api().post(f"{path_of(night)}guests/", body)
    path = f"players/{ann.public_id}/"
    assert Api(organiser).get(f"{path}contact/")["email"] == "secret@example.org"
    client.force_login(door := build.member(club, Role.DOOR))
    pages = [night.get_absolute_url(), f"{night.get_absolute_url()}desk/", ann.get_absolute_url()]
    seen = [client.get(url).text for url in pages]
    seen += [Api(door).get(url) for url in (path, "players/", f"{path_of(night)}entries/")]
    assert not re.search(r"secret2?@|555 01", str([seen, list(club.audit_entries.values("data"))]))


def test_a_guests_details_are_forgotten_a_month_after_the_night(club, night):
    guest(night, "Gil", phone="613 555 0107")
    guest(coming(club), "Hal", phone="613 555 0108")
    tournaments.update_tournament(night, starts_at=from_now(days=-31), by=None)
    sweep_once()
    assert GuestContact.objects.get().phone == "613 555 0108"


def test_a_merge_fills_gaps_keeps_an_opt_out_and_can_be_undone(smtp, club, night):
    keep, twin = reachable(club, "Ann"), reachable(club, "Anne", phone="613 555 0102")
    enter(night, keep)
    guest(night, twin, phone="613 555 0103")
    change_own_contact(twin, wants_mail=False, by=None)
    details = Contact.objects.order_by("email").values_list("email", "phone", "wants_mail")
    before = list(details.all())
    merge = merge_players(keep, twin, by=None)
    assert list(details.all()) == [("ann@example.org", "613 555 0102", False)]
    assert GuestContact.objects.get().entry.player == keep
    twin = undo_merge(merge, by=None)
    assert list(details.all()) == before
    assert GuestContact.objects.get().entry.player == twin


def test_a_leaver_leaves_no_details_letters_or_calendar(smtp, client, organiser, night, ann):
    guest(night, ann, email="ann2@example.org", phone="613 555 0103")
    feed = Api.as_player(ann).post("me/calendar/")["player_url"]
    anonymise_player(ann, by=None)
    assert [model.objects.count() for model in (Contact, GuestContact, Letter)] == [0, 0, 0]
    assert client.get(feed).status_code == 404
    path = f"players/{ann.public_id}/contact/"
    assert Api(organiser).refused(409, "PATCH", path, {"phone": "555 0101"})["code"] == "anonymised"
