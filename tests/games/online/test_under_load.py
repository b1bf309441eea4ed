"""Who goes first when many play bots, and what happens once there are too many."""

from django.urls import reverse

from games.models import OnlineGame
from games.online.queries import capacity
from games.online.queries.state import table_of
from games.online.services import play
from games.online.services.play import move_due
from games.online.services.start import Bot
from tests.games.online.tables import BOT, let_bots_move, play_one, start, state
from tests.support import build
from tests.support.api import Api
from tests.support.mail_rows import from_now


def test_quick_bots_answer_with_the_card_and_strong_ones_together_afterwards(club):
    [ann] = build.players(club, 1)
    quick, slow = (start(club, [bot, ann, bot, bot]) for bot in (BOT, Bot("strong")))
    for game in (quick, slow):
        play_one(game)
    assert (state(quick).turn, table_of(quick).due_at, table_of(slow).moves) == (1, None, 1)
    move_due()
    assert (table_of(slow).moves >= 4, table_of(slow).version) == (True, 2)
    let_bots_move()
    assert state(slow).turn == 1


def test_a_second_worker_leaves_alone_a_table_that_one_is_thinking_for(club, monkeypatch):
    game, found = start(club, [*build.players(club, 1), Bot("strong"), Bot("strong")]), []

    def think_beside_another_worker(*arguments):
        monkeypatch.undo()
        found.append(move_due())
        return play.think(*arguments)

    monkeypatch.setattr(play, "think", think_beside_another_worker)
    move_due()
    assert (found, table_of(game).moves) == ([False], 2)


def test_a_tournaments_table_goes_before_a_practice_game_that_has_waited_longer(club):
    practice, of_a_night = (start(club, [p, BOT, BOT]) for p in build.players(club, 2))
    club.games.filter(pk=of_a_night.pk).update(tournament_key="abcdefghjkmn", round_number=1)
    move_due(1)
    assert [table_of(game).moves for game in (practice, of_a_night)] == [0, 2]


def test_past_its_capacity_a_site_refuses_bots_and_says_so(club, owner, client, monkeypatch):
    monkeypatch.setattr(capacity, "CAPACITY", 8)
    people = build.players(club, 3)
    start(club, [people[0], Bot("strong"), Bot("strong")])
    assert "online: " in client.get("/healthz").text
    refusal = Api().refused(503, "POST", "/api/v1/guest-games/", {})
    assert refusal["code"] == "at_capacity"
    assert refusal["message"] in client.post(reverse("online-now"), follow=True).text
    Api(owner).post(
        "games/",
        {"rules": "classic", "mode": "online", "seats": [{"player": p.public_id} for p in people]},
    )

    OnlineGame.objects.update(moved_at=from_now(minutes=-3))
    assert "online: " not in client.get("/healthz").text
    Api().post("/api/v1/guest-games/", {})
