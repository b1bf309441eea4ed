"""A season's divisions, and moving up and down."""

import pytest
from django.urls import reverse

from tests.support import build
from tests.support.leagues import figures, group, ids, play, table
from tournaments.groups.queries import members_of
from tournaments.players.services.merging import merge_players
from tournaments.ranking.promotion import exchange
from tournaments.seasons.queries.table import division_tables, official_table
from tournaments.seasons.services import nights, seasons


@pytest.mark.parametrize(
    ("upper", "lower", "down", "up"),
    [
        ([1, 2, 3, 4], [1, 2, 3, 4], {2: True, 3: True}, {0: True, 1: True}),
        ([1, 2, 2, 4], [1, 1, 3, 4], {1: False, 2: False, 3: True}, {0: True, 1: True}),
        ([1, 2, 3, None], [1, None, None, None], {3: True}, {0: True}),
        ([1, 2, 3], [1, 2, 3, 4], {2: True}, {0: True}),
        ([1, 2, 3], [], {}, {}),
    ],
)
def test_two_go_up_and_down_where_the_ranks_allow(upper, lower, down, up):
    assert exchange(dict(enumerate(upper)), dict(enumerate(lower)), 2) == (down, up)


def test_closing_a_season_proposes_moves_for_the_next(api, desk, club):
    a1, a2, a3, b1, b2, b3 = people = build.players(club, 6)
    upper, lower = group(club, "A", people[:3]), group(club, "B", people[3:])
    season = seasons.create_season(club, "Winter", build.CLASSIC, method="positions", by=None)
    night = nights.join_season(build.tournament(club), season, by=None)
    here = [club.slug, season.public_id]
    form = {"division_1": upper.public_id, "division_2": lower.public_id, "promoted": 1}
    desk.post(
        reverse("season-league", args=here), form | {"team_counts": 3, "handicaps": "scratch"}
    )
    play(night, {a1: 10, a2: 20, a3: 30}, {b1: 0, b2: 100, b3: 200}, finish=True)
    path = f"seasons/{season.public_id}/"
    assert api.refused(409, "POST", f"{path}moves/")["code"] == "season_open"
    closed = desk.post(reverse("season-close", args=here), follow=True)
    assert "Up from B to A" in closed.text
    rows = api.get(f"{path}table/")["rows"]
    assert [(row["player"], row["score"], row["is_champion"]) for row in rows] == [
        (player.public_id, points, player == a1)
        for player, points in zip(people, (20, 16, 13) * 2, strict=True)
    ]
    assert api.refused(400, "POST", f"{path}moves/", {"players": ids(b2)})["code"] == "not_proposed"
    desk.post(reverse("season-moves", args=here), {"player": ids(a3)})
    api.post(f"{path}moves/")
    assert (members_of(upper), members_of(lower)) == ([a1, a2, b1], [a3, b2, b3])
    assert [row["is_made"] for row in api.rows(f"{path}moves/")] == [True, True]
    assert api.get(f"{path}table/")["rows"] == rows
    assert "have been corrected" not in desk.get(season.get_absolute_url()).text
    copy = api.post(f"{path}copy/", {"name": "Spring", "starts_at": "2031-04-01T19:00"})
    assert club.tournaments.get(season__public_id=copy["id"]).divisions == ids(upper, lower)


@pytest.mark.parametrize("handicapped", [False, True])
@pytest.mark.parametrize(("kept", "duplicate"), [(2, 3), (3, 2), (5, 6), (6, 0)])
def test_a_merge_moves_no_line_between_a_closed_seasons_divisions(
    api, club, handicapped, kept, duplicate
):
    people = build.players(club, 9)  # three in A, three in B and three in no division
    divisions = ids(group(club, "A", people[:3]), group(club, "B", people[3:6]))
    season = seasons.create_season(
        club, "Winter", build.CLASSIC, divisions=divisions, handicapped=handicapped, by=None
    )
    for at in (0, 3, 6):
        night = nights.join_season(build.tournament(club), season, by=None)
        play(night, table(people[at : at + 3], [0, 100 + at, 200 + 2 * at]), finish=True)
    seasons.close_season(season, by=None)

    def published():
        path = f"seasons/{season.public_id}/table/"
        asked = [f"{path}?group={key}&net={net}" for key in divisions for net in ("true", "false")]
        parts = division_tables(season, official_table(season))
        return (
            [figures(api.get(each)["rows"], "rank", "score") for each in asked],
            [(part.name, [(r.line.rank, r.score) for r in own.rows]) for part, own in parts],
        )

    season.refresh_from_db()
    before = published()
    assert [(name, len(rows)) for name, rows in before[1]] == [
        ("A", 3),
        ("B", 3),
        ("In no division", 3),
    ]
    merge_players(people[kept], people[duplicate], by=None)
    assert published() == before
    seasons.revise_season(season, "Two names were one person", by=None)
    assert sum(len(rows) for _name, rows in published()[1]) == 8


def test_a_revision_from_before_the_divisions_stays_one_table(desk, club):
    people = build.players(club, 4)
    season = seasons.create_season(club, "Winter", build.CLASSIC, by=None)
    night = nights.join_season(build.tournament(club), season, by=None)
    play(night, table(people, [0, 10, 20, 30]), finish=True)
    seasons.close_season(season, by=None)
    divisions = ids(group(club, "Aces", people[:2]), group(club, "Kings", people[2:]))
    seasons.update_season(seasons.reopen_season(season, by=None), divisions=divisions, by=None)
    seasons.close_season(season, reason="We play in divisions", by=None)
    pages = (reverse("season-revision", args=[club.slug, season.public_id, n]) for n in (1, 2))
    parts = [desk.get(page).context["divisions"] for page in pages]
    assert [[part.name for part, _table in own] for own in parts] == [[], ["Aces", "Kings"]]


def test_a_merge_within_a_division_leaves_the_title_on_its_line(club):
    people = build.players(club, 6)
    divisions = ids(group(club, "A", people))
    season = seasons.create_season(club, "Winter", build.CLASSIC, divisions=divisions, by=None)
    for seated, best in ((people[:3], 0), (people[3:], 50)):
        night = nights.join_season(build.tournament(club), season, by=None)
        play(night, table(seated, [best, 100, 200]), finish=True)
    seasons.close_season(season, by=None)
    merge_players(people[0], people[5], by=None)
    season.refresh_from_db()
    [(_division, own)] = division_tables(season, official_table(season))
    assert [(row.line.rank, row.player) for row in own.rows if row.is_champion] == [(1, people[0])]
