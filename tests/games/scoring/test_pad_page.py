import pytest

from games.engine.presets import make_rules
from games.models import Game
from games.scoring.services import games
from tests.support import build

pytestmark = pytest.mark.django_db

THREE = {"seat1": "Basil", "seat2": "Hazel", "seat3": "Kale"}


def start(client, **fields):
    return client.post("/pad/", {"rules": "classic", "deck": "standard", **THREE, **fields})


def test_anyone_starts_a_pad_and_empty_seats_are_skipped(client):
    response = start(client, rules="full", dampened="on", seat7=" Zoë ")
    pad = Game.objects.get()
    assert response.url == pad.table_path
    assert (pad.club, pad.rules) == (None, make_rules("full", dampened=True))
    assert [str(seat) for seat in pad.seats.all()] == ["Basil", "Hazel", "Kale", "Zoë"]


@pytest.mark.parametrize(
    "fields",
    [{"seat3": ""}, {"seat4": "basil"}, {"seat2": "x" * 500}, {"seat1": "a\0"}, {"rules": "whist"}],
)
def test_a_fault_is_shown_at_its_field_and_nothing_is_stored(client, fields):
    assert start(client, **fields).context["form"].errors.keys() == fields.keys()
    assert not Game.objects.exists()


def test_too_many_pads_are_refused_with_the_names_kept(client, monkeypatch):
    monkeypatch.setattr(games, "PADS_AN_HOUR", 1)
    start(client)
    response = start(client)
    assert response.context["form"].non_field_errors()
    assert 'value="Hazel"' in response.text
    assert Game.objects.count() == 1


def test_playing_again_starts_from_the_same_names_and_rules(client):
    start(client, rules="short", deck="whole-suits")
    form = client.get("/pad/", {"again": Game.objects.get().code}).context["form"]
    expected = THREE | {"rules": "short", "deck": "whole-suits"}
    assert {name: form[name].value() for name in expected} == expected


def test_only_a_pad_can_be_played_again(client, club):
    for code in (build.game(club).code, "no such code"):
        assert client.get("/pad/", {"again": code}).context["form"].initial == {}
