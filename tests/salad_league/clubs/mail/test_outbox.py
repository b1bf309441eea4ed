"""Letters reach a real mail server once each, whatever it and the workers do."""

from datetime import timedelta

import pytest
from django.core.mail import get_connection
from django.db import transaction
from django.utils import timezone

from salad_league.clubs import tasks
from salad_league.clubs.jobs.models import Setback
from salad_league.clubs.mail.models import Letter
from salad_league.clubs.mail.services import delivery
from salad_league.clubs.mail.services.contacts import keep_contact
from salad_league.core.web.admin import admin_url
from tests.crosscutting.races.test_races import at_once
from tests.support import build
from tests.support.mail_rows import enter, reachable
from tournaments.lifecycle import services as tournaments
from tournaments.notifications.services.messages import send_message

BUSY = "451 Try again later"


def time_passes():
    Letter.objects.update(due_at=timezone.now())


def minutes_to_wait():
    return round((Letter.objects.get().due_at - timezone.now()) / timedelta(minutes=1))


def test_a_letter_is_written_and_undone_with_its_transaction(smtp, night, ann):
    with transaction.atomic():
        enter(night, ann)
        assert Letter.objects.count() == 1
        transaction.set_rollback(True)
    assert smtp.collect() == []
    enter(night, ann)
    assert len(smtp.collect()) == 1
    assert smtp.collect() == []
    assert Letter.objects.values_list("status", "body").get() == ("sent", "")


def test_a_server_that_refuses_and_later_accepts(smtp, night, ann):
    smtp.refusals["ann@example.org"] = BUSY
    enter(night, ann)
    for wait in (1, 2, 4):
        assert smtp.collect() == smtp.collect() == []
        assert minutes_to_wait() == wait
        time_passes()
    assert smtp.asked == 3
    assert "451" in Letter.objects.get().error
    smtp.refusals.clear()
    assert len(smtp.collect()) == 1
    assert Letter.objects.values_list("status", "attempts", "error").get() == ("sent", 4, "")


def test_a_server_that_is_down_for_a_while(smtp, club, night, ann):
    enter(night, ann)
    enter(night, reachable(club, "Bo"))
    smtp.stop()
    arrived = smtp.collect()
    smtp.start()
    assert arrived == []
    assert Letter.objects.filter(status="waiting", error__contains="Connection").count() == 2
    time_passes()
    assert len(smtp.collect()) == 2


@pytest.mark.parametrize(
    "answer", ["554 5.7.1 Relay access denied", "530 5.7.0 Sign in", "550 relay not permitted"]
)
def test_a_refused_login_or_relay_is_retried_and_shown_to_the_operator(
    smtp, client, night, ann, answer
):
    smtp.refusals["ann@example.org"] = answer
    enter(night, ann)
    for _ in range(3):
        assert smtp.collect() == []
        time_passes()
    client.force_login(build.user(is_superuser=True))
    assert answer[4:] in client.get(admin_url(Setback, "changelist")).text
    assert "work:" in client.get("/healthz").text
    smtp.refusals.clear()
    assert len(smtp.collect()) == 1
    assert "work:" not in client.get("/healthz").text


def test_an_unknown_user_behind_a_relay_is_the_letters_own_fault(smtp, night, ann):
    smtp.refusals["ann@example.org"] = "550 5.1.1 User unknown in relay recipient table"
    enter(night, ann)
    smtp.collect()
    assert (Letter.objects.get().status, Setback.objects.count()) == ("failed", 0)


def test_a_slow_server_has_as_long_as_rfc_5321_gives_it(smtp):
    with get_connection() as server:
        assert server.connection.sock.gettimeout() == 600
    assert timedelta(seconds=600) < delivery.CLAIM


def test_it_gives_up_in_the_end(smtp, night, ann):
    smtp.refusals["ann@example.org"] = BUSY
    enter(night, ann)
    for _ in range(delivery.MAX_ATTEMPTS + 2):
        delivery.send_due()
        assert minutes_to_wait() <= 240
        time_passes()
    assert (Letter.objects.get().status, smtp.asked) == ("failed", delivery.MAX_ATTEMPTS)


def test_an_unknown_address_fails_alone_and_an_operator_sends_it_again(
    smtp, client, club, night, ann
):
    smtp.refusals["ann@example.org"] = "550 No such user"
    enter(night, ann)
    enter(night, reachable(club, "Bo"))
    assert [mail["To"] for mail in smtp.collect()] == ["bo@example.org"]
    client.force_login(build.user(is_superuser=True))
    outbox = admin_url(Letter, "changelist")
    listed = client.get(outbox, {"errors": "yes"}).text
    assert "No such user" in listed
    assert "bo@example.org" not in listed
    smtp.refusals.clear()
    everything = list(Letter.objects.values_list("pk", flat=True))
    client.post(outbox, {"action": "retry", "_selected_action": everything})
    assert [mail["To"] for mail in smtp.collect()] == ["ann@example.org"]
    assert club.audit_entries.filter(action="mail.retried").count() == 1


@pytest.mark.django_db(transaction=True)
def test_several_workers_send_each_letter_once(smtp, club, night):
    for number in range(30):
        enter(night, reachable(club, f"P{number}"))
    at_once([tasks.send_letters] * 4)
    assert sorted(mail["To"] for mail in smtp.received) == sorted(
        f"p{number}@example.org" for number in range(30)
    )


def test_a_dead_workers_letter_is_taken_up_when_its_claim_runs_out(smtp, night, ann):
    enter(night, ann)
    assert delivery._claim(Letter.objects.get())
    assert smtp.collect() == []
    time_passes()
    assert len(smtp.collect()) == 1


def test_a_corrected_address_gets_none_of_what_was_waiting(smtp, night, ann):
    enter(night, ann)
    keep_contact(ann, email="anne@example.org", by=None)
    assert smtp.collect() == []


def test_old_letters_are_cleared(smtp, club, night, ann):
    enter(night, ann)
    Letter.objects.update(created_at=timezone.now() - timedelta(days=31), status="sent")
    enter(night, reachable(club, "Bo"))
    smtp.collect()
    assert Letter.objects.get().to == "bo@example.org"


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Snow\r\nBcc: cy@example.org", "Snow Bcc: cy@example.org"),
        ("=?utf-8?q?Hidden=0Aline?=", "=?utf-8?q?Hidden=0Aline?="),
        ("Łódź 李 " * 11 + "!", "Łódź 李 " * 11 + "!"),
    ],
)
def test_what_people_type_stays_text(smtp, night, ann, typed, shown):
    tournaments.update_tournament(night, name="Q&A <night>", by=None)
    enter(night, ann, here=True)
    text = "<b>Tom & Jerry's</b> {{ page }}\n.\nBcc: cy@example.org\n" + "é" * 1500
    send_message(night, typed, text, by=None)
    [mail] = smtp.collect()
    # A long header is folded after its colon, and the parser keeps that space.
    assert (mail["Subject"].lstrip(), mail.recipients) == (f"[Hall] {shown}", ["ann@example.org"])
    assert mail.get_content_type() == "text/plain"
    assert mail.text.startswith(text)
    assert "Q&A <night>" in mail.text
