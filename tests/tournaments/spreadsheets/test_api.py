import pytest
from django.test import Client

from salad_league.core.spreadsheets import rows
from salad_league.core.spreadsheets.opening import open_tables
from tests.support import build
from tests.support.api import schema
from tests.support.leagues import league_season
from tests.support.spreadsheets import LONG, cells, workbook
from tests.support.sweeps import sweep_once
from tests.tournaments.seasons.build import closed_season
from tournaments.money.services import add_free_entry

FILE = {"content_type": "application/octet-stream"}


def after_work(api, job):
    sweep_once()
    return api.get(f"imports/{job['id']}/")


def test_text_is_previewed_answered_confirmed_and_undone(api):
    job = api.post("imports/", {"kind": "results", "text": LONG.replace("2024-03-14", "3/4/2024")})
    path = f"imports/{job['id']}/"
    assert api.get(path)["progress"] == {"stage": "waiting", "percent": 0}
    [question] = after_work(api, job)["preview"]["questions"]
    assert api.refused(409, "POST", f"{path}confirm/")["code"] == "not_ready"
    api.ok("PATCH", path, {question["choice"]: "mdy", "columns": {"game": "game"}})
    seen = after_work(api, job)
    assert (seen["preview"]["games"], seen["preview"]["first_day"]) == (2, "2024-03-04")
    assert api.refused(409, "POST", f"{path}confirm/", {"version": 1})["code"] == "stale"
    api.post(f"{path}confirm/", {"version": seen["version"]})
    assert (after_work(api, job)["status"], len(api.rows("games/"))) == ("done", 2)
    api.refused(409, "DELETE", path)
    api.post(f"{path}undo/")
    assert (after_work(api, job)["status"], api.rows("games/")) == ("undone", [])
    assert [len(api.rows(f"imports/?status={status}")) for status in ("done", "undone")] == [0, 1]


def test_too_much_text_is_told_to_upload_a_file(api):
    refusal = api.refused(413, "POST", "imports/", {"kind": "results", "text": "x" * 2**20})
    assert "Upload it as a file" in refusal["message"]


def test_a_file_is_the_body_and_a_key_starts_it_once(api):
    data, path = workbook(A=cells(LONG)), "import-file/?kind=players&name=a.xlsx"
    first, again = (api.post(path, raw=data, key="k", **FILE) for _ in range(2))
    assert first == again
    api.refused(409, "POST", path, raw=b"Ann", key="k", **FILE)
    assert after_work(api, first)["preview"]["new_count"] == 4
    api.ok("DELETE", f"imports/{first['id']}/")
    assert api.rows("imports/") == []


def test_bad_uploads(api, monkeypatch):
    monkeypatch.setattr(rows, "MAX_FILE_SIZE", 10)
    api.refused(413, "POST", "import-file/?kind=results", raw=LONG, **FILE)
    api.refused(400, "POST", "import-file/?kind=results", **FILE)
    assert api.refused(400, "POST", "import-file/", raw="Ann", **FILE)["field"] == "kind"


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_every_download_is_a_table_of_the_kind_in_the_schema(api, club, format):
    season = closed_season(club)
    for night in season.nights.all():
        add_free_entry(night, -250, "Coffee", by=None)
    sweep_once()
    names = {"slug": club.slug, "season": season.public_id, "number": 1}
    names["tournament"] = club.tournaments.filter(rounds__number=1).first().public_id
    league = league_season(club, build.players(club, 8))
    with_teams = names | {"tournament": league.public_id, "season": league.season.public_id}
    client = Client(headers={"Authorization": f"Bearer {api.token}", "Accept": "text/csv"})
    routes = {path: each for path, each in schema()["paths"].items() if "/download" in path}
    assert len(routes) == 12
    for path, described in routes.items():
        answer = client.get(
            path.format(**with_teams if "/teams/" in path else names), {"format": format}
        )
        kinds = described["get"]["responses"]["200"]["content"]
        assert answer["Content-Type"].partition(";")[0] in kinds
        assert len(list(open_tables(answer.content)[0].rows())) > 3, path
    assert api.refused(400, "GET", "downloads/ratings/?format=pdf")["field"] == "format"


def test_a_file_sent_as_a_form_or_with_no_length_starts_nothing(club, api):
    path = "import-file/?kind=results"
    api.refused(415, "POST", path, raw=LONG, content_type="multipart/form-data; boundary=x")
    chunked = {"headers": {"Transfer-Encoding": "chunked"}, "CONTENT_LENGTH": ""}
    api.refused(411, "POST", path, raw=LONG, **chunked, **FILE)
    assert not club.imports.exists()
