from salad_league.clubs.services import clubs
from tests.support import build
from tests.support.api import Api


def test_a_user_renames_themselves(api, organiser):
    changed = api.ok("PATCH", "/api/v1/me/", {"name": " New  Name "})
    assert changed == {
        "id": organiser.public_id,
        "name": "New Name",
        "email": organiser.email,
        "language": "",
    }
    assert api.ok("PATCH", "/api/v1/me/") == api.get("/api/v1/me/") == changed


def test_a_token_works_until_its_owner_revokes_it(api, outsider):
    made = api.post("/api/v1/tokens/", {"name": "Script"})
    script, path = Api(), f"/api/v1/tokens/{made['id']}/"
    script.token = made["token"]
    assert [row["name"] for row in script.rows("/api/v1/tokens/")] == ["Tests", "Script"]
    outsider.refused(404, "DELETE", path)
    api.ok("DELETE", path)
    script.refused(401, "GET", "/api/v1/me/")


def test_whoever_creates_a_club_owns_it(outsider, stranger, club):
    clubs.update_club(club, is_listed=True, by=None)
    made = outsider.post("/api/v1/clubs/", {"name": "Back Room", "is_public": False})
    assert outsider.get(f"/api/v1/clubs/{made['slug']}/me/")["role"] == "owner"
    assert [row["slug"] for row in outsider.rows("/api/v1/clubs/")] == ["back-room", "hall"]
    assert [row["slug"] for row in stranger.rows("/api/v1/clubs/")] == ["hall"]
    outsider.refused(409, "POST", "/api/v1/clubs/", {"name": "Other", "slug": "hall"})
    outsider.refused(400, "POST", "/api/v1/clubs/", {"name": "Other", "slug": "a/b"})


def test_a_site_can_leave_new_clubs_to_its_operators(outsider, settings):
    settings.WHO_CREATES_CLUBS = "operators"
    outsider.refused(403, "POST", "/api/v1/clubs/", {"name": "Back Room"})
    assert Api(build.user(is_superuser=True)).post("/api/v1/clubs/", {"name": "Back Room"})


def test_a_change_to_the_club_is_audited(owner):
    api = Api(owner)
    assert api.refused(400, "PATCH", "", {"time_zone": "Mars"})["field"] == "time_zone"
    assert api.ok("PATCH", "", {"time_zone": "Europe/Oslo"})["time_zone"] == "Europe/Oslo"
    latest = api.rows("audit/")[0]
    assert (latest["actor"], latest["details"]) == (owner.public_id, {"fields": ["time_zone"]})


def test_the_audit_log_never_falls_back_on_an_email(api):
    api.ok("PATCH", "/api/v1/me/", {"name": ""})
    api.post("players/", {"name": "Player"})
    assert "@" not in str(api.rows("audit/"))


def test_an_invitation_grants_a_role_and_a_player_once(api, outsider, club):
    player = build.players(club, 1)[0].public_id
    made = api.post("invitations/", {"role": "door", "player": player})
    assert [row["id"] for row in api.rows("invitations/")] == [made["id"]]
    acceptance = "/api/v1/invitations/accept/", {"secret": made["secret"]}
    assert outsider.post(*acceptance) == {"club": "hall", "role": "door", "player": player}
    outsider.refused(404, "POST", *acceptance)


def test_a_revoked_invitation_grants_nothing(api, outsider):
    made = api.post("invitations/")
    api.ok("DELETE", f"invitations/{made['id']}/")
    outsider.refused(404, "POST", "/api/v1/invitations/accept/", {"secret": made["secret"]})
    assert outsider.get("me/") == {"club": "hall", "role": None, "player": None, "places": []}


def test_an_owner_changes_and_removes_members_but_the_club_keeps_an_owner(owner, organiser):
    api = Api(owner)
    paths = {row["email"]: f"members/{row['id']}/" for row in api.rows("members/")}
    assert api.ok("PATCH", paths[organiser.email], {"role": "door"})["role"] == "door"
    api.ok("DELETE", paths[organiser.email])
    assert api.refused(409, "DELETE", paths[owner.email])["code"] == "last_owner"
    assert len(api.rows("members/")) == 1


def test_a_player_is_renamed(api, stranger):
    made = api.post("players/", {"name": "Namesake"})
    api.ok("PATCH", f"players/{made['id']}/", {"nickname": "senior"})
    assert stranger.get(f"players/{made['id']}/") == made | {
        "nickname": "senior",
        "has_links": None,
    }


def test_an_invitation_is_previewed_until_it_is_used(api, stranger, outsider, players):
    made = api.post("invitations/", {"role": "door", "player": players[0].public_id})
    link = {"secret": made["secret"]}
    shown = stranger.post("/api/v1/invitations/preview/", link)
    assert (shown["club"], shown["role"], shown["player_name"]) == ("hall", "door", players[0].name)
    outsider.post("/api/v1/invitations/accept/", link)
    stranger.refused(404, "POST", "/api/v1/invitations/preview/", link)
