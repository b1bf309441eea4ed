"""Whose language a page, an answer or a stored text is in."""

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import translation

from salad_league.accounts.models import User
from salad_league.clubs.models import Club
from salad_league.clubs.services.clubs import update_club
from tests.support import build
from tests.support.api import Api
from tests.support.sweeps import sweep_once
from tournaments.models import Upload
from tournaments.privacy.services.anonymising import anonymise_player
from tournaments.spreadsheets.services.imports import start_import

pytestmark = pytest.mark.django_db
FRENCH = {"Accept-Language": "fr-CA,fr;q=0.9,en;q=0.8"}
MACHINE_MADE = "Cette traduction a été faite par une machine"


def choose(browser, language, back="/"):
    return browser.post(reverse("language"), {"language": language, "back": back})


@pytest.mark.parametrize(
    ("asked", "given"), [("fr-CA", "fr-ca"), ("fr", "fr-ca"), ("fr-FR", "fr-ca"), ("de", "en")]
)
def test_a_page_follows_the_browser(client, asked, given):
    page = client.get("/", headers={"Accept-Language": asked})
    assert f'<html lang="{given}">' in page.text
    assert (MACHINE_MADE in page.text) == (given == "fr-ca")
    assert "Accept-Language" in page["Vary"]


def test_a_visitors_choice_outranks_the_browser_and_leads_back():
    browser, rules = Client(headers=FRENCH), f"{reverse('rules')}?deck=standard"
    assert f'name="back" value="{rules}"' in browser.get(rules).text
    assert choose(browser, "en", rules)["Location"] == rules
    assert "How to play" in browser.get(rules).text


@pytest.mark.parametrize("back", ["//example.org/", "https://example.org/", "", "rules", "/a\nb"])
def test_the_chooser_leads_only_to_this_site(client, back):
    assert choose(client, "fr-ca", back)["Location"] == "/"


def test_an_unknown_language_is_refused(client):
    answer = choose(client, "de")
    assert (answer.status_code, "django_language" in answer.cookies) == (400, False)


def test_an_accounts_choice_follows_it_to_another_device(desk, organiser):
    choose(desk, "fr-ca")
    elsewhere = Client(headers={"Accept-Language": "en"})
    elsewhere.force_login(organiser)
    assert "Votre compte" in elsewhere.get(reverse("account")).text
    assert "How to play" in Client().get("/").text


def test_a_new_account_and_its_club_begin_in_the_language_of_the_page():
    browser = Client(headers=FRENCH)
    account = {"name": "Zoé", "email": "zoe@example.org", "password1": "trois mots de suite"}
    browser.post(reverse("account_signup"), account)
    assert User.objects.get().language == "fr-ca"
    assert '<option value="fr-ca" selected>' in browser.get(reverse("club-new")).text
    club = {"name": "Salle", "time_zone": "America/Moncton", "confirmation": "desk"}
    browser.post(reverse("club-new"), club | {"is_public": "False"})
    assert Club.objects.get().language == "fr-ca"


def test_the_api_sets_a_clubs_language(club, owner):
    api = Api(owner)
    assert api.ok("PATCH", "", {"language": "fr-ca"})["language"] == "fr-ca"
    assert api.refused(400, "PATCH", "", {"language": "de"})["field"] == "language"


def test_an_error_changes_its_message_and_keeps_its_code(client):
    english, french = (client.get("/api/v1/no/", headers=h).json()["error"] for h in ({}, FRENCH))
    assert english["code"] == french["code"] == "not_found"
    assert english["message"].startswith("The API has no")
    assert french["message"].startswith("Cette route")


def test_cached_standings_are_explained_in_each_readers_language(club, client):
    night = build.tournament(club, 5, table_sizes=[4])
    build.closed(night)
    page = reverse("standings", args=[club.slug, night.public_id])
    for headers, present, absent in [(FRENCH, "congé", "A bye"), ({}, "A bye", "congé")] * 2:
        text = client.get(page, headers=headers).text
        assert (present in text, absent in text) == (True, False)


@pytest.mark.parametrize(
    ("clubs", "readers", "name"),
    [("en", "fr-ca", "Former player 1"), ("fr-ca", "en", "Ancien joueur 1")],
)
def test_a_stored_name_is_in_the_clubs_language(club, clubs, readers, name):
    update_club(club, language=clubs, by=None)
    [player] = build.players(club, 1)
    with translation.override(readers):
        anonymise_player(player, by=None)
    assert club.players.get().name == name


def test_an_import_is_previewed_in_the_language_of_whoever_sent_it(club):
    with translation.override("fr-ca"):
        start_import(club, "players", b"Olive\nBasil", by=None)
    sweep_once()
    assert Upload.objects.get().preview["layout"] == "une simple liste de noms"
