"""What a table's phones send, as the server receives it."""

from datetime import timedelta
from itertools import count

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from games.common.queries import result_of
from games.models import Game
from games.scoring.queries.history import history_of
from games.scoring.queries.sheets import open_disputes, sheet_of
from games.scoring.services import games
from games.scoring.services.disputes import settle
from games.scoring.services.log import Edit
from games.scoring.services.results import confirm_result
from games.scoring.services.scores import record_hands, record_totals
from salad_league.clubs.services.clubs import update_club
from salad_league.core.errors import Conflict
from tests.support import build

KEYS = count()
OURS, THEIRS = {"tricks": [4, 3, 3, 3]}, {"tricks": [3, 4, 3, 3]}


class Phone:
    def __init__(self, game):
        self.url, self.device = reverse("table-sync", args=[game.code]), f"phone{next(KEYS)}"
        self.client = Client(enforce_csrf_checks=True)

    def send(self, *actions):
        """Gives the outcomes, and keeps the answer."""
        keyed = [{"key": f"k{next(KEYS)}", **action} for action in actions]
        body = {"device": self.device, "actions": keyed}
        answer = self.client.post(self.url, body, "application/json").json()
        self.state, self.messages = answer["state"], [a["message"] for a in answer["answers"]]
        return [each["outcome"] for each in answer["answers"]]

    def play(self):
        return self.send(*(hand(number, counts) for number, counts in build.counts().items()))


def hand(number, counts, replaces=None, **more):
    writing, seen = {"counts": counts}, replaces and {"counts": replaces}
    return {"kind": "hand", "hand": number, "writing": writing, "replaces": seen, **more}


@pytest.fixture
def game(club):
    return build.game(club)


def test_a_full_sheet_waits_for_the_desk(game, organiser):
    phone = Phone(game)
    assert phone.play() == ["stored"] * 6
    assert (phone.state["status"], result_of(game)) == ("submitted", None)
    assert Phone(game).send({"kind": "confirm", "seat": 1, "revision": 1}) == ["refused"]
    assert result_of(confirm_result(game, Edit(organiser))).totals == build.totals()
    assert [(line.who, line.what.split(":")[0]) for line in history_of(game)] == [
        ("The table", "Hands 1, 2, 3, 4, 5, 6 recorded"),
        ("The table", "Revision 1 sent in"),
        (organiser.name, "Revision 1 confirmed"),
    ]


def test_the_desk_confirms_only_the_result_that_it_saw(game):
    phone = Phone(game)
    phone.play()
    phone.send(hand(1, {"tricks": [13, 0, 0, 0]}, build.counts()[1]))
    with pytest.raises(Conflict, match="has changed"):
        confirm_result(game, Edit(None), revision=1)
    assert confirm_result(game, Edit(None), revision=2).status == "confirmed"


def test_a_tablemate_confirms_on_another_phone(club, game):
    update_club(club, confirmation="tablemate", by=None)
    scorer, mate, confirm = Phone(game), Phone(game), {"kind": "confirm", "seat": 2, "revision": 1}
    scorer.play()
    assert (scorer.send(confirm), mate.send(confirm)) == (["refused"], ["stored"])
    assert mate.state["status"] == "confirmed"
    assert history_of(game)[-1].who == f"on the table's phone, as {mate.state['players'][2]}"


def test_with_nobody_to_confirm_a_result_counts_once_its_disputes_end(club, game):
    update_club(club, confirmation="nobody", by=None)
    first, second = Phone(game), Phone(game)
    first.send(hand(1, build.counts()[1]))
    second.send(hand(1, {"tricks": [13, 0, 0, 0]}))
    first.play()
    assert first.state["status"] == "submitted"
    first.send({"kind": "settle", "dispute": first.state["disputes"][0]["id"], "accept": False})
    assert (first.state["status"], first.state["result"]["totals"]) == ("confirmed", build.totals())


def test_a_hand_sent_again_is_stored_once_even_after_it_was_changed(game):
    phone, first = Phone(game), hand(1, OURS, key="first")
    assert phone.send(first, hand(1, THEIRS, OURS), first) == ["stored"] * 3
    assert (phone.state["version"], sheet_of(game)[1].points) == (2, [30, 40, 30, 30])


def test_two_phones_that_disagree_lose_nothing(game):
    first, second, clash = Phone(game), Phone(game), hand(1, THEIRS, key="clash")
    first.send(hand(1, OURS))
    assert second.send(clash, clash, hand(1, OURS)) == ["conflict", "conflict", "stored"]
    (dispute,) = second.state["disputes"]
    assert (dispute["points"], sheet_of(game)[1].points) == ([30, 40, 30, 30], [40, 30, 30, 30])
    choice = {"kind": "settle", "dispute": dispute["id"]}
    assert second.send(choice | {"accept": True}) == ["stored"]
    assert first.send(choice | {"accept": False}) == ["refused"]
    assert sheet_of(game)[1].points == [30, 40, 30, 30]
    assert "changed from 40, 30, 30, 30" in history_of(game)[-1].what


def test_the_table_cannot_write_over_the_desk(game):
    record_hands(game, {1: build.hands()[1]}, Edit(None))
    phone = Phone(game)
    assert phone.send(hand(1, {"tricks": [13, 0, 0, 0]}, build.counts()[1])) == ["to_desk"]
    dispute = phone.state["disputes"][0]["id"]
    assert phone.send({"kind": "settle", "dispute": dispute, "accept": True}) == ["refused"]
    assert sheet_of(game)[1].writing == build.hands()[1]


def test_what_arrives_after_confirmation_goes_to_the_desk(game, desk):
    record_hands(game, build.hands(), Edit(None))
    late = hand(1, {"tricks": [13, 0, 0, 0]}, build.counts()[1])
    assert Phone(game).send(hand(2, build.counts()[2]), late) == ["stored", "to_desk"]
    assert result_of(game).totals == build.totals()
    assert "Disputes to settle" in desk.get(game.club.get_absolute_url()).text
    settle(open_disputes(game).get(), Edit(None, "The phone was right"), accept=True)
    assert (result_of(game).revision, sheet_of(game)[1].points) == (2, [130, 0, 0, 0])


def test_an_objection_holds_up_confirmation(game):
    phone = Phone(game)
    phone.play()
    assert phone.send({"kind": "dispute", "note": "I never took the king"}) == ["stored"]
    with pytest.raises(Conflict, match="dispute"):
        confirm_result(game, Edit(None))
    settle(open_disputes(game).get(), Edit(None), accept=False)
    assert confirm_result(game, Edit(None)).status == "confirmed"


@pytest.mark.parametrize("linked", [True, False])
def test_the_table_sees_an_organiser_edit_their_own_game(club, organiser, linked):
    players = build.players(club, 4)
    own = {"user": organiser} if linked else {"name": organiser.name.upper()}
    club.players.filter(pk=players[0].pk).update(**own)
    game = record_totals(build.game(club, players), build.totals(), Edit(organiser))
    phone = Phone(game)
    phone.send()
    assert phone.state["notices"][0].startswith(f"{organiser.name}, who played in this game")


@pytest.mark.parametrize(
    "action",
    [
        hand(1, {"tricks": [4, 3, 3, 4]}),
        hand(1, {"tricks": "many"}),
        hand(1, {"tricks": [1.5, None, [], {}]}),
        hand(10**30, OURS),
        hand(1, OURS, key="\0"),
        {"kind": "hand", "hand": 1, "writing": {"revoke": 1}},
        {"kind": "hand", "hand": [1], "writing": 7, "replaces": 7},
        {"kind": "settle", "dispute": "none"},
        {"kind": "confirm", "seat": 0, "revision": 1},
        {"kind": "dispute", "note": "\ud800"},
        {"kind": ["void"]},
    ],
)
def test_a_bad_action_is_refused_and_the_next_goes_through(game, action):
    phone = Phone(game)
    assert phone.send(action, hand(2, {"hearts": [13, 0, 0, 0]})) == ["refused", "stored"]
    assert phone.messages[0]
    assert phone.state["version"] == 1


def test_a_code_is_forgiving_to_type_and_opens_one_game_of_a_private_club(client, club, game):
    update_club(club, is_public=False, by=None)
    Game.objects.update(code="0123456789")
    answer = client.post(reverse("table-code"), {"code": " Ol234-56789 "}, follow=True)
    assert answer.context["game"] == game
    assert client.get(game.get_absolute_url()).status_code == 302


def test_only_the_desk_and_the_players_see_a_code(client, club, desk, game):
    client.force_login(build.member(club, "door"))
    assert game.code in desk.get(game.get_absolute_url()).text
    assert game.code not in client.get(game.get_absolute_url()).text


def test_guessing_codes_is_stopped(client, game, monkeypatch):
    monkeypatch.setattr("games.scoring.services.phone.WRONG_CODES_A_MINUTE", 2)
    monkeypatch.setattr(
        "salad_league.core.web.rate_limits.time", type("Clock", (), {"time": lambda: 0})
    )
    paths = [game.table_path] * 3 + ["/t/aaaaaaaaaa/"] * 3 + [game.table_path]
    assert [client.get(path).status_code for path in paths] == [200] * 3 + [404, 404, 429, 429]


def test_a_pad_confirms_itself_stays_open_and_is_cleared_after_a_year(db):
    used, idle = (games.start_pad(build.CLASSIC, list("ABCD"), address="home") for _ in range(2))
    phone = Phone(used)
    phone.play()
    assert phone.send(hand(1, {"tricks": [13, 0, 0, 0]}, build.counts()[1])) == ["stored"]
    assert (phone.state["status"], phone.state["result"]["revision"]) == ("confirmed", 2)
    Game.objects.update(created_at=timezone.now() - timedelta(days=366))
    games.purge_old_pads()
    assert list(Game.objects.all()) == [used] != [idle]
