"""Who is written to, and when."""

from datetime import UTC, datetime

import pytest
from django.urls import reverse

from salad_league.accounts.services import mark_verified
from salad_league.clubs.mail.models import Letter
from salad_league.clubs.models import Role
from salad_league.core.errors import Conflict
from tests.support import build
from tests.support.api import Api, path_of
from tests.support.mail_rows import coming, enter, from_now, reachable
from tests.support.sweeps import sweep_once
from tournaments.entries.services import entries, registration
from tournaments.lifecycle import services as tournaments
from tournaments.notifications.services import messages
from tournaments.rounds.services import as_played, rounds
from tournaments.seasons.services.nights import cancel_night, reinstate_night


def four(club):
    return [reachable(club, name) for name in ("Ann", "Bo", "Cy", "Di")]


def test_an_entry_the_waiting_list_and_a_promotion(smtp, club, ann):
    start = datetime(2190, 1, 8, 0, 30, tzinfo=UTC)
    night = coming(club, capacity=1, venue="The hall", starts_at=start)
    first = enter(night, ann)
    enter(night, reachable(club, "Bo"))
    to_ann, to_bo = smtp.collect()
    assert to_ann["Subject"] == "[Hall] You are registered: Night"
    assert "Thursday, Jan. 7, 2190, 7:30 p.m.\nThe hall" in to_ann.text
    assert night.get_absolute_url() in to_ann.text
    assert "number 1 on the waiting list" in to_bo.text
    entries.withdraw(first, by=None)
    assert smtp.subjects() == [("bo", "[Hall] You have a place: Night")]


def test_an_account_is_written_to_only_at_a_verified_address(smtp, club, night):
    unverified, verified = build.user(), build.user()
    mark_verified(verified)
    registration.register(night, unverified)
    registration.register(night, verified)
    assert [mail["To"] for mail in smtp.collect()] == [verified.email]


def test_an_entry_by_the_api_is_confirmed_and_a_walk_in_is_not(smtp, club, organiser, night, ann):
    enter(night, reachable(club, "Bo"), here=True)
    Api(organiser).post(f"{path_of(night)}entries/", {"player": ann.public_id})
    assert smtp.subjects() == [("ann", "[Hall] You are registered: Night")]


def test_one_reminder_for_each_start_to_those_with_a_place(smtp, club):
    night = coming(club, capacity=2)
    gone, *_others = [enter(night, player) for player in four(club)]
    entries.withdraw(gone, by=None)
    assert not any("Reminder" in subject for _to, subject in smtp.subjects())
    for hours in (20, 21):
        club.tournaments.update(starts_at=from_now(hours=hours))  # as if the days had passed
        assert smtp.subjects() == [(to, "[Hall] Reminder: Night") for to in ("bo", "cy")]
        assert smtp.collect() == []


def test_a_late_entry_gets_no_reminder_as_well(smtp, club, ann):
    enter(coming(club, starts_at=from_now(hours=5)), ann)
    assert smtp.subjects() + smtp.subjects() == [("ann", "[Hall] You are registered: Night")]


def test_a_cancelled_night_takes_back_what_is_unsent(smtp, club, ann):
    night = coming(club, starts_at=from_now(hours=5))
    enter(night, ann)
    cancel_night(night, by=None)
    assert smtp.collect() == []
    reinstate_night(night, by=None)
    assert smtp.subjects() == [("ann", "[Hall] Reminder: Night")]


def test_results_go_once_to_those_who_played(smtp, club):
    night = coming(club, starts_at=from_now(hours=-2))
    for player in four(club):
        enter(night, player, here=True)
    enter(night, reachable(club, "Absent"))
    build.closed(night)
    tournaments.finish_tournament(night, by=None)
    arrived = smtp.collect()
    assert sorted(mail["To"][:2] for mail in arrived) == ["an", "bo", "cy", "di"]
    [winner] = [mail for mail in arrived if "Your rank is 1 of 4" in mail.text]
    assert "12 place points" in winner.text
    assert f"1. {winner['To'].partition('@')[0].title()}" in arrived[0].text
    tournaments.finish_tournament(tournaments.reopen_tournament(night, by=None), by=None)
    assert smtp.collect() == []


def test_a_night_typed_in_next_day_and_the_demo_send_nothing(smtp, club, owner):
    mark_verified(owner)
    night, players = coming(club, starts_at=from_now(hours=-15)), four(club)
    enter(night, players[0])
    round_ = as_played.type_in_round(night, [players], [], by=None)
    rounds.close_round(build.scored(round_), by=None)
    tournaments.finish_tournament(night, by=None)
    build.demo_club(owner)
    assert smtp.collect() == []
    assert not Letter.objects.exists()


def test_a_message_goes_to_entrants_and_the_rest_are_listed_to_phone(smtp, club, desk, organiser):
    night = coming(club, capacity=1)
    for player in [*four(club)[:3], reachable(club, "Ed", email="", phone="613 555 0105")]:
        entry = enter(night, player)
        if player.name == "Cy":
            entries.withdraw(entry, by=None)
    smtp.collect()
    smtp.refusals["ann@example.org"] = "550 No such user"
    page = reverse("reach-entrants", args=[club.slug, night.public_id])
    typed = {"subject": "Snow", "text": "Stay home.", "replies": "on", "csrfmiddlewaretoken": "x"}
    assert desk.post(page, typed).status_code == desk.post(page, typed).status_code == 302
    [mail] = smtp.collect()
    assert (mail["To"], mail["Reply-To"]) == ("bo@example.org", organiser.email)
    assert 'href="tel:6135550105"' in desk.get(page).text
    listed = Api(organiser).rows(f"{path_of(night)}to-phone/")
    assert [(row["name"], row["why"]) for row in listed] == [
        ("Ann", "undelivered"),
        ("Ed", "no_address"),
    ]


def test_messages_by_the_api_are_limited(smtp, organiser, night, ann):
    api, path, body = Api(organiser), f"{path_of(night)}messages/", {"subject": "A", "text": "B"}
    assert api.refused(409, "POST", path, body)["code"] == "nobody_to_mail"
    enter(night, ann, here=True)
    for _ in range(messages.MAX_MESSAGES_A_DAY):
        assert api.post(path, body)["letters"] == 1
    assert api.refused(409, "POST", path, body)["code"] == "too_many_messages"
    arrived = smtp.collect()
    assert len(arrived) == len(api.rows(path)) == messages.MAX_MESSAGES_A_DAY
    assert organiser.email not in str(arrived[0])


def test_with_no_mail_nothing_is_queued_or_offered(club, client, desk, ann):
    night = coming(club, starts_at=from_now(hours=5))
    enter(night, ann)
    sweep_once()
    with pytest.raises(Conflict, match="sends no mail"):
        messages.send_message(night, "Snow", "Stay home.", by=None)
    assert not Letter.objects.exists()
    listed = desk.get(reverse("reach-entrants", args=[club.slug, night.public_id])).text
    assert "613 555 0101" in listed
    assert "Send the message" not in listed
    public = client.get(night.get_absolute_url()).text
    assert 'name="phone"' in public
    assert 'name="email"' not in public
    registration.register(night, user := build.member(club, Role.MEMBER))
    client.force_login(user)
    assert "wants_mail" not in client.get(reverse("own-contact", args=[club.slug])).text


def test_the_phone_list_takes_no_more_queries_for_more_entrants(
    smtp, club, desk, night, ann, django_assert_max_num_queries
):
    page = reverse("reach-entrants", args=[club.slug, night.public_id])
    enter(night, ann)
    with django_assert_max_num_queries(30) as few:
        desk.get(page)
    count = len(few)
    for player in four(club) + build.players(club, 4):
        enter(night, player)
    with django_assert_max_num_queries(count):
        desk.get(page)
