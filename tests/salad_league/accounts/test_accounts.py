import re
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from salad_league.accounts import services as links
from salad_league.accounts.models import OneTimeLink, User
from salad_league.accounts.queries import find_token
from salad_league.clubs.models import Club
from tests.support import build
from tests.support.browsing import press, shown

pytestmark = pytest.mark.django_db

SETUP = {
    "name": "Olive",
    "email": "Olive@Example.org",
    "password": build.PASSWORD,
    "club": "Hall Club",
    "is_public": "False",
    "time_zone": "America/Halifax",
}


def run(*arguments):
    output = StringIO()
    call_command(*arguments, stdout=output, stderr=StringIO())
    return output.getvalue().splitlines()


def signed_in(client):
    return client.get(reverse("account")).status_code == 200


def sign_up(client, email):
    form = {"name": "Poppy", "email": email, "password1": build.PASSWORD}
    return client.post(reverse("account_signup"), form)


def test_the_first_start_link_makes_one_operator(client):
    earlier, link = links.issue_setup_link(), links.issue_setup_link()
    assert "too short" in client.post(link, SETUP | {"password": "abc"}).text
    client.post(link, SETUP)
    user, club = User.objects.get(), Club.objects.get()
    assert (user.email, user.is_superuser, club.slug) == ("olive@example.org", True, "hall-club")
    assert club.memberships.get(user=user).role == "owner"
    assert signed_in(client)
    assert [Client().post(used, SETUP).status_code for used in (earlier, link)] == [404, 404]
    assert links.issue_setup_link() is None


def test_setting_up_asks_who_may_see_the_club(client):
    link = links.issue_setup_link()
    assert "checked" not in str(client.get(link).context["form"]["is_public"])
    assert "is_public" in client.post(link, SETUP | {"is_public": ""}).context["form"].errors
    client.post(link, SETUP)
    assert not Club.objects.get().is_public

    another = {"name": "Annex", "time_zone": "America/Halifax", "confirmation": "desk"}
    assert "is_public" in client.post(reverse("club-new"), another).context["form"].errors
    client.post(reverse("club-new"), another | {"is_public": "True"})
    assert Club.objects.get(slug="annex").is_public


def test_a_restored_clubs_owner_becomes_the_operator_with_no_second_club(client):
    link, alone = links.issue_setup_link(), SETUP | {"club": ""}
    assert "required" in client.post(link, alone).context["form"].errors["club"][0]
    owner = build.club("restored").memberships.get().user
    assert "no operator" in client.get(link).text
    assert client.post(link, alone | {"email": owner.email}).url == "/"
    assert (User.objects.get(is_superuser=True), Club.objects.count()) == (owner, 1)


def test_a_login_link_is_no_first_start_link(client):
    secret = links.issue_login_link(build.user()).split("/")[-2]
    assert client.get(reverse("setup", args=[secret])).status_code == 404


def test_a_login_link_sets_a_password_once(client):
    user = build.user()
    (link,) = run("login_link", user.email.upper())
    assert Client().get(link).status_code == 200
    home = client.post(link, {"name": "Olive", "password": "a new password"}, follow=True)
    assert "Your password is set." in home.text
    assert signed_in(client)
    assert User.objects.get().check_password("a new password")
    assert Client().get(link).status_code == 404


def test_a_login_link_expires(client):
    link = links.issue_login_link(build.user())
    OneTimeLink.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert client.get(link).status_code == 404


def test_create_club_prints_a_link_and_last_a_token():
    *_, link, _label, token = run(
        "create_club", "a", "--name=A", "--owner=o@example.org", "--token"
    )
    assert "/accounts/link/" in link
    run("create_club", "b", "--name=B", "--owner=o@example.org")
    assert find_token(token).user.memberships.count() == 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (
            ["create_club", "hall", "--name=H", "--owner=o@example.org"],
            "already has the short name",
        ),
        (["create_club", "No Good", "--name=H", "--owner=o@example.org"], "Short name"),
        (["create_club", "new", "--name=H", "--owner=nobody"], "Email address"),
        (["login_link", "o@example.org"], "No account"),
        (["import_results", "none", "file.csv"], "No club"),
        (["import_results", "hall", "no-such-file.csv"], "Cannot read"),
        (["worker"], "REDIS_URL"),
    ],
)
def test_a_command_names_the_cause_and_stores_nothing(club, arguments, cause):
    with pytest.raises(CommandError, match=cause):
        run(*arguments)
    assert (Club.objects.count(), User.objects.count()) == (1, 1)


def test_signing_up_under_an_owners_address_does_not_win_the_club(client):
    sign_up(client, "owner@example.org")
    _token, secret = links.create_token(User.objects.get(), "Mine")
    assert signed_in(client)
    run("create_club", "hall", "--name=Hall", "--owner=owner@example.org")
    assert not signed_in(client)
    assert find_token(secret) is None
    assert not User.objects.get().has_usable_password()


def test_a_whole_hall_signs_up_from_one_address():
    answers = [sign_up(Client(), f"player{number}@example.org") for number in range(40)]
    assert {answer.status_code for answer in answers} == {302}
    assert User.objects.filter(name="Poppy").count() == 40


def test_guessing_one_accounts_password_is_stopped(client):
    form = {"login": build.user().email, "password": "a guess"}
    pages = [client.post(reverse("account_login"), form).text for _ in range(11)]
    assert ["Too many failed" in page for page in pages] == [False] * 10 + [True]


def test_without_mail_a_forgotten_password_leads_to_login_link(client):
    assert "salad-league login-link" in client.get(reverse("account_reset_password")).text


def test_a_token_is_shown_once_and_can_be_revoked(desk):
    secret = re.search(r"salad_\w{40}", desk.post(reverse("tokens"), {"name": "Script"}).text)[0]
    assert secret not in desk.get(reverse("tokens")).text
    desk.post(reverse("token-revoke", args=[find_token(secret).public_id]))
    assert find_token(secret) is None


def test_reloading_a_page_that_shows_a_secret_makes_no_second_one(desk, club, organiser):
    for url, form, rows in (
        (reverse("tokens"), {"name": "Script"}, organiser.api_tokens),
        (reverse("people", args=[club.slug]), {"role": "member"}, club.invitations),
        (reverse("calendars", args=[club.slug]), {}, club.calendar_links),
    ):
        sent = form | {"csrfmiddlewaretoken": str(desk.get(url).context["csrf_token"])}
        assert desk.post(url, sent).status_code == 200
        made = rows.get()
        assert "made already" in desk.post(url, sent, follow=True).text
        assert rows.get() == made


def test_a_name_is_changed_on_the_account_page(client):
    client.force_login(user := build.user("Olive"))
    page = press(client.get(reverse("account")), "Save", name=" Olive  Endive ")
    assert "Your name is saved." in shown(page)
    assert User.objects.get(pk=user.pk).name == "Olive Endive"
