import io
from datetime import time

import pytest
from django.urls import reverse

from tests.support import build
from tests.support.api import Api
from tests.support.mail_rows import from_now
from tests.support.sweeps import sweep_once
from tournaments.archive.format import container
from tournaments.exports import queries
from tournaments.privacy.services.anonymising import anonymise_player


@pytest.fixture
def game(club, monkeypatch):
    monkeypatch.setattr(queries, "LARGE_FROM", 1)
    return build.game(club, result=build.totals())


def test_a_large_clubs_results_are_made_by_the_worker_and_kept_for_an_hour(club, game, desk):
    asking = reverse("export-new", args=[club.slug])
    assert asking in desk.get(reverse("spreadsheets", args=[club.slug])).text
    [page] = {desk.post(asking, {"kind": "csv"})["Location"] for _twice in range(2)}
    assert "<progress" in desk.get(f"{page}?file").text
    sweep_once()
    direct = desk.get(reverse("download-club-results", args=[club.slug, "csv"]))
    made = desk.get(f"{page}?file")
    assert (made.content, made["Content-Disposition"]) == (
        direct.content,
        direct["Content-Disposition"],
    )
    club.exports.update(created_at=from_now(minutes=-61))
    sweep_once()
    assert desk.get(page).status_code == 404


def test_an_archive_is_an_owners_and_goes_when_someone_leaves(club, game, owner, organiser, client):
    club.games.update(start_time=time(19, 0, 0, 40558))
    Api(organiser).refused(403, "POST", "exports/", {"kind": "archive"})
    api = Api(owner)
    path = f"exports/{api.post('exports/', {'kind': 'archive'})['id']}/"
    api.refused(409, "GET", f"{path}file/")
    sweep_once()
    Api(organiser).refused(403, "GET", f"{path}file/")
    assert api.get(path)["percent"] == 100
    file = io.BytesIO(
        client.get(
            f"{api.base}{path}file/", headers={"Authorization": f"Bearer {api.token}"}
        ).content
    )
    [written] = (line.record for line in container.read(file) if line.kind == "game")
    assert written["start_time"] == "19:00:00.040558"
    anonymise_player(club.players.first(), by=None)
    api.refused(404, "GET", path)
