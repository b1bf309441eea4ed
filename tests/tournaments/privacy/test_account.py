import pytest
from django.urls import reverse

from salad_league.accounts.models import User
from salad_league.clubs.mail.models import Mailbox
from salad_league.clubs.models import Role
from salad_league.clubs.services.clubs import update_club
from salad_league.core.errors import Conflict
from tests.support import build
from tests.support.api import Api
from tests.support.browsing import signed_in
from tests.support.records import ratings, tables_holding
from tests.tournaments.privacy.test_anonymising import NAMES, results
from tournaments.entries.services.registration import register
from tournaments.privacy.forms import TRIES_AN_HOUR
from tournaments.privacy.services.account_deletion import delete_account

DELETE = "/api/v1/me/delete/"


def test_the_download_holds_their_data_and_no_secret_nor_anyone_elses(club, client, leaver):
    user, api = leaver.user, Api(leaver.user)
    ratings(club)
    client.force_login(user)
    answer = client.get(reverse("account-data"))
    assert answer["Content-Disposition"].startswith("attachment")
    account, [player] = answer.json()["account"], answer.json()["players"]
    assert account["memberships"] == [{"club": "hall", "role": "organiser"}]
    assert (account["email"], account["claims"][0]["note"]) == (user.email, "I am Zizi")
    [game] = player["games"]
    assert game["total"] == sum(game["hands"].values()) == build.totals()[0]
    assert player["contact"][0]["phone"] == "613 555 0142"
    assert player["wishes"] == [{"table": None, "apart": True}]
    for section in ("penalties", "disputes", "rating", "merges", "letters", "private_links"):
        assert len(player[section]) == 1
    hidden = [
        user.password,
        user.api_tokens.get().digest,
        leaver.links.get().digest,
        leaver.seats.get().game.code,
        Mailbox.objects.get().secret,
        "d" * 64,
        "other@example.org",
        *club.players.exclude(pk=leaver.pk).values_list("name", flat=True),
    ]
    assert [secret for secret in hidden if secret in answer.text] == []
    assert api.get("/api/v1/me/data/")["players"] == [player]


def test_deleting_an_account_with_its_name_leaves_no_trace(club, client, leaver):
    before, url = results(club), reverse("account-delete")
    client.force_login(leaver.user)
    sent = {"games": "anonymise", "sure": "on"}
    assert "not your password" in client.post(url, sent | {"password": "cress"}).text
    assert "is deleted" in client.post(url, sent | {"password": build.PASSWORD}, follow=True).text
    assert tables_holding(*NAMES) == set()
    assert results(club) == before
    assert "/login/" in client.get(url).url


def test_by_the_api_and_keeping_the_name_on_the_games(club, leaver):
    api, sent = Api(leaver.user), {"email": "ZQ@quill.example", "anonymise": False}
    assert api.refused(400, "POST", DELETE, sent | {"email": "a@example.org"})["field"] == "email"
    api.post(DELETE, sent, key="goodbye")
    leaver.refresh_from_db()
    assert (leaver.name, leaver.user, leaver.seats.count()) == ("Zoë Quillfeather", None, 1)
    api.refused(401, "GET", "/api/v1/me/")


def test_the_last_owner_is_told_which_club_needs_another(club, client, owner):
    client.force_login(owner)
    url = reverse("account-delete")
    for page in (client.get(url), client.post(url, {"password": build.PASSWORD, "sure": "on"})):
        assert "only owner of Hall" in page.text
    api, sent = Api(owner), {"email": owner.email, "anonymise": True}
    assert api.refused(409, "POST", DELETE, sent)["code"] == "last_owner"
    build.member(club, Role.OWNER)
    api.post(DELETE, sent)
    assert not User.objects.filter(pk=owner.pk).exists()


def test_the_site_keeps_an_operator(db):
    first, second = (build.user(is_superuser=True) for _ in range(2))
    delete_account(first, anonymise=False)
    with pytest.raises(Conflict, match="only operator"):
        delete_account(second, anonymise=False)


def test_a_name_that_no_organiser_has_seated_takes_no_words_out_of_the_clubs_texts(club):
    update_club(club, description="We meet at the hall", by=None)
    night, user = build.tournament(club, description="Park at the hall"), build.user("the hall")
    player = register(night, user).player
    delete_account(user, anonymise=True)
    for row in (club, night, player):
        row.refresh_from_db()
    assert (club.description, night.description) == ("We meet at the hall", "Park at the hall")
    assert player.name == "Former player 1"


def test_after_too_many_wrong_passwords_the_right_one_deletes_nothing(db):
    browser, page = signed_in(user := build.user()), reverse("account-delete")
    for _ in range(TRIES_AN_HOUR):
        assert "not your password" in browser.post(page, {"password": "kale", "sure": "on"}).text
    refused = browser.post(page, {"password": build.PASSWORD, "sure": "on"})
    assert list(refused.context["form"].errors) == ["password"]
    assert User.objects.get() == user


def test_an_account_with_no_password_is_not_asked_for_one(db):
    (user := build.user()).set_unusable_password()
    user.save()
    signed_in(user).post(reverse("account-delete"), {"sure": "on"})
    assert not User.objects.exists()
