"""The engine speaks of seats. People are told of players."""

import pytest
from django.urls import reverse
from django.utils import translation

from games.engine.errors import RuleError
from games.engine.sheet.writing import ByPoints
from games.online.services.play import play_card
from games.scoring.forms.changes import TotalsForm
from games.scoring.services import games, phone, scores
from games.scoring.services.log import Edit
from tests.games.online.tables import start, state
from tests.support import build
from tests.support.api import Api

QUEENS, TOTALS = [50, 30, 20, 0], [555, 15, 275, 275]  # the second seat's cannot be


@pytest.fixture
def players(club):
    return build.players(club, 4)


def test_a_phone_is_told_the_name_whatever_it_holds(db, client):
    pad = games.start_pad(build.CLASSIC, ["A", "100%(s)", "C", "D"], address="")
    counts = {key: [0] * 4 for key in build.counts()[6]}
    counts |= {"tricks": [13, 0, 0, 0], "hearts": [13, 0, 0, 0], "queens": [3, 1, 0, 0]}
    counts |= {key: [1, 0, 0, 0] for key, row in counts.items() if not any(row)}
    action = {"kind": "hand", "key": "k", "hand": 6, "writing": {"counts": counts}}
    body = {"device": "phone", "actions": [action]}
    answer = client.post(reverse("table-sync", args=[pad.code]), body, "application/json").json()
    assert answer["answers"][0]["message"].startswith("100%(s) took no tricks")


def test_the_api_gives_the_name_and_still_the_seat(club, players, organiser):
    path = f"games/{build.game(club, players).public_id}/hands/3/"
    error = Api(organiser).refused(400, "PUT", path, {"points": QUEENS})
    assert error["message"].startswith(f"{players[1]} has 30 points")
    assert (error["code"], error["seat"], error["hand"]) == ("unreachable_score", 1, 3)


def test_totals_and_clashes_name_the_player_too(club, players):
    game = build.game(club, players)
    scores.record_hands(game, {3: build.hands()[3]}, Edit(None))
    for refused in (
        lambda: scores.record_totals(game, TOTALS, Edit(None)),
        lambda: phone.send_totals(game, TOTALS, Edit(None)),
        lambda: phone.send_hand(game, 3, ByPoints(QUEENS), Edit(None)),
    ):
        with pytest.raises(RuleError, match=f"^{players[1]} has"):
            refused()


def test_the_desk_is_told_the_name_in_french(club, players):
    form = TotalsForm(build.game(club, players), data={})
    form.totals = lambda: TOTALS
    with translation.override("fr-ca"):
        assert form.find_faults()[0].startswith(str(players[1]))


def test_a_wrong_card_online(club, players):
    game = start(club, players)
    with pytest.raises(RuleError, match=f"^{players[1]} does not hold"):
        play_card(game, 1, state(game).current.held[0][0])
