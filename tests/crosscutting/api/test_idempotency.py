from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from salad_league.accounts.models import KeptAnswer
from tests.support import build
from tests.support.api import Api, path_of

PLAYER = {"name": "Player", "nickname": "north"}


def test_a_write_sent_again_changes_nothing_and_gets_the_same_answer(api, club):
    first = api.send("POST", "players/", PLAYER, key="k")
    again = api.send("POST", "players/", raw='{ "nickname":"north",\n"name":"Player"}', key="k")
    assert (again.status_code, again.json()) == (201, first.json())
    assert "Idempotent-Replayed" not in first
    assert again["Idempotent-Replayed"] == "true"
    assert club.players.count() == 1


def test_a_key_cannot_be_used_for_another_request(api, club):
    one, other = (path_of(build.tournament(club)) for _ in range(2))
    api.ok("PATCH", one, {}, key="k")
    for request in [("PATCH", one, {"name": "B"}), ("PATCH", other, {}), ("DELETE", one, {})]:
        assert api.refused(409, *request, key="k")["code"] == "key_reused"


def test_a_key_belongs_to_one_token(api, organiser):
    other_token = Api(organiser)
    assert api.post("players/", PLAYER, key="k") != other_token.post("players/", PLAYER, key="k")


def test_a_deletion_can_be_sent_again(api, club):
    path = path_of(build.tournament(club))
    assert [api.send("DELETE", path, key="k").status_code for _ in range(2)] == [204, 204]
    api.refused(404, "DELETE", path)


def test_a_refused_write_leaves_its_key_free(api):
    api.refused(400, "POST", "players/", {"name": ""}, key="k")
    assert not KeptAnswer.objects.exists()
    assert api.post("players/", PLAYER, key="k")["name"] == "Player"


def test_a_write_is_undone_if_its_answer_cannot_be_kept(api, club, client, monkeypatch):
    save = KeptAnswer.save

    def fail_to_complete(kept, **options):
        if kept.status:
            raise OSError
        save(kept, **options)

    monkeypatch.setattr(KeptAnswer, "save", fail_to_complete)
    headers = {"Authorization": f"Bearer {api.token}", "Idempotency-Key": "k"}
    response = client.post(
        f"{api.base}players/", PLAYER, content_type="application/json", headers=headers
    )
    assert (response.status_code, club.players.count()) == (500, 0)


def test_someone_who_lost_their_role_gets_no_replay(api, organiser):
    api.post("players/", PLAYER, key="k")
    organiser.memberships.update(role="member")
    api.refused(403, "POST", "players/", PLAYER, key="k")


@pytest.mark.parametrize(
    ("path", "body", "secrets"),
    [
        ("/api/v1/tokens/", {"name": "Script"}, ["token"]),
        ("invitations/", {}, ["url", "secret"]),
        ("{night}guests/", {"name": "Guest"}, ["cancel_secret"]),
    ],
)
def test_secrets_are_never_kept(api, club, path, body, secrets):
    path = path.format(night=path_of(build.tournament(club)))
    first = api.post(path, body, key="k")
    stored = str(KeptAnswer.objects.values().get())
    assert all(first[name] not in stored for name in secrets)
    assert api.post(path, body, key="k") == first | dict.fromkeys(secrets)


@pytest.mark.parametrize("key", ["", "k" * 256, "clé"])
def test_a_malformed_key_is_refused(api, key):
    assert api.refused(400, "POST", "players/", PLAYER, key=key)["field"] == "Idempotency-Key"


def test_a_key_needs_a_token(stranger, club):
    path = f"{path_of(build.tournament(club))}guests/"
    assert "token" in stranger.refused(400, "POST", path, {"name": "Guest"}, key="k")["message"]


@pytest.mark.django_db(transaction=True)
def test_duplicates_sent_at_once_write_once(api, club):
    api.get("")  # loads the schema before the threads need it
    start = Barrier(8)

    def send(_):
        start.wait()
        try:
            return api.post("players/", PLAYER, key="k")["id"]
        finally:
            connection.close()

    with ThreadPoolExecutor(start.parties) as pool:
        ids = set(pool.map(send, range(start.parties)))
    assert ids == {club.players.get().public_id}
