"""The links in a letter, followed by a program."""

import re

import pytest
from django.urls import resolve

from tests.support import mail_rows
from tests.support.api import Api
from tournaments.models import GuestContact
from tournaments.notifications.services.messages import send_message


def secret_in(mail, route):
    links = (resolve(path) for path in re.findall(r"http://[^/\s]+(/\S+)", mail.text))
    return next(link.kwargs["secret"] for link in links if link.url_name == route)


def test_mail_is_stopped_and_resumed(smtp, night, ann):
    mail_rows.enter(night, ann)
    secret = secret_in(smtp.collect()[0], "mail-stop")
    mail_rows.enter(night, mail_rows.reachable(night.club, "Bo"))
    smtp.collect()
    for stopped, reached in ((True, ["bo"]), (False, ["ann", "bo"])):
        answer = Api().post("/api/v1/mail/stop/", {"secret": secret, "stopped": stopped})
        assert answer == {"club": "hall", "stopped": stopped}
        send_message(night, "Snow", f"Off: {stopped}", by=None)
        assert [name for name, _subject in smtp.subjects()] == reached


def test_a_guest_confirms_their_address(smtp, night):
    mail_rows.guest(night, "Poppy", email="poppy@example.org")
    Api().post("/api/v1/mail/confirm/", {"secret": secret_in(smtp.collect()[0], "mail-confirm")})
    assert GuestContact.objects.get().confirmed


@pytest.mark.parametrize("route", ["stop", "confirm"])
def test_a_wrong_secret_is_not_found(db, route):
    error = Api().refused(404, "POST", f"/api/v1/mail/{route}/", {"secret": "a-guess"})
    assert error["code"] == "not_found"
