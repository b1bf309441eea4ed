"""A large mailing is written in steps, and clubs take turns at writing and at sending."""

import pytest

from salad_league.clubs.mail.models import Letter
from salad_league.clubs.mail.services import delivery
from tests.support import build
from tests.support.mail_rows import coming, enter, from_now, reachable
from tournaments import tasks
from tournaments.lifecycle.services import delete_tournament, finish_tournament
from tournaments.models import Mailing
from tournaments.news import services as news
from tournaments.notifications.services import mailings
from tournaments.notifications.services.messages import send_message

NAMES = ["ann", "bo", "cy", "di", "ed"]


@pytest.fixture(autouse=True)
def two_players_a_step(monkeypatch, smtp):
    monkeypatch.setattr(mailings, "PLAYERS_A_STEP", 2)


def five_in(club):
    return [reachable(club, name.title()) for name in NAMES]


def readers(mails):
    return sorted(mail["To"].partition("@")[0] for mail in mails)


def test_news_counts_everyone_at_once_and_the_sweep_writes_the_rest(club, smtp):
    five_in(club)
    reachable(club, "Flo", email="ANN@example.org")  # in another step than Ann
    post = news.publish(club, "Snow", mail=True, by=None)
    assert (post.letters, Letter.objects.count()) == (5, 2)
    assert readers(smtp.collect()) == NAMES
    assert not Mailing.objects.exists()


def test_a_post_that_is_taken_down_is_written_no_further(club, smtp):
    five_in(club)
    news.take_down(news.publish(club, "Snow", mail=True, by=None), by=None)
    assert smtp.collect() == []


def test_every_step_of_a_message_keeps_its_reply_address(club, night, organiser, smtp):
    for player in five_in(club):
        enter(night, player)
    smtp.collect()  # that they are registered
    message = send_message(night, "Parking", "Use the back lot.", replies=True, by=organiser)
    mails = smtp.collect()
    assert (message.letters, readers(mails)) == (5, NAMES)
    assert {mail["Reply-To"] for mail in mails} == {organiser.email}


def test_a_message_reaches_everyone_though_its_night_is_deleted_at_once(club, night, smtp):
    for player in five_in(club):
        enter(night, player)
    send_message(night, "No hall", "Sorry.", by=None)
    delete_tournament(night, by=None)
    assert readers(mail for mail in smtp.collect() if "No hall" in mail["Subject"]) == NAMES


def test_results_reach_everyone_with_the_whole_fields_size(club, smtp):
    night = coming(club, starts_at=from_now(minutes=-5))
    for player in five_in(club):
        enter(night, player, here=True)
    build.closed(night)
    finish_tournament(night, by=None)
    mails = smtp.collect()
    assert readers(mails) == NAMES
    assert all(" of 5, " in mail.text for mail in mails)


def test_two_clubs_mailings_are_written_in_turn(club):
    for each in (club, build.club("annex")):
        five_in(each)
        news.publish(each, "Snow", mail=True, by=None)
    tasks.write_mailings()
    clubs = Letter.objects.order_by("pk").values_list("mailbox__club__slug", flat=True)
    assert "".join(slug[0] for slug in clubs) == "hhaahhaaha"


def test_one_clubs_letter_does_not_wait_behind_anothers_mailing(club, smtp, monkeypatch):
    monkeypatch.setattr(delivery, "BATCH", 2)
    five_in(club)
    news.publish(club, "Snow", mail=True, by=None)
    tasks.write_mailings()
    reachable(annex := build.club("annex"), "Zed")
    news.publish(annex, "Sun", mail=True, by=None)
    assert [mail["Subject"] for mail in smtp.collect()].index("[Annex] Sun") == 1
