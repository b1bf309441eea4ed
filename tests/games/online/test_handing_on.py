"""Who has a seat's cards, how a seat is handed on, and what becomes of someone who never came."""

import re
from dataclasses import replace
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from games.engine.play import legal_cards
from games.models import Game, OnlineGame
from games.online.queries.state import table_of
from games.scoring.services.log import Edit
from games.scoring.services.scores import void_game
from tests.games.online.tables import (
    BOT,
    by_link,
    let_bots_move,
    play_one,
    run_out_the_clock,
    seat_at,
    signed_in,
    start,
    state,
    url,
)
from tests.games.online.test_guests import invite
from tests.support import build
from tests.support.api import Api
from tests.support.nights import game_at, tables
from tests.tournaments.rounds.test_online import draft_of
from tournaments.common.queries.rounds import totals_by_table
from tournaments.ranking.tally import tally
from tournaments.rounds.services.online import play_on_paper, play_online
from tournaments.standings.queries import read_rounds

pytestmark = pytest.mark.django_db


def with_copy(browser):
    """Another browser that has opened the same private link."""
    other = Client()
    other.get(reverse("player-link", args=[browser.token]))
    return other


def program(browser):
    api = Api()
    api.token = browser.token
    return api


def first_card(game):
    now = state(game)
    return {"card": legal_cards(now, now.turn)[0]}


@pytest.fixture
def linked(club):
    """A game, and the browsers of its two people."""
    people = build.players(club, 2)
    browsers = [by_link(player) for player in people]
    return start(club, [*people, BOT]), *browsers


def test_a_kept_link_shows_no_card_once_its_player_has_sat_down(linked):
    game, _mate, player = linked
    assert seat_at(player, game) == 1
    kept = with_copy(player)
    for page in (game.online_path, url("online-frames", game)):
        assert "card-" + state(game).hands[0].held[1][0] not in kept.get(page).text
    assert kept.post(url("online-card", game), first_card(game)).status_code == 403
    refusal = program(player).refused(403, "GET", f"games/{game.public_id}/view/")
    assert (refusal["code"], seat_at(player, game)) == ("seat_taken", 1)


def test_moving_a_seat_is_told_to_the_table_and_shuts_out_the_first_browser(linked):
    game, mate, player = linked
    seat_at(player, game)
    tablet, version = with_copy(player), mate.get(game.online_path).context["version"]
    assert url("online-move-here", game) in tablet.get(game.online_path).text
    for _tap in range(2):
        tablet.post(url("online-move-here", game))
    assert (seat_at(tablet, game), seat_at(player, game)) == (1, None)
    news = mate.get(url("online-frames", game), {"seen": version}).text
    assert f"The seat of {game.seats.get(position=1)} was moved to another device." in news
    assert game.events.count() == 1


def test_a_watcher_cannot_move_a_seat(linked, desk):
    game, _mate, player = linked
    seat_at(player, game)
    desk.post(url("online-move-here", game))
    assert (seat_at(desk, game), seat_at(player, game)) == (None, 1)


def test_a_program_holds_a_seat_as_a_browser_does(linked):
    game, mate, player = linked
    api, path = program(player), f"games/{game.public_id}/"
    mine, theirs = ({"headers": {"Seat-Device": name}} for name in ("mine", "theirs"))
    assert api.ok("GET", f"{path}view/", **mine)["cards"]
    assert seat_at(player, game) is None
    api.refused(403, "POST", f"{path}plays/", first_card(game), **theirs)
    api.post(f"{path}seat/", **theirs)
    api.refused(403, "GET", f"{path}view/", **mine)
    assert len(program(mate).get(f"{path}view/")["hand_overs"]) == 1


@pytest.fixture
def friends():
    """A game that waits for Bea's card, and the browsers of Ann, the host, of Bea and of Cal."""
    ann, bea, cal = Client(), signed_in(build.user()), Client()
    game = invite(ann)
    for browser, name in ((bea, "Bea"), (cal, "Cal")):
        browser.post(url("online-join", game), {"name": name})
    return game, ann, bea, cal


def new_link(browser, game, seat):
    page = browser.post(url("online-hand-on", game), {"link": seat}).text
    return re.search(r'value="http://[^/]+(/play/[^"]+)"', page)[1]


def test_the_host_hands_a_seat_to_a_link_that_works_once(friends):
    game, ann, bea, cal = friends
    assert url("online-hand-on", game) in ann.get(game.online_path).text
    link, phone, copy = new_link(ann, game, 1), Client(), Client()
    copy.get(link)  # as a chat does, for its preview
    phone.post(link)
    assert copy.post(link).status_code == 404
    assert [seat_at(browser, game) for browser in (phone, bea, copy)] == [1, None, None]
    assert "The seat of Bea was handed on to a new link." in cal.get(game.online_path).text
    phone.post(url("online-card", game), first_card(game))
    assert table_of(game).moves == 1


def test_reloading_the_page_with_the_link_unseats_nobody(friends):
    game, ann, _bea, _cal = friends
    form = {"link": 1, "csrfmiddlewaretoken": "one load of the page"}
    page = ann.post(url("online-hand-on", game), form).text
    (phone := Client()).post(re.search(r'value="http://[^/]+(/play/[^"]+)"', page)[1])
    ann.post(url("online-hand-on", game), form)
    assert seat_at(phone, game) == 1


def test_the_host_hands_a_seat_to_a_bot_and_back(friends):
    game, ann, _bea, cal = friends
    ann.post(url("online-hand-on", game), {"bot": 1})
    let_bots_move()
    assert state(game).turn == 2
    assert "The seat of Bea was handed on to a bot." in cal.get(game.online_path).text
    (phone := Client()).post(new_link(ann, game, 1))
    assert (seat_at(phone, game), str(game.seats.get(position=1))) == (1, "Bea")


def test_a_guest_hands_on_only_the_seat_of_a_host_who_is_long_gone(friends):
    game, ann, bea, cal = friends
    play_one(game), play_one(game)
    for seat in (0, 1):
        cal.post(url("online-hand-on", game), {"bot": seat})
    assert (seat_at(ann, game), seat_at(bea, game)) == (0, 1)
    OnlineGame.objects.update(moved_at=timezone.now() - timedelta(minutes=11))
    for seat in (1, 0):
        cal.post(url("online-hand-on", game), {"bot": seat})
    assert (seat_at(ann, game), seat_at(bea, game)) == (None, 1)


def test_a_clubs_seats_are_not_handed_on(linked):
    game, mate, player = linked
    mate.post(url("online-hand-on", game), {"bot": 1})
    assert seat_at(player, game) == 1


def test_the_api_hands_a_seat_on_for_the_host_alone():
    made = Api().post("/api/v1/guest-games/", {"players": 3, "invite": True})
    game, (bea, phone) = Game.objects.get(), (Client(), Client())
    bea.post(url("online-join", game), {"name": "Bea"})
    path, wish = f"/api/v1/guest-games/{game.public_id}/hand-on/", {"seat": 1, "to": "link"}
    Api().refused(403, "POST", path, wish | {"secret": "guess"})
    phone.post(Api().post(path, wish | {"secret": made["seat_url"].split("/")[-2]})["seat_url"])
    assert (seat_at(phone, game), seat_at(bea, game)) == (1, None)


@pytest.fixture
def without_one(club):
    """A finished online round in which the second seat's player never came."""
    rules = replace(build.CLASSIC, hands=build.CLASSIC.hands[3:4])
    round_ = play_online(draft_of(club, 4, rules), clock=15, by=None)
    game = game_at(round_, 1)
    while not (now := state(game)).finished:
        (run_out_the_clock if now.turn == 1 else play_one)(game)
    return round_


def test_someone_who_never_came_has_missed_the_round(without_one, owner):
    game, absent = game_at(without_one, 1), tables(without_one)[1][1]
    api, night = Api(owner), without_one.tournament
    assert api.get(f"games/{game.public_id}/")["stand_ins"] == [absent.public_id]
    ranked = [row["player"] for row in api.rows(f"tournaments/{night.public_id}/standings/")]
    assert len(ranked) == 3
    assert absent.public_id not in ranked
    [record] = read_rounds([without_one])
    assert tally(record.played, [absent.pk], None)[absent.pk].kind == "missed"
    [totals] = totals_by_table(without_one)  # by which a knockout or a ladder moves people on
    assert sorted(totals, key=totals.get)[-1] == night.entries.get(player=absent).pk


def test_a_game_that_is_played_again_ranks_them_again(without_one):
    void_game(game_at(without_one, 1), Edit(None, "They were at the wrong address"))
    play_on_paper(without_one, 1, by=None)
    assert [seat.ranked for seat in game_at(without_one, 1).seats.all()] == [True] * 4
