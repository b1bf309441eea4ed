"""No way in gets round the second factor, but a login link from the command line."""

import re
from datetime import timedelta
from io import StringIO

import pytest
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.mfa.models import Authenticator
from allauth.mfa.totp.internal import auth as totp
from allauth.mfa.utils import is_mfa_enabled
from django.core.management import call_command
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from salad_league.accounts import services
from salad_league.accounts.models import User
from tests.support import build
from tournaments.privacy.services.revocations import Revocations

NEW = {"name": "Olive", "password": "a whole new password"}


def code_for(secret):
    counter = next(iter(totp.yield_hotp_counters_from_time()))
    return totp.format_hotp_value(totp.hotp_value(secret, counter))


def is_in(browser):
    return browser.get(reverse("account")).status_code == 200


def give_password(browser, user, password=build.PASSWORD):
    return browser.post(reverse("account_login"), {"login": user.email, "password": password})


@pytest.fixture
def olive(db):
    """An operator who has set up an app, and written down the recovery codes."""
    user, browser = build.user(is_superuser=True), Client()
    services.mark_verified(user)
    give_password(browser, user)
    browser.post(reverse("account_reauthenticate"), {"password": build.PASSWORD})
    page = browser.get(reverse("mfa_activate_totp"))
    typed = {"code": code_for(page.context["form"].secret)}
    shown = browser.post(reverse("mfa_activate_totp"), typed, follow=True).text
    user.codes = re.search(r"readonly>([\d\s]+)</textarea>", shown)[1].split()
    return user


def by_password(browser, user, smtp):
    give_password(browser, user)


def by_the_admin(browser, user, smtp):
    typed = {"username": user.email, "login": user.email, "password": build.PASSWORD}
    browser.post(browser.post(reverse("admin:login"), typed)["Location"], typed)


def by_a_reset(browser, user, smtp):
    browser.post(reverse("account_reset_password"), {"email": user.email})
    form = browser.get(re.search(r"/accounts/password/\S+", smtp.collect()[-1].text)[0])["Location"]
    browser.post(form, {"password1": NEW["password"], "password2": NEW["password"]})
    assert not is_in(browser)
    give_password(browser, user, NEW["password"])


def by_a_mailed_code(browser, user, smtp):
    browser.post("/accounts/login/code/", {"email": user.email})
    code = re.search(r"^[A-Z0-9-]{6,}$", smtp.collect()[-1].text, re.MULTILINE)[0]
    browser.post(reverse("account_confirm_login_code"), {"code": code})


def by_a_link_from_the_admin(browser, user, smtp):
    browser.post(services.issue_login_link(user), NEW)


def by_confirming_the_address(browser, user, smtp):
    EmailAddress.objects.update(verified=False)
    key = EmailConfirmationHMAC(EmailAddress.objects.get()).key
    browser.post(reverse("account_confirm_email", args=[key]), NEW)


WAYS = [by_password, by_the_admin, by_a_reset, by_a_mailed_code]
WAYS += [by_a_link_from_the_admin, by_confirming_the_address]


@pytest.mark.urls("tests.browser.accessibility.mail_urls")
@pytest.mark.parametrize("way", WAYS)
def test_every_way_in_asks_for_the_code(smtp, settings, olive, client, way):
    settings.ACCOUNT_LOGIN_BY_CODE_ENABLED = True
    way(client, olive, smtp)
    assert not is_in(client)
    client.post(reverse("mfa_authenticate"), {"code": "000000"})
    assert not is_in(client)
    client.post(reverse("mfa_authenticate"), {"code": olive.codes[0]})
    assert is_in(client)


def test_a_recovery_code_works_once_and_guessing_is_limited(olive, client):
    give_password(first := Client(), olive)
    first.post(reverse("mfa_authenticate"), {"code": olive.codes[0]})
    give_password(client, olive)
    for code in [*[olive.codes[0]] * 10, olive.codes[1]]:
        client.post(reverse("mfa_authenticate"), {"code": code})
    assert (is_in(first), is_in(client)) == (True, False)


def test_a_link_from_the_command_line_is_the_way_back(olive, client):
    call_command("login_link", olive.email, stdout=(printed := StringIO()))
    link = printed.getvalue().strip()
    assert "switches off your second factor" in client.get(link).text
    assert Authenticator.objects.exists()
    client.post(link, NEW)
    assert is_in(client)
    assert not Authenticator.objects.exists()


def test_the_admin_cannot_read_or_remove_a_second_factor(olive, client):
    client.force_login(olive)
    assert client.get("/admin/mfa/authenticator/").status_code == 404


def test_the_page_that_asks_for_the_code_offers_a_recovery_code(olive, client):
    assert "one of your recovery codes" in client.get(give_password(client, olive).url).text


def test_going_back_twice_keeps_the_newest_password_and_the_second_factor(olive):
    def go_back_to(last_login):
        revocations = Revocations()
        User.objects.update(password="an older one", last_login=last_login)
        Authenticator.objects.all().delete()
        revocations.apply()

    now = timezone.now()
    User.objects.update(last_login=now)
    go_back_to(now - timedelta(days=9))  # too far
    go_back_to(now - timedelta(days=2))
    olive.refresh_from_db()
    assert (olive.check_password(build.PASSWORD), is_mfa_enabled(olive)) == (True, True)


def test_going_back_keeps_a_changed_address(olive):
    services.mark_verified(olive)
    revocations = Revocations()
    User.objects.update(email="old@example.org")
    EmailAddress.objects.update(email="old@example.org")
    revocations.apply()
    assert User.objects.get(pk=olive.pk).email == olive.email
    assert list(EmailAddress.objects.values_list("email", "verified")) == [(olive.email, True)]


def test_a_site_with_no_mail_offers_no_mailed_code_before_a_change(client, db):
    services.mark_verified(user := build.user())
    client.force_login(user)
    page = client.get(reverse("account_reauthenticate")).text
    assert ("Enter your password" in page, "sign-in code" in page) == (True, False)
