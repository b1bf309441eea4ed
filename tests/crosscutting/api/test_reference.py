import json
import re

import pytest
from django.contrib.staticfiles import finders

from salad_league.accounts.api.base import Endpoint
from salad_league.clubs.api.base import ClubEndpoint
from salad_league.clubs.models import Role
from salad_league.core.api.operations import operation
from tests.support import build
from tests.support.api import Api, schema
from tournaments.rounds.api import rounds


def test_every_operation_is_described():
    tags = [[tag["name"]] for tag in schema()["tags"]]
    for path, methods in schema()["paths"].items():
        for method, described in methods.items():
            parameters = [parameter["name"] for parameter in described.get("parameters", [])]
            assert described["summary"], (method, path)
            assert described["tags"] in tags, (method, path)
            assert ("Idempotency-Key" in parameters) == (method != "get"), (method, path)


def test_null_is_written_as_openapi_3_1_reads_it():
    assert schema()["openapi"].startswith("3.1")
    assert '"nullable"' not in json.dumps(schema())


def test_the_manuals_example_of_a_route_closes_a_round(pytestconfig, rf, organiser, club):
    manual = (pytestconfig.rootpath / "docs/development/api.md").read_text("utf-8")
    [example], names = re.findall(r"```python\n(.*?)```", manual, re.DOTALL), dict(vars(rounds))
    del names["Close"]
    exec(example, names)
    night = build.tournament(club, 4)
    build.scored(build.published(night))
    request = rf.generic("POST", "/", headers={"Authorization": f"Bearer {Api(organiser).token}"})
    answer = names["Close"].as_view()(request, slug="hall", tournament=night.public_id, round=1)
    assert answer.data["status"] == "closed"


def test_the_manual_lists_every_route(pytestconfig):
    manual = (pytestconfig.rootpath / "docs/development/api.md").read_text("utf-8")
    prefixes = r"^/api/v1/(clubs/\{slug\}/(?=.)(tournaments/\{tournament\}/(?=.))?)?"
    routes = [re.sub(prefixes, "", path) for path in schema()["paths"]]
    assert [route for route in routes if f"`{route}`" not in manual] == []


def test_the_reference_loads_nothing_from_elsewhere_and_has_no_inline_script(client):
    page = client.get("/api/", follow=True).text
    files = re.findall(r'(?:src|href)="/static/\w+/([^"]+)"', page)
    assert len(files) == 4
    assert all(finders.find(name) for name in files)
    assert "//" not in page
    assert 'data-schema="/api/schema/"' in page
    assert page.count("<script") == page.count("<script src=")
    assert "SwaggerUIBundle" in client.get("/api/docs/?script=").text


def test_a_method_must_say_who_may_call_it():
    with pytest.raises(TypeError, match=r"Careless\.post must declare"):

        class Careless(ClubEndpoint):
            def post(self, request): ...


def test_a_role_means_nothing_outside_a_club():
    with pytest.raises(TypeError, match=r"Misplaced\.post must declare"):

        class Misplaced(Endpoint):
            @operation(Role.OWNER)
            def post(self): ...
