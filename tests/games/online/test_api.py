import pytest

from games.engine.records import replay
from games.models import Game
from tests.games.online import tables
from tests.games.online.tables import BOT, let_bots_move
from tests.support import build
from tests.support.api import Api
from tests.support.sweeps import sweep_once


@pytest.mark.slow
def test_a_player_and_bots_play_a_whole_game(api, club, stranger):
    [player] = build.players(club, 1)
    seat, bots = Api.as_player(player), [{"bot": "random"}, {"bot": "medium"}]
    body = {"rules": "classic", "mode": "online", "seats": [{"player": player.public_id}, *bots]}
    made = api.post("games/", body)
    game = f"games/{made['id']}/"
    assert (made["players"], made["rated"]) == ([player.public_id, None, None], False)
    assert made["bots"] == [None, "random", "medium"]
    view = seat.get(game + "view/")
    assert [view[key] for key in ("status", "seat", "turn", "hand")] == ["playing", 0, 1, 1]
    assert (len(view["cards"]), view["legal"]) == (17, [])
    assert stranger.refused(409, "GET", game + "record/")["code"] == "game_unfinished"
    let_bots_move()
    while (view := seat.get(game + "view/"))["status"] == "playing":
        seat.post(game + "plays/", {"card": view["legal"][0]})
        let_bots_move()
    assert (view["status"], view["turn"], view["hand"], view["cards"]) == ("confirmed", None, 6, [])
    assert list(replay(stranger.get(game + "record/")).totals) == api.get(game)["totals"]
    assert seat.refused(409, "POST", game + "plays/", {"card": "AS"})["code"] == "game_over"


def test_wrong_plays_are_refused_and_a_resend_plays_once(api, club, players, seats):
    started = tables.start(club, players)
    game = f"games/{started.public_id}/"
    card, other = (seats[n].get(game + "view/")["cards"][0] for n in (1, 2))
    for who, status, sent, code in [
        (seats[2], 409, other, "not_your_turn"),
        (seats[1], 400, other, "card_not_held"),
        (seats[1], 400, "ZZ", "unknown_card"),
        (api, 403, card, "not_seated"),
        (Api.as_player(players[1]), 403, card, "not_seated"),
    ]:
        assert who.refused(status, "POST", game + "plays/", {"card": sent})["code"] == code
    for _sending in range(2):
        answer = seats[1].post(game + "plays/", {"card": card}, key="once")
        assert (answer["move"], "cards" in answer) == (1, False)
    assert seats[1].post(game + "plays/", {"card": card, "move": 0})["move"] == 1
    assert seats[2].get(game + "view/")["table"] == [card]
    assert seats[2].refused(403, "GET", game + "hint/")["code"] == "no_hints"
    assert api.refused(409, "POST", game + "results/", {"totals": [230, 0, 0, 0]})
    api.post(game + "void/", {"reason": "Power cut"})
    assert seats[2].get(game + "view/")["legal"] == []


def test_a_practice_game_has_hints_a_clock_and_a_review(club):
    [player] = build.players(club, 1)
    seat = Api.as_player(player)
    started = tables.start(club, [BOT, player, *[BOT] * 4], clock=30)
    game = f"games/{started.public_id}/"
    assert seat.get(game + "hint/")["card"] in seat.get(game + "view/")["legal"]
    assert seat.post(game + "back/")["deadline"]
    seat.refused(409, "POST", game + "review/")
    tables.play_out(started)
    seat.refused(404, "GET", game + "review/")
    assert seat.post(game + "review/") == {"ready": False, "mistakes": None}
    sweep_once()
    assert seat.get(game + "review/")["ready"]


def test_anyone_starts_a_guests_game(stranger, client):
    made = stranger.post("/api/v1/guest-games/", {"players": 5, "name": "Ann", "invite": True})
    assert client.get(made["url"]).context["seat"] is None
    assert client.get(made["seat_url"], follow=True).context["seat"] == 0
    assert Game.objects.get().seats.count() == 5
    assert (
        stranger.refused(400, "POST", "/api/v1/guest-games/", {"players": 9})["field"] == "players"
    )
