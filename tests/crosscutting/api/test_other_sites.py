"""A club's own website reads its API from a browser."""

from salad_league.clubs.services.clubs import update_club

ELSEWHERE = {"Origin": "https://club.example.org"}


def test_another_site_may_read_a_club_but_never_with_cookies(club, desk):
    answer = desk.get("/api/v1/clubs/hall/ratings/", headers=ELSEWHERE)
    assert (answer.status_code, answer["Access-Control-Allow-Origin"]) == (200, "*")
    assert "Access-Control-Allow-Credentials" not in answer
    update_club(club, is_public=False, by=None)
    assert desk.get("/api/v1/clubs/hall/ratings/", headers=ELSEWHERE).status_code == 401


def test_another_site_may_not_write_or_read_anything_else(club, desk):
    asking = ELSEWHERE | {"Access-Control-Request-Method": "DELETE"}
    allowed = desk.options("/api/v1/clubs/hall/players/", headers=asking)
    assert allowed["Access-Control-Allow-Methods"] == "GET"
    assert allowed["Access-Control-Allow-Headers"] == "authorization"
    for path in ("/clubs/hall/", "/account/", "/api/v1/clubs/", "/api/v1/me/"):
        assert "Access-Control-Allow-Origin" not in desk.get(path, headers=ELSEWHERE)
