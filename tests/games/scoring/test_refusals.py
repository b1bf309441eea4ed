"""Changes to a game that are refused, and requests that change nothing the second time."""

from datetime import date

import pytest
from django.urls import reverse

from games.engine.sheet.writing import ByCounts
from games.scoring.queries.sheets import sheet_of
from games.scoring.services import log
from games.scoring.services.days import set_day
from games.scoring.services.disputes import object_to, settle
from games.scoring.services.games import start_pad
from games.scoring.services.log import Edit
from games.scoring.services.scores import record_hands, record_totals, void_game
from games.scoring.services.seats import replace_players
from salad_league.core.errors import Conflict, Forbidden, Invalid
from tests.support import build

DESK, TABLE = Edit(None), Edit(None, at_table=True)
TRICKS = {1: ByCounts({"tricks": [4, 3, 3, 3]})}


@pytest.fixture
def game(club):
    return build.game(club)


def test_a_table_cannot_undo_what_the_desk_did(game):
    record_hands(game, TRICKS, DESK)
    other = {1: ByCounts({"tricks": [3, 4, 3, 3]})}
    with pytest.raises(Forbidden, match="The desk wrote that hand"):
        record_hands(game, other, Edit(None, version=1, at_table=True))
    with pytest.raises(Forbidden, match="Only the desk can do that"):
        void_game(game, TABLE)
    assert sheet_of(game)[1].points == [40, 30, 30, 30]


def test_a_table_cannot_change_a_settled_result(game):
    record_totals(game, build.totals(), DESK)
    with pytest.raises(Conflict, match="This result is settled"):
        record_totals(game, build.totals()[::-1], TABLE)
    assert game.results.get().totals == build.totals()


def test_a_sheet_that_was_changed_too_often_is_left_to_the_desk(game, monkeypatch):
    monkeypatch.setattr(log, "MAX_TABLE_EVENTS", 1)
    record_hands(game, TRICKS, TABLE)
    second = {2: build.hands()[2]}
    with pytest.raises(Conflict, match="changed too many times"):
        record_hands(game, second, TABLE)
    assert set(sheet_of(record_hands(game, second, DESK))) == {1, 2}


def test_a_game_is_voided_once_for_a_reason_that_fits_and_then_takes_no_day(game):
    with pytest.raises(Invalid, match=f"Keep it to {log.REASON_LENGTH} characters"):
        void_game(game, Edit(None, "x" * (log.REASON_LENGTH + 1)))
    for reason in ("A card was missing", "Two were"):
        void_game(game, Edit(None, reason))
    assert game.events.get().reason == "A card was missing"
    with pytest.raises(Conflict, match="This game is void"):
        set_day(game, date(2024, 3, 1), DESK)


def test_a_mistyped_year_is_refused(club, game):
    with pytest.raises(Invalid, match="The year must be from"):
        set_day(game, date(24, 3, 1), DESK)
    with pytest.raises(Invalid, match="Give a year from"):
        build.game(club, played_on=date(24, 3, 1))
    assert club.games.get().played_on == club.today()


def test_an_objection_says_something_and_is_raised_and_settled_once(game):
    record_totals(game, build.totals(), DESK)
    with pytest.raises(Invalid, match="Say what is wrong"):
        object_to(game, "  ", TABLE)
    sent = Edit(None, at_table=True, key="once")
    assert object_to(game, "Not my king", sent) == object_to(game, "Not my king", sent)
    for _twice in range(2):
        assert settle(game.disputes.get(), DESK, accept=False).status == "dismissed"
    assert game.events.filter(kind="settled").count() == 1


def test_a_pad_needs_every_name_and_has_no_desk_to_object_to(db):
    with pytest.raises(Invalid, match="Every seat needs a name"):
        start_pad(build.CLASSIC, ["Olive", " ", "Hazel"], address="")
    pad = start_pad(build.CLASSIC, ["Olive", "Basil", "Hazel"], address="")
    with pytest.raises(Conflict, match="A score pad has no desk"):
        object_to(pad, "Not my king", TABLE)


def test_only_a_seated_player_is_replaced_and_a_swap_sent_again_is_not_undone(club, game):
    first, second, *_others = (seat.player for seat in game.seats.all())
    with pytest.raises(Invalid, match="one from this game"):
        replace_players(game, {build.players(club, 1)[0]: first}, DESK)
    for _twice in range(2):
        replace_players(game, {first: second, second: first}, Edit(None, key="swap"))
    assert [seat.player for seat in game.seats.all()][:2] == [second, first]


@pytest.mark.parametrize("body", ["{", "[]", '{"device": "a b", "actions": []}'])
def test_a_phone_is_told_what_to_send(game, client, body):
    answer = client.post(reverse("table-sync", args=[game.code]), body, "application/json")
    assert answer.status_code == 400
    assert answer.json()["error"]["message"].startswith("Send JSON with a device")
