"""A letter is in its reader's language, whoever's request or whichever task writes it."""

from datetime import UTC, datetime

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import translation

from salad_league.accounts.services import mark_verified, set_language
from salad_league.clubs.services.clubs import update_club
from tests.support import build
from tests.support.mail_rows import coming, enter, from_now, reachable
from tournaments.entries.services import entries, registration
from tournaments.lifecycle import services as tournaments
from tournaments.models import GuestContact
from tournaments.notifications.services import guest_contacts, messages


@pytest.fixture
def zoe(db):
    user = build.user("Zoé")
    mark_verified(user)
    set_language(user, "fr-ca")
    return user


def test_an_account_has_its_own_language_and_others_the_clubs(smtp, club, ann, zoe):
    night = coming(club, starts_at=datetime(2190, 1, 8, 0, 30, tzinfo=UTC))
    registration.register(night, zoe)
    with translation.override("fr-ca"):
        enter(night, ann)
    french, english = smtp.collect()
    assert " ".join(french["Subject"].split()) == "[Hall] Votre inscription est faite : Night"
    assert "jeudi, 7 janvier 2190, 19 h 30" in " ".join(french.text.split())
    assert "Pour ne plus recevoir" in french.text
    assert english["Subject"] == "[Hall] You are registered: Night"
    assert "To get no more mail" in english.text


def test_reminders_messages_and_results_go_out_in_both(smtp, club, zoe):
    update_club(club, language="fr-ca", by=None)
    set_language(zoe, "en")
    night = coming(club, planned_rounds=1)
    registration.register(night, zoe)
    for name in ("Ann", "Bo", "Cy"):
        enter(night, reachable(club, name))
    smtp.collect()

    def expect(english, french):
        texts = {mail["To"]: mail.text for mail in smtp.collect()}
        assert english in texts.pop(zoe.email)
        assert [french in text for text in texts.values()] == [True] * 3

    night.starts_at = from_now(hours=2)  # as if the days had passed
    night.save()
    expect("This is a reminder", "Nous vous rappelons")
    messages.send_message(night, "Snow", "Drive slowly.", by=None)
    expect("An organiser sent this", "Un organisateur a envoyé")
    for entry in night.entries.all():
        entries.check_in(entry, by=None)
    build.closed(night)
    tournaments.finish_tournament(night, by=None)
    expect("Your rank is", "Vous êtes au rang")


def test_a_guest_is_written_to_in_the_language_that_they_registered_in(smtp, club, night):
    with translation.override("fr-ca"):
        entry = enter(night, build.players(club, 1)[0])
        guest_contacts.note_contact(entry, email="guest@example.org", phone="")
    assert "confirmez votre adresse" in smtp.collect()[0].text
    guest_contacts.confirm_address(GuestContact.objects.get())
    messages.send_message(night, "Snow", "Drive slowly.", by=None)
    assert "Un organisateur a envoyé" in smtp.collect()[0].text


def test_a_password_reset_is_in_the_accounts_language(smtp, zoe):
    Client().post(reverse("account_reset_password"), {"email": zoe.email})
    assert "mot de passe" in smtp.collect()[0].text
