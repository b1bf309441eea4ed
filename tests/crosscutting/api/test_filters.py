import re
from datetime import UTC, date, datetime

import pytest

from games.ratings.services import set_game_rated
from salad_league.clubs.models import Role
from salad_league.clubs.services import members
from salad_league.clubs.services.players import add_player
from tests.support import build
from tests.support.api import Api, path_of, schema
from tests.support.sweeps import sweep_once
from tests.tournaments.seasons.build import closed_season
from tournaments.entries.services import entries
from tournaments.lifecycle import services as tournaments
from tournaments.players.services.merging import merge_players
from tournaments.room.services import fix_table, keep_apart
from tournaments.seasons.services import nights, seasons
from tournaments.standings.services import add_penalty


@pytest.fixture
def finds(api):
    def check(path, *expected):
        assert {row["id"] for row in api.rows(path)} == {row.public_id for row in expected}, path

    return check


def test_games(finds, club, players):
    april, may = (
        build.game(club, players, build.totals(), played_on=date(2020, month, 1))
        for month in (4, 5)
    )
    set_game_rated(april, False, by=None)
    night = build.tournament(club, 4)
    first = build.closed(night).tables.get().game
    second = build.published(night).tables.get().game
    finds(f"games/?player={players[0].public_id}", april, may)
    finds("games/?since=2020-04-02&until=2020-05-01", may)
    finds("games/?until=2020-04-01", april)
    finds("games/?rated=false", april)
    finds("games/?mode=recorded&rated=true&status=confirmed", may, first)
    finds(f"games/?tournament={night.public_id}&limit=1", first, second)
    finds(f"games/?tournament={night.public_id}&round=2", second)


def test_a_merged_duplicates_id_finds_the_games_of_whoever_was_kept(finds, club, players):
    game, duplicate = build.game(club, players), add_player(club, "Twin", by=None)
    former = duplicate.public_id
    merge_players(players[0], duplicate, by=None)
    finds(f"games/?player={former}", game)


def test_tournaments_are_found_by_the_clubs_own_day(finds, api, club):
    late = build.tournament(club, 2, starts_at=datetime(2040, 5, 2, 1, tzinfo=UTC))  # 1 May there
    other = tournaments.create_tournament(club, "Fête", build.CLASSIC, by=None)
    season = seasons.create_season(club, "Spring", build.CLASSIC, by=None)
    nights.join_season(late, season, by=None)
    nights.cancel_night(other, by=None)
    finds("tournaments/?since=2040-05-01&until=2040-05-01", late)
    finds("tournaments/?since=2040-05-02")
    finds("tournaments/?status=cancelled", other)
    finds("tournaments/?search=FETE", other)
    finds(f"tournaments/?season={season.public_id}", late)
    [row] = api.rows(f"tournaments/?player={late.entries.first().player.public_id}")
    assert (row["id"], row["taken"]) == (late.public_id, 2)


def test_the_lists_of_a_night(finds, api, club):
    night = build.tournament(club, 4)
    zoe, first = entries.admit(night, "Zoë", here=False, by=None), night.entries.first()
    penalty, _other = (add_penalty(entry, 10, "Late", by=None) for entry in (first, zoe))
    build.closed(night)
    build.published(night)
    at = path_of(night)
    finds(f"{at}entries/?search=zoe", zoe)
    finds(f"{at}entries/?player={first.player.public_id}", first)
    finds(f"{at}door/?search=zoe&paid=false&status=registered", zoe)
    finds(f"{at}penalties/?player={first.player.public_id}", penalty)
    assert [row["number"] for row in api.rows(f"{at}rounds/?status=published")] == [2]


def test_seasons_and_wishes(finds, club, players):
    closed = closed_season(club)
    finds("seasons/?closed=false", seasons.create_season(club, "New", build.CLASSIC, by=None))
    finds("seasons/?closed=true", closed)
    own, apart = fix_table(players[1], 1, by=None), keep_apart(*players[:2], by=None)
    fix_table(players[2], 2, by=None)
    finds(f"wishes/?player={players[1].public_id}", own, apart)


def test_a_searched_rating_keeps_its_rank(api, club, players):
    games = [
        build.game(club, players, build.totals(), played_on=date(2020, 1, day)) for day in (1, 2)
    ]
    sweep_once()
    last = api.rows("ratings/")[-1]
    assert api.rows(f"ratings/?search={last['name']}") == [last]
    for query in ("since=2020-01-02", f"game={games[1].public_id}"):
        changes = api.rows(f"players/{last['player']}/ratings/?{query}")
        assert [row["game"] for row in changes] == [games[1].public_id]


def test_members_invitations_and_clubs(finds, api, stranger, club, owner, players):
    build.club("rival", is_listed=True)
    members.invite(club, Role.MEMBER, by=owner)
    finds("invitations/?role=door", members.invite(club, Role.DOOR, by=owner)[0])
    finds("members/?role=owner", club.memberships.get(user=owner))
    finds(f"members/?search={api.user.name}", club.memberships.get(user=api.user))
    for caller in (api, Api.as_player(players[0])):
        assert [row["slug"] for row in caller.rows("/api/v1/clubs/?mine=true")] == ["hall"]
    assert [row["slug"] for row in stranger.rows("/api/v1/clubs/?search=RIV")] == ["rival"]
    stranger.refused(401, "GET", "/api/v1/clubs/?mine=true")


def test_the_audit_log(api, club, players):
    added = api.post("players/", {"name": "Olive"})["id"]
    for query in (f"subject={added}", f"actor={api.user.public_id}&action=player."):
        assert [row["subject"] for row in api.rows(f"audit/?{query}")] == [added]
    assert len(api.rows("audit/?action=player.&since=2000-01-01")) == 5
    assert api.rows("audit/?until=2000-01-01") == []


@pytest.mark.parametrize(
    ("path", "field", "cause"),
    [
        ("games/?since=yesterday", "since", "YYYY-MM-DD"),
        ("games/?until=9999-12-31", "until", "year"),
        ("games/?since=2020-02-01&until=2020-01-31", "until", "before"),
        ("games/?rated=perhaps", "rated", "boolean"),
        ("games/?status=void&status=confirmed", "status", "twice"),
        ("games/?player=nobody", "player", "no player"),
        ("games/?tournament=", "tournament", "blank"),
        ("tournaments/?season=none", "season", "no season"),
        ("tournaments/?status=over", "status", "finished"),
        ("audit/?actor=nobody", "actor", "no user"),
    ],
)
def test_a_bad_value_is_explained(api, path, field, cause):
    error = api.refused(400, "GET", path)
    assert error["field"] == field
    assert cause in error["message"]


def test_another_clubs_id_is_unknown(api):
    night = build.tournament(build.club("rival"))
    assert api.refused(400, "GET", f"games/?tournament={night.public_id}")["field"] == "tournament"


def test_the_manual_gives_each_lists_filters_as_the_schema_does(pytestconfig):
    manual = (pytestconfig.rootpath / "docs/development/api.md").read_text("utf-8")
    table = manual.partition("| List | Filters |\n| --- | --- |\n")[2].partition("\n\n")[0]
    rows = ([re.findall("`(.*?)`", cell) for cell in row.split(" | ")] for row in table.split("\n"))
    written = {route: set(filters) for routes, filters in rows for route in routes}
    prefixes = r"^/api/v1/(clubs/\{slug\}/(?=.)(tournaments/\{tournament\}/(?=.))?)?"
    declared = {}
    for path, methods in schema()["paths"].items():
        parameters = methods.get("get", {}).get("parameters", [])
        names = {each["name"] for each in parameters if each["in"] == "query"}
        if names > {"limit", "offset"}:
            declared[re.sub(prefixes, "", path)] = names - {"limit", "offset"}
    assert written == declared
