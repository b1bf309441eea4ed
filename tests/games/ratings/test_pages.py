from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from games.models import RatingPreview
from games.rating_systems.elo import Elo
from games.ratings import queries as ratings
from games.ratings.queries import ladder_of, previews_of
from games.ratings.services import choose_system
from games.scoring.services import log, scores
from tests.games.rating_systems.test_systems import league
from tests.games.ratings.club import DAY, add_past, stored
from tests.support import build
from tests.support.sweeps import sweep_once


def url(name, *things):
    return reverse(name, args=["hall", *(thing.public_id for thing in things)])


def test_the_list_marks_the_provisional_and_hides_the_inactive(club, client):
    gone, *rest = players = build.players(club, 5)
    add_past(club, players, [{0: 1, 1: 2, 2: 3}] * 9, first=DAY - timedelta(400))
    add_past(club, players, [{1: 1, 2: 2, 3: 3}])
    page = client.get(url("ratings"))
    rows = {row.player: (row.rank, row.provisional) for row in page.context["page"]}
    assert rows == {rest[0]: (1, False), rest[2]: (2, True), rest[1]: (3, False)}
    assert "Show 1 inactive player too" in page.text
    assert client.get(url("ratings-all")).context["page"][0].player == gone
    assert client.get(url("player", rest[0])).context["rank"] == 1
    assert "Inactive since" in client.get(url("player", gone)).text


@pytest.mark.parametrize(("games", "apart", "points"), [(3, 0, 3), (30, 7, 30), (150, 7, 35)])
def test_the_chart_is_thinned_and_its_table_ends_on_the_rating(club, client, games, apart, points):
    players = build.players(club, 3)
    add_past(club, players, [{0: n % 7, 1: 2, 2: 4} for n in range(games)], days_apart=apart)
    page = client.get(url("player", players[0]))
    [line] = page.context["chart"].lines
    assert len(line.points.split()) == len(page.context["points"]) == points
    assert page.context["points"][-1].rating == page.context["rating"].rating
    assert line.band
    assert "Give or take" in page.text


def test_elo_claims_no_uncertainty(club, client):
    choose_system(club, Elo(), by=None)
    add_past(club, players := build.players(club, 3), [{0: 1, 1: 2, 2: 4}] * 2)
    page = client.get(url("player", players[0]))
    assert not page.context["chart"].lines[0].band
    assert "Give or take" not in page.text
    assert "This club uses Elo" in client.get(url("ratings")).text


def test_a_players_pages_take_no_more_queries_for_more_games(club, client):
    [player] = build.players(club, 1)

    def queries(games):
        for seed in range(games):
            game = build.game(club, [player, *build.players(club, 3)])
            scores.record_hands(game, build.hands(4, seed), log.Edit(None))
        sweep_once()
        with CaptureQueriesContext(connection) as made:
            assert "costs the most" in client.get(url("player", player)).text
            assert client.get(url("opponents", player)).status_code == 200
        return len(made)

    assert queries(2) == queries(4)


@pytest.mark.parametrize("page", ["game", "player", "rating-change"])
def test_old_ratings_are_marked_though_the_replay_ends_while_the_page_is_drawn(
    club, client, monkeypatch, page
):
    players = build.players(club, 4)
    game, read = build.game(club, players, build.totals()), ratings.changes_in

    def read_and_then_replay(games):
        old = read(games)
        sweep_once()
        return old

    monkeypatch.setattr(ratings, "changes_in", read_and_then_replay)
    things = {"game": [game], "player": players[:1], "rating-change": [game, players[0]]}[page]
    assert client.get(url(page, *things)).context["catching_up"]
    assert not client.get(url(page, *things)).context["catching_up"]


def test_a_change_opens_from_the_player_and_the_game(club, client):
    players = build.players(club, 4)
    game = build.game(club, players, build.totals())
    why = url("rating-change", game, players[0])
    assert "catching up" in client.get(why).text
    sweep_once()
    assert why in client.get(url("player", players[0])).text
    assert why in client.get(url("game", game)).text
    assert f"You scored {build.totals()[0]}" in client.get(why).text
    assert client.get(url("rating-change", game, *build.players(club, 1))).status_code == 404


def test_the_organiser_leaves_a_game_out(club, desk):
    players = build.players(club, 4)
    game = build.game(club, players, build.totals())
    assert "Unrated" in desk.post(url("game-rated", game), {"rated": "false"}, follow=True).text
    sweep_once()
    assert stored(club) == {}
    assert "this game is unrated" in desk.get(url("rating-change", game, players[0])).text


@pytest.mark.parametrize("ticked", [{}, {"rated": "on"}])
def test_a_casual_game_is_rated_if_the_box_is_left_ticked(club, desk, ticked):
    assert desk.get(url("game-new")).context["form"]["rated"].value() is True
    seats = {f"seat{n}": player.name for n, player in enumerate(build.players(club, 3), 1)}
    form = {"played_on": DAY, "rules": "classic", "deck": "standard", **seats, **ticked}
    desk.post(url("game-new"), form)
    assert club.games.get().rated == bool(ticked)


def test_the_organiser_previews_and_then_changes_the_system(club, desk):
    add_past(club, build.players(club, 24), league(50, 20))
    assert "needs 50 rated games" in desk.post(url("rating-system"), {"choice": "elo-fit"}).text
    waiting = desk.post(url("rating-system"), {"choice": "elo", "k": 20}, follow=True)
    assert "Working it out" in waiting.text
    sweep_once()
    assert "Would be" in desk.get(url("rating-system")).text
    for loss, verdict in [(0.67, "better than"), (0.6799, "about as well"), (0.69, "worse than")]:
        RatingPreview.objects.update(loss=loss, loss_now=0.68)
        assert verdict in desk.get(url("rating-system")).text
    done = desk.post(
        url("rating-preview"), {"preview": previews_of(club).first().public_id}, follow=True
    )
    assert "Now in use: Elo, with K = 20" in done.text
    assert "catching up" in done.text

    desk.post(url("rating-system"), {"choice": "salad", "k": 20})
    desk.post(url("rating-preview"), {"discard": "true"})
    assert (previews_of(club).first(), ladder_of(club).formula) == (None, Elo(20))
