import pytest

from games.engine.presets import make_rules
from games.models import Game
from games.scoring.services import games

PADS = "/api/v1/pads/"
PAD = {"rules": "full", "names": ["Zoë", "Łukasz", "李"]}


def test_anyone_starts_a_pad_and_opens_its_sheet(stranger, client):
    made = stranger.post(PADS, PAD | {"deck": "low-cards", "dampened": True})
    pad = Game.objects.get(code=made["code"], club=None)
    assert pad.rules == make_rules("full", "low-cards", dampened=True)
    assert [seat.name for seat in pad.seats.all()] == PAD["names"]
    assert client.get(made["url"]).status_code == 200
    stranger.refused(404, "GET", f"games/{pad.public_id}/")


def test_a_pads_code_is_not_kept_for_a_replay(outsider):
    outsider.post(PADS, PAD, key="once")
    assert outsider.post(PADS, PAD, key="once") == {"url": None, "code": None}
    assert Game.objects.count() == 1


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"rules": "bridge"}, "rules"),
        ({"deck": "tarot"}, "deck"),
        ({"names": ["A", "B"]}, "names"),
        ({"names": list("ABCDEFGHIJKLM")}, "names"),
        ({"names": ["Ann", "Bo", " ann"]}, "names"),
        ({"names": ["Ann", "Bo", " "]}, "names[2]"),
        ({"names": ["Ann", "Bo", "x" * 500]}, "names[2]"),
    ],
)
def test_a_pad_that_cannot_be_played_is_refused(stranger, change, field):
    assert stranger.refused(400, "POST", PADS, PAD | change)["field"] == field
    assert not Game.objects.exists()


def test_one_address_starts_only_so_many(stranger, monkeypatch):
    monkeypatch.setattr(games, "PADS_AN_HOUR", 1)
    monkeypatch.setattr("salad_league.core.web.rate_limits.time.time", lambda: 7200.0)
    stranger.post(PADS, PAD)
    assert stranger.refused(429, "POST", PADS, PAD)["retry_after"] == 3600
