"""Letters about accounts, and what proving an address does to whoever had it before."""

import re

import pytest
from allauth.account.models import EmailAddress
from django.core.cache import cache
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from salad_league.accounts.models import User
from salad_league.accounts.queries import find_token
from salad_league.accounts.services import create_token
from salad_league.clubs.mail.models import Letter
from salad_league.clubs.models import Role
from salad_league.clubs.services import members
from tests.salad_league.accounts.test_accounts import sign_up, signed_in
from tests.support import build

ADDRESS, NEW = "poppy@example.org", "a password of her own"


@pytest.fixture(autouse=True)
def site_with_mail(db, smtp, settings):
    settings.ROOT_URLCONF = "tests.browser.accessibility.mail_urls"
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    settings.ACCOUNT_LOGIN_BY_CODE_ENABLED = True


@pytest.fixture
def squatter():
    """Took the address before the site had mail, and holds a session and a token."""
    user, browser = User.objects.create_user(ADDRESS, build.PASSWORD, name="Not Poppy"), Client()
    EmailAddress.objects.create(user=user, email=ADDRESS, primary=True)
    browser.force_login(user)
    browser.token = create_token(user, "Mine")[1]
    return browser


def link_in(smtp):
    [letter] = smtp.collect()
    return re.search(r"http\S+", letter.text)[0]


def by_code(browser, smtp):
    browser.post(reverse("account_request_login_code"), {"email": ADDRESS})
    [letter] = smtp.collect()
    code = re.search(r"^[A-Z0-9-]{6,}$", letter.text, re.MULTILINE)[0]
    browser.post(reverse("account_confirm_login_code"), {"code": code})


def by_reset(browser, smtp):
    browser.post(reverse("account_reset_password"), {"email": ADDRESS})
    browser.post(browser.get(link_in(smtp)).url, {"password1": NEW, "password2": NEW})
    browser.post(reverse("account_login"), {"login": ADDRESS, "password": NEW})


def by_link(browser, smtp):
    Client().post(reverse("account_login"), {"login": ADDRESS, "password": build.PASSWORD})
    link = link_in(smtp)
    browser.post(link)
    browser.post(link, {"name": "Poppy", "password": NEW})


@pytest.mark.parametrize("prove", [by_code, by_reset, by_link])
def test_proving_an_address_ends_every_earlier_way_in(client, smtp, squatter, prove):
    prove(client, smtp)
    assert not User.objects.get().check_password(build.PASSWORD)
    assert (signed_in(squatter), find_token(squatter.token)) == (False, None)
    assert signed_in(client)


def test_a_code_ends_nothing_once_the_address_is_proved(client, smtp, squatter):
    EmailAddress.objects.update(verified=True)
    by_code(client, smtp)
    assert (signed_in(client), signed_in(squatter)) == (True, True)
    assert find_token(squatter.token)


def test_an_account_cannot_be_moved_onto_someone_elses_address(client, smtp):
    user, thief = build.user(), Client()
    EmailAddress.objects.create(user=user, email=user.email, primary=True, verified=True)
    thief.force_login(user)
    token = create_token(user, "Mine")[1]
    thief.post(reverse("account_email"), {"email": ADDRESS, "action_add": ""})
    client.post(link_in(smtp), {"name": "Poppy", "password": NEW})
    assert (signed_in(client), signed_in(thief), find_token(token)) == (True, False, None)


def test_the_browser_that_signed_up_keeps_its_password(client, smtp):
    sign_up(client, ADDRESS)
    assert not signed_in(client)
    client.post(link_in(smtp))
    assert signed_in(client)
    assert User.objects.get().check_password(build.PASSWORD)


@pytest.mark.parametrize("way", ["link", "code"])
def test_an_invitation_follows_the_account_to_another_browser(client, smtp, club, owner, way):
    invitation = members.invite(club, Role.DOOR, by=owner)[1].partition(":8000")[2]
    form = {"name": "Poppy", "email": ADDRESS, "password1": build.PASSWORD, "next": invitation}
    Client().post(reverse("account_signup"), form)
    link = link_in(smtp)
    if way == "link":
        arrived = client.post(link, {"name": "Poppy", "password": build.PASSWORD})
    else:
        client.post(reverse("account_request_login_code"), {"email": ADDRESS})
        code = re.search(r"^[A-Z0-9-]{6,}$", smtp.collect()[0].text, re.MULTILINE)[0]
        arrived = client.post(reverse("account_confirm_login_code"), {"code": code})
    assert arrived.url == invitation
    client.post(invitation)
    assert club.memberships.get(user__email=ADDRESS).role == Role.DOOR
    assert not User.objects.exclude(next_url="").exists()


def test_a_letter_names_the_site_and_nothing_that_a_stranger_typed(client, smtp):
    sign_up(client, ADDRESS)
    [letter] = smtp.collect()
    assert letter.text.startswith("Hello from Salad League!")
    assert "Poppy" not in letter.text


def test_signing_up_works_while_the_mail_server_is_down(client, smtp):
    smtp.stop()
    try:
        assert sign_up(client, ADDRESS).status_code == 302
        assert smtp.collect() == []
    finally:
        smtp.start()
    Letter.objects.update(due_at=timezone.now())
    client.post(link_in(smtp))
    assert signed_in(client)


@pytest.mark.parametrize("route", ["account_reset_password", "account_request_login_code"])
def test_an_unknown_address_gets_no_letter(client, smtp, route):
    assert client.post(reverse(route), {"email": "stranger@example.org"}).status_code == 302
    assert smtp.collect() == []


def test_an_unproved_address_gets_a_few_letters_a_day(client, smtp, squatter):
    for _ in range(8):
        cache.clear()  # as if a minute had passed
        client.post(reverse("account_reset_password"), {"email": ADDRESS})
    assert len(smtp.collect()) == 5
