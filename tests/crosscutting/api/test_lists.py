import pytest

from salad_league.clubs.services.players import add_player
from tests.support import build
from tests.support.sweeps import sweep_once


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
