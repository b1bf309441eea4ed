"""The replay, the record and the review, and when they open."""

import json
from dataclasses import asdict
from html import unescape

import pytest

from games.bots.review import Mistake
from games.common.queries import result_of
from games.engine.card_words import card_name
from games.engine.records import replay
from games.models import OnlineGame, Review
from games.online.services import reviews
from games.scoring.services.log import Edit
from games.scoring.services.scores import void_game
from tests.games.online import tables
from tests.games.online.tables import BOT, by_link, play_out, start, state, url
from tests.support import build
from tests.support.sweeps import sweep_once


@pytest.fixture
def over(club):
    """A finished game, and the browser of the player who led first."""
    [player] = build.players(club, 1)
    browser = by_link(player)
    return play_out(start(club, [BOT, player, BOT, BOT, BOT, BOT])), browser


def test_the_record_replays_to_the_result(over, client):
    game, _browser = over
    answer = client.get(url("online-record", game))
    assert "attachment" in answer["Content-Disposition"]
    assert list(replay(json.loads(answer.content)).totals) == result_of(game).totals


def test_the_replay_steps_through_every_trick(over, client):
    game, _browser = over
    spot, seen = (1, 1), []
    while spot:
        page = client.get(url("online-replay", game), {"hand": spot[0], "trick": spot[1]})
        holdings, spot = page.context["replay"].holdings, page.context["replay"].after
        assert all(card in held for _name, held, card in holdings)
        seen += [card for _name, _held, card in holdings]
    assert seen == [card for hand in state(game).hands for card in hand.plays]
    for wrong in ({"hand": 3}, {"trick": 0}, {"trick": "x"}):
        assert client.get(url("online-replay", game), wrong).status_code == 404


def test_a_review_is_written_in_the_background_and_kept(over, desk):
    game, browser = over
    page = url("online-review", game)
    for _tap in range(2):
        assert "Going through" in browser.post(page, follow=True).text
    sweep_once()
    review, hands = Review.objects.get(), state(game).hands
    assert "Going through" not in browser.get(page).text
    assert review.ready
    for mistake in review.mistakes:
        assert {mistake["played"], mistake["better"]} <= set(hands[mistake["hand"] - 1].deal[1])
    assert desk.get(page).status_code == 403


def test_a_review_does_not_blame_a_player_for_the_clocks_cards(over, monkeypatch):
    game, browser = over
    found = [Mistake(1, 1, "2H", "3H", 40, 1), Mistake(2, 1, "QS", "4D", 30, 1)]
    monkeypatch.setattr(reviews, "review_game", lambda *_, **__: found)
    OnlineGame.objects.update(timed_out=[0])
    browser.post(url("online-review", game))
    sweep_once()
    page = unescape(browser.get(url("online-review", game)).text)
    [text] = page.split('class="mistake"')[1:]
    assert [card_name(card) in text for card in ("2H", "QS", "4D")] == [False, True, True]


def test_a_review_shows_the_trick_so_far_and_the_replay_leads_back(over, client):
    game, browser = over
    review, steps = url("online-review", game), url("online-replay", game)
    assert review not in browser.get(steps).text
    found = [asdict(Mistake(hand, 1, "2H", "3H", 40, 1)) for hand in (1, 2)]
    Review.objects.create(table_id=game.pk, position=1, mistakes=found)
    led, came_last = (so_far for *_, so_far in browser.get(review).context["mistakes"])
    assert led == []
    cards = state(game).hands[1].tricks[0].cards[:5]
    assert [(seat.position, card) for seat, card in came_last] == list(
        zip((2, 3, 4, 5, 0), cards, strict=True)
    )
    assert review in browser.get(steps).text
    assert review not in client.get(steps).text


def test_a_finished_table_notices_when_the_last_one_ends(club):
    players = build.players(club, 2)
    browser = by_link(players[0])
    first, second = tables.duplicates(club, *([player, BOT, BOT] for player in players))
    page = browser.get(play_out(first).online_path)
    asked = url("online-frames", first), {"seen": page.context["version"]}
    assert "The replay opens when" in page.text
    assert browser.get(*asked).status_code == 204
    play_out(second)
    assert "Step through it" in browser.get(*asked).json()["frames"][-1]["html"]


def test_shared_deals_stay_shut_until_the_last_table_is_over(club):
    players = build.players(club, 4)
    browser = by_link(players[0])
    seated = [[player, BOT, BOT] for player in players[:3]] + [[players[3], BOT, BOT, BOT]]
    first, second, third, larger = tables.duplicates(club, *seated)
    assert state(first).hands[0].deal == state(third).hands[0].deal

    def opens():
        names = ("online-record", "online-replay", "online-review")
        return {browser.get(url(name, first)).status_code for name in names}

    for game in (first, second):
        play_out(game)
        assert opens() == {409}
        assert browser.post(url("online-review", first)).status_code == 409
    void_game(third, Edit(None, reason="Nobody came"))
    assert opens() == {200}
    assert (larger.status, larger.online.deal_set.shared) == ("playing", False)
