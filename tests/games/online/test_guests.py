"""Playing with no account and no club."""

from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from games.engine.play import legal_cards
from games.models import DealSet, Game, OnlineGame
from games.online.queries.state import table_of
from games.online.services import guests
from games.online.services.cleanup import clear_away
from games.scoring.services.games import start_pad
from tests.games.online import tables
from tests.games.online.tables import BOT, let_bots_move, seat_at, signed_in, state, url
from tests.support import build

pytestmark = pytest.mark.django_db
JSON = {"headers": {"Accept": "application/json"}}
CHOICES = {"rules": "short", "deck": "standard", "players": 3, "level": "random", "name": "Ann"}


def play_now(browser):
    browser.post(reverse("online-now"))
    return Game.objects.latest("pk")


def invite(browser, **choices):
    browser.post(reverse("online-new"), CHOICES | {"invite": "true"} | choices)
    return Game.objects.latest("pk")


def test_one_tap_from_the_home_page_deals_a_game(client):
    assert f'action="{reverse("online-now")}"' in client.get("/").text
    game = play_now(client)
    let_bots_move()
    page = client.get(game.online_path)
    assert page.text.count('name="card"') == 13
    assert "Your turn" in page.text
    assert game.online_path in client.get(reverse("online-new")).text
    assert game.online_path not in Client().get(reverse("online-new")).text


def test_a_guest_moves_to_another_device_by_their_own_link(client):
    game, tablet = play_now(client), Client()
    assert tablet.get(url("online-seat", game, "a-guess")).status_code == 404
    assert seat_at(tablet, game) is None
    tablet.get(client.get(game.online_path).context["own_link"])
    assert seat_at(tablet, game) == seat_at(client, game) == 0


def test_someone_with_an_account_needs_no_link():
    user = build.user("Ann")
    page = signed_in(user).get(play_now(signed_in(user)).online_path)
    assert (page.context["seat"], page.context["own_link"]) == (0, None)


def test_friends_take_the_bots_seats_and_the_last_starts_the_game(client):
    game, (bo, cy, late) = invite(client), (Client() for _ in range(3))
    let_bots_move()
    assert "playing-card" not in client.get(game.online_path).text
    for name, why in (("ann", "has that name"), (" ", "Give a name"), ("x" * 81, "at most 80")):
        assert why in bo.post(url("online-join", game), {"name": name}, follow=True).text
    for browser, name in ((bo, "Bo"), (bo, "Bob"), (cy, "Cy"), (late, "Di")):
        browser.post(url("online-join", game), {"name": name})
    assert [str(seat) for seat in game.seats.all()] == ["Ann", "Bo", "Cy"]
    assert [seat_at(browser, game) for browser in (client, bo, cy, late)] == [0, 1, 2, None]
    assert (table_of(game).waiting, table_of(game).moves) == (False, 0)


def test_only_someone_seated_starts_early(client):
    game = invite(client, players=4)
    assert Client().post(url("online-begin", game)).status_code == 403
    assert "not started" in client.post(url("online-card", game), **JSON).json()["note"]
    client.post(url("online-begin", game))
    let_bots_move()
    assert state(game).turn == 0


def test_hints_are_for_practice_alone(client):
    game = play_now(client)
    let_bots_move()
    assert client.post(url("online-hint", game), **JSON).json()["hint"] in legal_cards(
        state(game), 0
    )
    game, friend = invite(client), Client()
    friend.post(url("online-join", game), {"name": "Bo"})
    friend.post(url("online-begin", game))
    assert 'id="hint"' not in friend.get(game.online_path).text
    assert "hint" not in friend.post(url("online-hint", game), **JSON).json()


def test_a_page_hears_nothing_until_something_changes(client):
    game = play_now(client)
    asked = {"seen": table_of(game).page_version, "after": 0}
    assert client.get(url("online-frames", game), asked).status_code == 204
    let_bots_move()
    frames = client.get(url("online-frames", game), asked).json()["frames"]
    assert [frame["step"] for frame in frames] == [1, 2, 3]
    assert frames[0]["say"].startswith("Cress (bot): the ")
    assert "Your turn" in frames[2]["say"]
    for nonsense in ("x", "9" * 30, "99999", "-"):
        answer = client.get(url("online-frames", game), {"after": nonsense})
        assert [frame["step"] for frame in answer.json()["frames"]] == [3]


def test_one_address_can_start_only_so_many(client, monkeypatch):
    monkeypatch.setattr(guests, "GAMES_A_DAY", 2)
    assert [client.post(reverse("online-now")).status_code for _ in range(3)] == [302, 302, 429]
    assert "Too many" in client.post(reverse("online-new"), CHOICES).text
    assert client.post(reverse("online-now"), REMOTE_ADDR="192.0.2.7").status_code == 302


def test_a_score_pad_and_a_guests_game_do_not_open_each_others_way(client):
    pad = start_pad(build.CLASSIC, ["Ann", "Bo", "Cy"], address="")
    assert client.get(pad.online_path).status_code == 404
    assert client.get(play_now(client).table_path).status_code == 404


def test_abandoned_games_are_cleared_away(client, club):
    play_now(client)
    casual, drawn, over = (tables.start(club, [*build.players(club, 1), BOT, BOT]) for _ in "abc")
    Game.objects.filter(pk=drawn.pk).update(tournament_key="night")
    tables.play_out(over)
    OnlineGame.objects.update(moved_at=timezone.now() - timedelta(days=15))
    fresh = play_now(client)
    clear_away()
    assert dict(Game.objects.values_list("pk", "status")) == {
        casual.pk: "void",
        drawn.pk: "playing",
        over.pk: "confirmed",
        fresh.pk: "playing",
    }
    assert DealSet.objects.count() == 4


def test_a_friends_link_does_not_take_a_guests_own_seat_away():
    ann = guests.start_guest_game(build.CLASSIC, invite=True, user=None, address="")
    bob, link = Client(), url("online-seat", ann.game, ann.secret)
    bob.post(url("online-join", ann.game), {"name": "Bob"})
    assert "You have kept your own" in bob.get(link, follow=True).text
    assert seat_at(bob, ann.game) == 1
    assert Client().get(link, follow=True).context["seat"] == 0


def test_the_list_tells_unfinished_games_apart(client):
    first, _second = play_now(client), play_now(client)
    while len(state(first).hands) < 2:
        tables.play_one(first)
    OnlineGame.objects.filter(game=first).update(moved_at=timezone.now() - timedelta(hours=3))
    newer, older = client.get(reverse("online-new")).text.split("<small>Hand ")[1:]
    assert (newer[:4], older[:4]) == ("1 of", "2 of")
    assert "3\N{NO-BREAK SPACE}hours ago" in older


def test_a_clubs_table_leads_to_my_games(club):
    [player] = build.players(club, 1)
    browser = tables.by_link(player)
    page = browser.get(tables.start(club, [player, BOT, BOT]).online_path).text
    assert reverse("my-games", args=[club.slug]) in page
    assert "Your online games" not in page


@pytest.mark.parametrize(("site", "warned"), [("127.0.0.1:8000", True), ("salad.example", False)])
def test_the_lobby_warns_of_a_link_that_only_this_computer_opens(client, settings, site, warned):
    settings.SITE_URL = f"http://{site}"
    lobby = client.post(reverse("online-new"), CHOICES | {"invite": "true"}, follow=True).text
    assert f"http://{site}/" in lobby
    assert ("cannot open this link" in lobby) == warned
