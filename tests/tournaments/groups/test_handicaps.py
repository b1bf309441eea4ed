"""Handicaps and teams, for games in both directions."""

import pytest
from django.urls import reverse

from games.models import OtherGame
from salad_league.core.jobs.workers import sweep_once
from tests.support import build
from tests.support.api import path_of
from tests.support.leagues import group, handicaps, ids, play
from tournaments.lifecycle.services import finish_tournament, update_tournament
from tournaments.rounds.queries.cuts import next_cut
from tournaments.rounds.services import rounds
from tournaments.seasons.services import nights, seasons
from tournaments.standings.queries import rank_now


@pytest.fixture(params=[1, -1], ids=["low wins", "high wins"])
def sign(request):
    """Scores are written times this, so that both directions must give the same ranks."""
    return request.param


@pytest.fixture
def game(club, sign):
    return OtherGame.objects.create(club=club, name="Whist", high_wins=sign < 0)


def table(players, totals, sign=1):
    return {player: sign * total for player, total in zip(players, totals, strict=True)}


def figures(rows, *names):
    return [tuple(row[name] for name in names) for row in rows]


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


def test_teams_add_up_their_best_and_a_season_adds_up_its_nights(api, desk, club, game, sign):
    a1, a2, a3, k1, k2, q1, q2, alone = build.players(club, 8)
    teams = [
        group(club, name, own)
        for name, own in (("Queens", [q1, q2]), ("Kings", [k1, k2]), ("Aces", [a1, a2, a3]))
    ]
    handicaps(club, {k2: 10}, game)
    season = seasons.create_season(club, "Winter", game, by=None)
    first, second = (
        nights.join_season(build.tournament(club, rules=game), season, by=None) for _ in "12"
    )
    league = {"teams": ids(*teams), "team_counts": 2, "handicapped": True}
    api.ok("PATCH", path := f"seasons/{season.public_id}/", league)
    play(
        first,
        table([a1, k1, q1], [0, 30, 60], sign),
        table([a2, k2, a3, alone], [40, 10, 70, 0], sign),
    )
    finish_tournament(first, by=None)
    # Aces: −30 + 10, and 40 does not count. Kings: 0 − 20 − 10. Queens are one short.
    names = ("name", "rank", "score")
    assert figures(api.rows(f"{path_of(first)}teams/"), *names) == [
        ("Kings", 1, sign * -30),
        ("Aces", 2, sign * -20),
        ("Queens", None, sign * 30),
    ]
    scratch = api.rows(f"{path_of(first)}teams/?net=false")
    assert figures(scratch[:2], "name", "rank", "tie") == [
        ("Aces", 1, tie := "Level on score against par; ranked by place points."),
        ("Kings", 2, tie),
    ]
    play(second, table([q1, q2, a1, a2], [0, 10, 30, 40], sign), finish=True)
    # A short team is given the last team's score: −20 on the first night, and 30 on the second.
    expected = [("Queens", 1, sign * -50), ("Kings", 2, 0), ("Aces", 3, sign * 10)]
    assert figures(api.rows(f"{path}teams/"), *names) == expected
    tables = [api.get(f"{path}table/?net={net}")["rows"] for net in ("true", "false")]
    points = [{row["player"]: row["score"] for row in rows}[k2.public_id] for rows in tables]
    assert points == [10, 8]
    seasons.close_season(season, by=None)
    assert figures(api.rows(f"{path}teams/"), *names) == expected
    assert [api.get(f"{path}table/?net={net}")["rows"] for net in ("true", "false")] == tables
    assert "have been corrected" not in desk.get(season.get_absolute_url()).text
    sheet = desk.get(reverse("download-season-teams", args=[club.slug, season.public_id, "csv"]))
    assert sheet.text.splitlines()[1].startswith(f"1,Queens,{sign * -50}")
    assert api.refused(409, "PATCH", path_of(first), {"team_counts": 1})["code"] == "finished"


def test_teams_over_nights_of_different_games_go_by_place_points(api, club):
    a, b, c = build.players(club, 3)
    teams = ids(group(club, "Aces", [a]), group(club, "Kings", [b]))
    season = seasons.create_season(
        club, "Games", build.CLASSIC, teams=teams, team_counts=1, by=None
    )
    whist = OtherGame.objects.create(club=club, name="Whist", high_wins=True)
    for rules, totals in ((build.CLASSIC, (0, 500, 700)), (whist, (1, 3, 2))):
        night = nights.join_season(build.tournament(club, rules=rules), season, by=None)
        play(night, table([a, b, c], totals), finish=True)
    rows = api.rows(f"seasons/{season.public_id}/teams/")
    assert figures(rows, "name", "score") == [("Kings", 18), ("Aces", 12)]
