"""Teams' tables, for games in both directions."""

import pytest
from django.urls import reverse

from games.models import OtherGame
from tests.support import build
from tests.support.api import path_of
from tests.support.leagues import figures, group, handicaps, ids, play, table
from tournaments.lifecycle.services import finish_tournament
from tournaments.seasons.services import nights, seasons


@pytest.mark.parametrize("sign", [1, -1], ids=["low wins", "high wins"])
def test_teams_add_up_their_best_and_a_season_adds_up_its_nights(api, desk, club, sign):
    game = OtherGame.objects.create(club=club, name="Whist", high_wins=sign < 0)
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
