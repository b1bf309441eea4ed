from dataclasses import replace

import pytest
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.services import scores
from games.services.disputes import object_to
from games.services.house_rules import create_house_rules
from salad_league.clubs.models import Role
from salad_league.clubs.services import members
from salad_league.clubs.services.players import add_player
from salad_league.core.workers import sweep_once
from tests import build
from tests.api.client import Api, path_of
from tournaments.services.penalties import add_penalty


def test_pages_of_a_hundred_lead_through_every_row(api, club):
    ids = [player.public_id for player in build.players(club, 101)]
    page = api.get("players/")
    assert len(page["results"]) == 100
    assert page["next"] == "http://testserver/api/v1/clubs/hall/players/?offset=100"
    assert [row["id"] for row in api.rows("players/")] == ids
    assert api.get("players/?limit=101")["next"] is None


def test_the_next_page_keeps_the_filter(api, club):
    for name in ["Zoë 1", "Other", "ZOE 2", "zoe 3"]:
        add_player(club, name, by=None)
    found = api.rows("players/?search=zoe&limit=2")
    assert [row["name"] for row in found] == ["Zoë 1", "ZOE 2", "zoe 3"]


def test_the_next_page_is_on_https_behind_a_proxy(api, club, settings):
    settings.SITE_URL = "https://testserver"
    build.players(club, 2)
    assert api.get("players/?limit=1")["next"].startswith("https://testserver/api/")


def test_ranks_go_on_across_pages(api, club):
    build.game(club, result=build.totals())
    sweep_once()
    assert api.rows("ratings/?limit=1") == api.rows("ratings/")


@pytest.mark.parametrize(
    "query",
    [
        "limit=0",
        "limit=1001",
        "limit=x",
        "offset=-1",
        f"offset={10**30}",
        "player=%00",
        "status=x",
        "page=2",
    ],
)
def test_a_bad_parameter_is_named(api, query):
    assert api.refused(400, "GET", f"games/?{query}")["field"] == query.partition("=")[0]


def test_no_read_makes_more_queries_for_more_rows(db):
    assert queries_by_route("small", 1) == queries_by_route("large", 3)


def queries_by_route(slug, scale):
    club = build.club(slug)
    owner = club.memberships.get().user
    api = Api(owner, slug)
    night = build.tournament(club, present=4 * scale)
    players = build.players(club, 4)
    game = build.game(club, players)
    for number in range(1, scale + 1):
        build.closed(night)
        build.tournament(club)
        build.member(club, Role.MEMBER)
        Api(owner)
        members.invite(club, Role.MEMBER, player=build.players(club, 1)[0], by=owner)
        add_penalty(night.entries.all()[number], 10, "Late", by=owner)
        scores.record_totals(game, build.totals(), scores.Edit(by=owner, reason="Recounted"))
        object_to(game, f"Objection {number}", scores.Edit(by=None, player=players[number]))
        create_house_rules(club, replace(build.CLASSIC, name=f"House {number}"), by=owner)
    sweep_once()
    places = {
        "/api/v1/": ["clubs/", "tokens/"],
        "": [
            "audit/",
            "members/",
            "invitations/",
            "players/",
            "tournaments/",
            "games/",
            "ratings/",
            "disputes/",
            "house-rules/",
        ],
        path_of(night): ["entries/", "penalties/", "rounds/", "rounds/1/", "standings/"],
        f"games/{game.public_id}/": ["", "results/", "events/", "disputes/?status=open"],
        f"players/{night.entries.first().player.public_id}/ratings/": ["?limit=10"],
    }
    counts = {}
    for prefix, routes in places.items():
        for route in routes:
            cache.clear()
            with CaptureQueriesContext(connection) as queries:
                assert api.get(prefix + route).get("results") != []
            counts[route] = len(queries)
    return counts
