"""Groups as categories, and what a finished night or a closed season keeps of them."""

import pytest
from django.urls import reverse

from tests.support import build
from tests.support.api import path_of
from tests.support.leagues import group, handicaps, ids, play
from tests.support.sweeps import sweep_once
from tournaments.groups import services
from tournaments.lifecycle.services import finish_tournament, reopen_tournament
from tournaments.news.queries import audience_of
from tournaments.players.services.merging import merge_players, undo_merge
from tournaments.privacy.services.anonymising import anonymise_player
from tournaments.seasons.services import nights, seasons
from tournaments.standings.queries import standings_of
from tournaments.teams.queries import team_table


@pytest.fixture
def four(club):
    return build.players(club, 4)


@pytest.fixture
def night(club, four):
    made = build.tournament(club)
    play(made, dict(zip(four, (100, 200, 200, 300), strict=True)))
    return made


def ranks(rows):
    return [(row["player"], row["rank"]) for row in rows]


def test_a_group_is_made_filled_renamed_and_deleted_through_the_api(api, four):
    key = api.post("groups/", {"name": " Seniors "})["id"]
    assert api.refused(409, "POST", "groups/", {"name": "seniors"})["field"] == "name"
    for method, player in (("PUT", 0), ("PUT", 0), ("PUT", 1), ("DELETE", 1), ("DELETE", 2)):
        api.ok(method, f"groups/{key}/players/{four[player].public_id}/")
    assert [row["player"] for row in api.rows(f"groups/{key}/players/")] == ids(four[0])
    api.ok("PATCH", f"groups/{key}/", {"name": "Over 80"})
    assert api.rows("groups/") == [{"id": key, "name": "Over 80"}]
    cup = api.post("tournaments/", {"name": "Cup", "rules": "classic", "teams": [key]})
    path = f"tournaments/{cup['id']}/"
    assert api.refused(409, "DELETE", f"groups/{key}/")["code"] == "group_in_use"
    api.ok("PATCH", path, {"teams": []})
    api.ok("DELETE", f"groups/{key}/")
    assert api.refused(400, "PATCH", path, {"divisions": [key]})["field"] == "divisions"


def test_standings_and_ratings_are_ranked_afresh_for_a_group(api, desk, club, four, night):
    seniors = group(club, "Seniors", four[1:]).public_id
    _, b, c, d = ids(*four)
    rows = api.rows(f"{path_of(night)}standings/?group={seniors}")
    assert ranks(rows) == [(b, 1), (c, 1), (d, 3)]
    assert [(row["against_par"], bool(row["tie"])) for row in rows] == [
        (0, True),
        (0, True),
        (100, False),
    ]
    assert [row["rank"] for row in api.rows(f"{path_of(night)}standings/")] == [1, 2, 2, 4]
    sweep_once()
    assert ranks(api.rows(f"ratings/?group={seniors}")) == [(b, 1), (c, 1), (d, 3)]
    for page in (
        reverse("standings", args=[club.slug, night.public_id]),
        reverse("paper-standings", args=[club.slug, night.public_id]),
        reverse("download-standings", args=[club.slug, night.public_id, "csv"]),
        reverse("ratings", args=[club.slug]),
        reverse("download-ratings", args=[club.slug, "csv"]),
    ):
        shown = desk.get(page, {"group": seniors}).text
        assert [player.name in shown for player in four] == [False, True, True, True], page
        assert desk.get(page, {"group": "nothing"}).status_code == 404
    theirs = group(build.club("other"), "Seniors").public_id
    assert api.refused(400, "GET", f"{path_of(night)}standings/?group={theirs}")["field"] == "group"


def test_a_finished_night_and_a_closed_season_keep_their_groups(api, desk, club, four, night):
    seniors = group(club, "Seniors", four[2:])
    season = seasons.create_season(club, "Winter", build.CLASSIC, by=None)
    finish_tournament(nights.join_season(night, season, by=None), by=None)
    seasons.close_season(season, by=None)
    asked = f"?group={seniors.public_id}"

    def shown():
        return (
            ranks(api.rows(f"{path_of(night)}standings/{asked}")),
            ranks(api.get(f"seasons/{season.public_id}/table/{asked}")["rows"]),
            *(
                desk.get(reverse(route, args=[club.slug, own.public_id]) + asked).text.count(
                    "Seniors"
                )
                for route, own in (("standings", night), ("season", season))
            ),
        )

    before = shown()
    assert before[0] == before[1] == list(zip(ids(*four[2:]), (1, 2), strict=True))
    services.add_players(seniors, four[:1], by=None)
    services.remove_players(seniors, four[2:3], by=None)
    services.rename_group(seniors, "Elders", by=None)
    assert shown() == before
    finish_tournament(reopen_tournament(night, by=None), by=None)
    seasons.close_season(seasons.reopen_season(season, by=None), by=None)
    assert shown() == before
    reopen_tournament(night, by=None)
    api.ok("DELETE", f"{path_of(night)}frozen-groups/")
    finish_tournament(night, by=None)
    services.delete_group(seniors, by=None)
    assert shown()[:2] == (list(zip(ids(four[0], four[3]), (1, 2), strict=True)), before[1])


def test_a_club_with_no_groups_or_handicaps_sees_no_trace_of_them(client, club, night):
    season = seasons.create_season(club, "Winter", build.CLASSIC, by=None)
    finish_tournament(nights.join_season(night, season, by=None), by=None)
    for route, *key in (("standings", night), ("season", season), ("ratings",)):
        shown = client.get(reverse(route, args=[club.slug, *ids(*key)])).text
        assert not [w for w in ("By group", "Scratch", "andicap", "Teams", "ivision") if w in shown]


def test_news_goes_to_a_group(api, club, four):
    key = group(club, "Seniors", four[:2]).public_id
    assert api.post("news/", {"subject": "Lunch", "group": key})["group"] == key
    assert [reader.player for reader in audience_of(club.posts.get())] == four[:2]
    empty = group(club, "Juniors").public_id
    assert (
        api.refused(400, "POST", "news/", {"subject": "Lunch", "group": empty})["field"] == "group"
    )


def test_merging_and_anonymising_change_no_result(club, four):
    a, b, c, d = four
    [keep] = build.players(club, 1)
    teams = group(club, f"Team {a.name}", [a, b]), group(club, "Kings", [c, d, keep])
    handicaps(club, {a: 30, keep: 5})
    night = build.tournament(club, teams=ids(*teams), team_counts=2, handicapped=True)
    night.entries.create(player=keep, status="registered", position=1)
    play(night, {a: 100, b: 200, c: 200, d: 300}, finish=True)

    def figures():
        night.refresh_from_db()
        own = [row.standing.against_par for row in standings_of(night)]
        return own, [row.score for row in team_table(night).rows]

    assert figures() == (expected := ([-130, 0, 0, 100], [-130, 100]))
    merge = merge_players(keep, a, by=None)
    assert figures() == expected
    name, a = a.name, undo_merge(merge, by=None)
    assert figures() == expected
    anonymise_player(a, by=None)
    assert figures() == expected
    assert not a.handicaps.exists()
    assert name not in str([*club.groups.all(), *night.frozen_groups.all()])


def test_undoing_a_merge_keeps_the_teams_of_a_night_that_finished_meanwhile(club, four):
    a, b, c, d = four
    [keep] = build.players(club, 1)
    teams = group(club, "Aces", [a, b]), group(club, "Kings", [c, d])
    night = build.tournament(club, teams=ids(*teams), team_counts=2)
    play(night, {a: 100, b: 200, c: 200, d: 300})
    merge = merge_players(keep, a, by=None)
    finish_tournament(night, by=None)
    undo_merge(merge, by=None)
    night.refresh_from_db()
    rows = team_table(night).rows
    assert [(row.name, row.rank, row.score) for row in rows] == [
        ("Aces", 1, -100),
        ("Kings", 2, 100),
    ]
