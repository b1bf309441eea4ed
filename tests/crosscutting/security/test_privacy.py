"""Addresses, phone numbers and wishes are planted everywhere, and then looked for."""

import io
import zipfile

import pytest
from django.db import connection, reset_queries
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from games.scoring.services import log, scores
from games.scoring.services.disputes import object_to
from salad_league.accounts.models import User
from salad_league.accounts.services import create_token
from salad_league.clubs.mail.services.contacts import keep_contact
from salad_league.clubs.models import Player, Role
from tests.crosscutting.security.walking import addresses
from tests.support import build
from tests.support.mail_rows import coming, guest
from tournaments.models import Tournament, Wish
from tournaments.room import services as room
from tournaments.standings.services import add_penalty

DOMAIN, PHONE = "planted.example", "613 555 0199"


@pytest.fixture
def planted(club, owner, things, settings):
    """Gives the ids of a night that is over, and of one that is taking entries."""
    settings.MAIL_CONFIGURED = True
    night = Tournament.objects.get(public_id=things["tournament"])
    entries, game = list(night.entries.all()), club.games.get(public_id=things["game"])
    add_penalty(entries[1], 5, "Late", by=owner)
    scores.record_totals(game, build.totals(seed=3), log.Edit(by=owner, reason="Misread"))
    object_to(game, "Still wrong", log.Edit(by=owner))
    room.keep_apart(entries[0].player, entries[1].player, by=owner)
    Player.objects.filter(pk=entries[0].player_id).update(user=build.member(club, Role.MEMBER))
    for player in club.players.all():
        keep_contact(player, by=owner, email=f"p{player.pk}@{DOMAIN}", phone=PHONE)
    open_night = coming(club)
    entry = guest(open_night, "Basil", email=f"basil@{DOMAIN}", phone=PHONE)
    # An account with no name goes by its address.
    for user in User.objects.all():
        User.objects.filter(pk=user.pk).update(name="", email=f"u{user.pk}@{DOMAIN}")
    taking_entries = {"tournament": open_night.public_id, "entry": entry.public_id}
    return things | {"code": game.code}, things | taking_entries | {
        "player": entry.player.public_id
    }


def everything_in(answer):
    body = b"".join(answer.streaming_content) if answer.streaming else answer.content
    if zipfile.is_zipfile(packed := io.BytesIO(body)):
        with zipfile.ZipFile(packed) as workbook:
            body = b"".join(map(workbook.read, workbook.namelist()))
    return body.decode(errors="replace").replace("\r\n ", "") + str(answer.headers)


def leaks(browser, urls):
    found = []
    for url in urls:
        reset_queries()
        with CaptureQueriesContext(connection) as queries:
            text = everything_in(browser.get(url))
        found += [(url, value) for value in (DOMAIN, PHONE) if value in text]
        # A wish has no words to plant, so a public page may not so much as read one.
        if any(Wish._meta.db_table in query["sql"] for query in queries):
            found.append((url, "wish"))
    return found


@pytest.mark.parametrize("has_account", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_a_stranger_finds_none_of_them(planted, has_account):
    browser = Client()
    if has_account:
        stranger = build.user()
        browser = Client(headers={"Authorization": f"Bearer {create_token(stranger, 'Mine')[1]}"})
        browser.force_login(stranger)
    urls = sorted({url for ids in planted for _name, url in addresses(ids)})
    assert len(urls) > 200
    assert leaks(browser, urls) == []


def test_the_same_search_finds_all_three_for_an_organiser(planted, desk, club):
    ids = [club.slug, planted[0]["tournament"]]
    pages = [reverse(name, args=ids) for name in ("reach-entrants", "room")]
    found = leaks(desk, [*pages, reverse("people", args=[club.slug])])
    assert {value for _url, value in found} == {DOMAIN, PHONE, "wish"}
