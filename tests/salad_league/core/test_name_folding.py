"""A name is found however its case, accents and apostrophes are typed."""

import pytest
from django.test import Client
from django.urls import reverse

from salad_league.accounts.services import create_token
from salad_league.clubs.services.players import add_player
from tests.support import build

SPELLINGS = [
    ("Sam O\u2019Leek", "o'leek"),
    ("Sam D'Arugula", "D\u2019Arugula"),
    ("Sam N\u02bcDive", "n\u00b4dive"),
    ("Éloi Côté", "COTE"),
    ("Eloi Cote", "côté"),
    ("Søren Łuk", "soren luk"),
    ("Hazel Weiß", "weiss"),
    ("Hazel Weiss", "WEIß"),
    ("Þóra Guðrún", "thora gudrun"),
    ("Y\u0131ld\u0131z İnce", "yildiz ince"),
    ("Mary\u2011Ann Bœuf", "mary-ann boeuf"),
    ("Kale (the 2nd) *", "(the 2nd) *"),
]


@pytest.fixture
def roster(club):
    return {name: add_player(club, name, by=None) for name in [*dict(SPELLINGS), "Basil Green"]}


def test_the_admin_finds_a_name_however_it_is_typed(roster):
    client = Client()
    client.force_login(build.user(is_superuser=True))
    for name, typed in SPELLINGS:
        page = client.get(reverse("admin:clubs_player_changelist"), {"q": typed})
        found = list(page.context["cl"].result_list)
        assert roster[name] in found, typed
        assert roster["Basil Green"] not in found, typed


def test_the_api_finds_a_name_however_it_is_typed(club, organiser, roster):
    client = Client(headers={"Authorization": f"Bearer {create_token(organiser, 'Test')[1]}"})
    for name, typed in SPELLINGS:
        found = client.get(f"/api/v1/clubs/{club.slug}/players/", {"search": typed}).json()[
            "results"
        ]
        names = [player["name"] for player in found]
        assert name in names, typed
        assert "Basil Green" not in names, typed


def test_a_name_with_another_apostrophe_is_a_namesake(club, desk):
    add_player(club, "Sam D'Arugula", by=None)
    desk.post(reverse("players", args=[club.slug]), {"name": "Sam D\u2019Arugula"})
    assert club.players.count() == 1
