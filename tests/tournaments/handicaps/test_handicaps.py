"""Handicaps, for games in both directions."""

import pytest
from django.urls import reverse

from games.models import OtherGame
from tests.support import build
from tests.support.api import path_of
from tests.support.leagues import figures, handicaps, play, table
from tests.support.sweeps import sweep_once
from tournaments.lifecycle.services import update_tournament
from tournaments.rounds.queries.cuts import next_cut
from tournaments.rounds.services import rounds
from tournaments.standings.queries import rank_now


@pytest.fixture(params=[1, -1], ids=["low wins", "high wins"])
def sign(request):
    """Scores are written times this, so that both directions must give the same ranks."""
    return request.param


@pytest.fixture
def game(club, sign):
    return OtherGame.objects.create(club=club, name="Whist", high_wins=sign < 0)


def test_net_stands_beside_scratch(api, club, game, sign):
    a, b, c, d, late = build.players(club, 5)
    handicaps(club, {a: 999})  # in Canadian Salad, and so not here
    for player, points in ((d, 45), (b, -5), (late, 7)):
        api.ok(
            "PUT", f"players/{player.public_id}/handicap/?game={game.public_id}", {"points": points}
        )
    night = build.tournament(club, rules=game, handicapped=True)
    play(night, table([a, b, c, d], [10, 20, 40, 50], sign))
    handicaps(club, {d: 0}, game)  # too late
    play(night, table([a, d, late], [30, 60, 30], sign))
    path, names = f"{path_of(night)}standings/", ("player", "against_par", "total", "place_points")

    def expected(*rows):
        return [(p.public_id, sign * par, sign * total, points) for p, par, total, points in rows]

    # Par is 30 and then 40. Each missed round costs 20, with no handicap.
    assert figures(api.rows(path), *names) == expected(
        (a, -30, 40, 21), (late, 10, 30, 9), (b, 10, 20, 8), (c, 30, 40, 4), (d, 40, 110, 0)
    )
    assert figures(api.rows(f"{path}?net=true"), *names) == expected(
        (d, -50, 110, 24), (a, -30, 40, 8), (late, 3, 30, 6), (b, 15, 20, 4), (c, 30, 40, 0)
    )
    assert [row["handicap"] for row in api.rows(path)] == [0, 7, -5, 0, 45]
    for net_prizes, winner in ((True, d), (False, a)):
        update_tournament(night, net_prizes=net_prizes, by=None)
        assert rank_now(night)[0].player == winner.pk
        assert next_cut(night, 1).through == (night.entries.get(player=winner).pk,)
    sweep_once()
    assert api.rows(f"ratings/?game={game.public_id}")[0]["player"] == a.public_id


def test_taking_back_the_first_round_thaws_the_handicaps(club):
    night = build.tournament(club, present=4, handicapped=True)
    player = night.entries.first().player
    handicaps(club, {player: 10})
    round_ = rounds.take_back_round(build.published(night), by=None)
    handicaps(club, {player: 20})
    rounds.publish_round(round_, by=None)
    assert [entry.handicap for entry in night.entries.all()] == [20, 0, 0, 0]


def test_a_game_with_no_handicaps_of_its_own_borrows_and_the_desk_says_so(desk, club):
    game = OtherGame.objects.create(club=club, name="Whist", high_wins=True)
    night = build.tournament(club, present=3, rules=game, handicapped=True)
    handicaps(club, {night.entries.first().player: 10})
    assert (
        "no handicaps of its own"
        in desk.get(reverse("desk", args=[club.slug, night.public_id])).text
    )
    build.published(night)
    assert [entry.handicap for entry in night.entries.all()] == [10, 0, 0]


def test_handicaps_are_proposed_accepted_and_typed(api, desk, club, game, sign):
    a, b, c, new = build.players(club, 4)
    night = build.tournament(club, rules=game)
    for third in [c] * 6 + [new]:
        play(night, table([a, b, third], [10, 17, 33], sign))
    path = f"handicaps/?game={game.public_id}"
    assert figures(api.rows(path), "games", "average", "proposed") == [
        (7, sign * -10, -8),
        (7, sign * -3, -2),
        (6, sign * 13, 10),
        (1, sign * 13, None),
    ]
    assert figures(api.rows("handicaps/"), "games") == [(0,)] * 4
    page = f"{reverse('handicaps', args=[club.slug])}?game={game.public_id}"
    desk.post(page, {"accept": "yes"})
    refused = desk.post(page, {a.public_id: "ten", new.public_id: "12"})
    assert 'value="12"' in refused.text
    desk.post(page, {b.public_id: "", new.public_id: "−4"})
    assert figures(api.rows(path), "points") == [(-8,), (0,), (10,), (-4,)]
