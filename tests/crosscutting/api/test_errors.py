import pytest
from django.conf import settings
from django.db import OperationalError

from salad_league.accounts.api import authentication
from salad_league.clubs.services import players
from salad_league.core.web import rate_limits
from tests.support import build
from tests.support.api import Api

NIGHT = {"name": "Night", "rules": "classic"}


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        ('{"name": ', "not JSON"),
        ("[]", "must be a JSON object"),
        ("null", "must be a JSON object"),
        ("[" * 100_000, "nested"),
        ('{"name": ' + "[" * 500 + "]" * 500 + "}", "nested"),
        ('{"name": ' + "9" * 5000 + "}", "too many digits"),
        (b'{"name": "\xff"}', "UTF-8"),
        (r'{"name": "a\u0000"}', "name: This holds a NUL"),
        (r'{"name": ["\ud800"]}', "name[0]: This holds a NUL or a lone surrogate"),
        (r'{"\ud800": 1}', "lone surrogate"),
        ('{"name": "A", "name": "B"}', "name: This field is given twice"),
        ('{"name": NaN}', "name: This must be a string"),
        ("", "name: This field is required"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_body_that_cannot_be_used_is_refused_with_its_cause(api, club, raw, cause):
    assert cause in api.refused(400, "POST", "players/", raw=raw)["message"]
    assert not club.players.exists()


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("rounds", True, "whole number"),
        ("rounds", 1.5, "whole number"),
        ("rounds", "3", "whole number"),
        ("rounds", 10**30, "less than or equal to 50"),
        ("capacity", -1, "greater than or equal to 1"),
        ("capacity", False, "whole number"),
        ("missed_round_charge", 10**30, "less than or equal"),
        ("dampened", "yes", "true or false"),
        ("name", 7, "string"),
        ("name", "x" * 101, "100 characters"),
        ("name", "bell\a", "control character"),
        ("rules", "bridge", "one of: classic, full"),
        ("registration", ["anyone"], "one of: anyone"),
        ("starts_at", "9999-12-31T23:59:59-12:00", "year must be"),
        ("starts_at", "0001-01-01T00:00:00", "year must be"),
        ("starts_at", 10**30, "wrong format"),
        ("table_sizes", [4, 4], "only once"),
        ("table_sizes", "4", "list"),
        ("measures", [], "may not be empty"),
        ("capasity", 8, "no such field"),
    ],
)
def test_a_bad_field_is_named(api, club, field, value, cause):
    error = api.refused(400, "POST", "tournaments/", NIGHT | {field: value})
    assert error["field"] == field
    assert cause in error["message"]
    assert not club.tournaments.exists()


@pytest.mark.parametrize(
    ("seat", "field"),
    [
        ({"playr": "x"}, "seats[1].playr"),
        ({}, "seats[1].player"),
        (5, "seats[1]"),
        (None, "seats[1]"),
    ],
)
def test_a_fault_inside_a_list_is_located(api, seat, field):
    body = {"rules": "classic", "seats": [{"player": "x"}, seat]}
    assert api.refused(400, "POST", "games/", body)["field"] == field


def test_a_route_that_takes_no_fields_refuses_one(api):
    assert api.refused(400, "POST", "ratings/rebuild/", {"now": True})["code"] == "unknown_field"


@pytest.mark.parametrize(
    ("status", "code", "method", "path", "options"),
    [
        (404, "not_found", "POST", "/api/v2/clubs/", {}),
        (404, "not_found", "GET", "games/%00/", {}),
        (404, "not_found", "GET", "/api/v1/clubs/nowhere/", {}),
        (404, "missing_slash", "POST", "players", {}),
        (405, "method_not_allowed", "DELETE", "players/", {}),
        (405, "method_not_allowed", "OPTIONS", "players/", {}),
        (405, "method_not_allowed", "POST", "/api/docs/", {}),
        (405, "method_not_allowed", "POST", "/api/", {}),
        (406, "not_acceptable", "GET", "players/", {"headers": {"Accept": "text/html"}}),
        (406, "not_acceptable", "GET", "players/", {"headers": {"Accept": "a/b; c*=d''%41"}}),
        (411, "length_required", "POST", "players/", {"headers": {"Transfer-Encoding": "chunked"}}),
        (413, "too_large", "POST", "players/", {"body": {"name": "x" * 2**20}}),
        (413, "too_large", "POST", "games/", {"body": {"seats": [0] * 6000}}),
        (415, "unsupported_media_type", "POST", "players/", {"raw": "a", "content_type": "a/b"}),
        (
            400,
            "invalid",
            "GET",
            "players/?" + "a=1&" * (settings.DATA_UPLOAD_MAX_NUMBER_FIELDS + 1),
            {},
        ),
    ],
    ids=lambda value: str(value)[:20],
)
def test_mistakes_of_http_have_the_same_shape(api, status, code, method, path, options):
    assert api.refused(status, method, path, **options)["code"] == code


@pytest.mark.parametrize("header", ["Bearer wrong", "Bearer", "Basic abc", "Bearer é \x00"])
def test_a_bad_token_is_refused_even_where_none_is_needed(stranger, header):
    response = stranger.send("GET", "", headers={"Authorization": header})
    assert (response.status_code, response["WWW-Authenticate"]) == (401, "Bearer")


@pytest.mark.parametrize("header", ["application/json; charset=utf-8", "Application/JSON"])
def test_json_may_be_named_in_any_usual_way(api, header):
    assert api.post("players/", {"name": "Zoë"}, content_type=header)["name"] == "Zoë"


def test_a_session_is_no_credential(desk):
    assert desk.get("/api/v1/me/").status_code == 401


def test_access_is_checked_before_the_body(stranger, outsider):
    assert "Bearer" in stranger.refused(401, "POST", "players/", raw="{")["message"]
    assert "Door" in outsider.refused(403, "POST", "players/", raw="{")["message"]


def test_a_members_only_club_is_hidden(db):
    club = build.club("cellar", is_public=False)
    Api(slug="cellar").refused(401, "GET", "ratings/")
    Api(build.user(), "cellar").refused(404, "GET", "ratings/")
    assert Api(build.member(club, "member"), "cellar").rows("ratings/") == []


def test_each_token_and_address_has_its_own_limit(api, stranger, outsider, monkeypatch):
    monkeypatch.setattr(authentication, "REQUESTS_A_MINUTE", 2)
    monkeypatch.setattr(rate_limits.time, "time", lambda: 6015.0)
    for _ in range(2):
        api.get("")
        stranger.refused(401, "GET", "", headers={"Authorization": "Bearer wrong"})
    for caller in api, stranger:
        response = caller.send("GET", "")
        assert (response.status_code, response["Retry-After"]) == (429, "45")
    assert outsider.get("")["slug"] == "hall"


@pytest.mark.parametrize(("failure", "status"), [(KeyError, 500), (OperationalError, 503)])
def test_a_failure_is_logged_and_not_shown(api, client, monkeypatch, caplog, failure, status):
    def fail(*args, **kwargs):
        raise failure("inner workings")

    monkeypatch.setattr(players, "add_player", fail)
    headers = {"Authorization": f"Bearer {api.token}"}
    response = client.post(
        f"{api.base}players/", {"name": "A"}, content_type="application/json", headers=headers
    )
    assert response.status_code == status
    assert "inner workings" not in response.json()["error"]["message"]
    assert "inner workings" in caplog.text
