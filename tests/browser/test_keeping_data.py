"""A full disk, a lost file and going back to a backup, with the real commands."""

import json
import resource
import shutil
import signal
import sqlite3
from contextlib import closing
from functools import partial
from http.cookiejar import CookieJar
from pathlib import Path
from re import findall
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import psycopg
import pytest

from tests.browser.hall import Night
from tests.browser.test_processes import full_stack, redis  # noqa: F401
from tests.support import build
from tests.support.site import eventually


class Visitor:
    def __init__(self):
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))

    def open(self, url, form=None):
        try:
            answer = self.opener.open(url, form and urlencode(form).encode())
        except HTTPError as refusal:
            answer = refusal
        with answer:
            return answer.status, answer.read().decode()

    def submit(self, url, **typed):
        return self.open(url, hidden_fields(self.open(url)[1]) | typed)


def hidden_fields(page):
    main = page.partition("<main")[2].partition("</main>")[0]
    return dict(findall(r'type="hidden" name="([^"]+)" value="([^"]*)"', main))


def seated_night(api):
    night = Night(api, ["Olive Romaine", "Basil", "Hazel", "Kale"])
    night.seat()
    return night, night.tables[0]["game"]


def backups(site, reason):
    return sorted(Path(site.env["SALAD_DATA_DIR"]).glob(f"backups/*-{reason}.sqlite3"))


def rows(path, query):
    with closing(sqlite3.connect(path)) as database:
        return database.execute(query).fetchall()


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_a_full_disk_is_named_and_nothing_typed_is_lost(site):
    server, desk = site.serve(), Visitor()
    api = site.club_api("hall")
    desk.submit(api.login_link, name="Olive", password=build.PASSWORD)
    game = seated_night(api)[1]
    sheet, health = f"{site.url}/clubs/hall/games/{game}/totals/", f"{site.url}/healthz"
    totals = {f"total{seat}": total for seat, total in enumerate(build.totals())}

    def limit(size):
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    assert "nearly full" not in desk.open(sheet)[1]
    limit(50 * 2**20)
    assert "The disk is nearly full" in desk.open(sheet)[1]
    assert "disk:" in desk.open(health)[1]

    limit(1)
    with pytest.raises(HTTPError) as refusal:
        api("POST", f"games/{game}/results/", {"totals": build.totals()})
    assert refusal.value.status == 503
    assert "The disk may be full" in json.load(refusal.value)["error"]["message"]
    status, page = desk.submit(sheet, **totals)
    assert (status, "The disk may be full" in page) == (503, True)
    assert [desk.open(health)[0] for _ in range(2)] == [503, 503]

    limit(resource.RLIM_INFINITY)
    assert desk.open(health) == (200, "ok\n")
    desk.open(sheet, hidden_fields(page))
    assert api("GET", f"games/{game}/")["totals"] == build.totals()


@pytest.mark.parametrize(
    "stop", [signal.SIGTERM, pytest.param(signal.SIGHUP, marks=pytest.mark.slow)]
)
def test_a_backup_is_made_on_finishing_a_night_and_on_stopping(site, stop, tmp_path):
    inherited = signal.signal(stop, signal.SIG_DFL)  # under `nohup`, the server would ignore it
    try:
        server = site.serve()
    finally:
        signal.signal(stop, inherited)
    api = site.club_api("hall")
    night = seated_night(api)[0]
    night.score(1)
    night.post("rounds/1/close/")
    night.post("finish/")
    [copy] = eventually(lambda: backups(site, "after-night"))
    assert rows(copy, "SELECT status FROM tournaments_tournament") == [("finished",)]

    api("POST", "players/", {"name": "Latecomer"})
    server.send_signal(stop)
    server.wait(120)
    [copy] = backups(site, "on-stopping")
    for file in (copy, shutil.copy(site.database, tmp_path / "without-its-log")):
        assert ("Latecomer",) in rows(file, "SELECT name FROM clubs_player")


BEFORE = """
from tests.support import build
from salad_league.accounts.services import create_token
from salad_league.clubs.services import links, players
club = build.club("hall")
olive, basil = (players.add_player(club, name, by=None) for name in ("Olive Romaine", "Basil"))
links.issue_link(basil, by=None)
create_token(club.memberships.get().user, "Leaked")
build.member(club, "door"), build.member(club, "organiser"), build.user("Leaver")
"""
SINCE = """
from salad_league.clubs.services import clubs, links, members, players
from tournaments.privacy.services.anonymising import anonymise_player
from tournaments.privacy.services.account_deletion import delete_account
club = Club.objects.get()
anonymise_player(club.players.first(), by=None)
links.revoke_links(club.players.last(), by=None)
players.add_player(club, "Mistake", by=None)
clubs.update_club(club, by=None, is_public=False)
members.remove_member(club.memberships.get(role="door"), by=None)
members.change_role(club.memberships.get(role="organiser"), Role.MEMBER, by=None)
delete_account(User.objects.get(name="Leaver"), anonymise=False)
ApiToken.objects.all().delete()
User.objects.update(password="changed")
Authenticator.objects.create(user=club.memberships.get(role="owner").user, type="totp", data={})
"""


def succeed(site, *command):
    done = site.run(*command)
    assert done.returncode == 0, done.stderr
    return done.stdout


def go_back_past_leavers(site, read):
    succeed(site, "shell", "-c", BEFORE)
    backup = succeed(site, "backup").strip()
    succeed(site, "shell", "-c", f"from salad_league.clubs.models import Role{SINCE}")
    succeed(site, "restore-backup", backup)
    for query, found in {
        "name FROM clubs_player": ["Former player 1", "Basil"],
        "is_public FROM clubs_club": [0],
        "role FROM clubs_membership": ["owner", "member"],
        "password FROM accounts_user": ["changed"] * 3,
        "type FROM mfa_authenticator": ["totp"],
        "id FROM accounts_apitoken": [],
        "id FROM clubs_playerlink": [],
    }.items():
        assert [value for (value,) in read(f"SELECT {query} ORDER BY id")] == found


@pytest.mark.slow
def test_going_back_to_a_backup_brings_back_nobody_who_had_gone(empty_site):
    go_back_past_leavers(empty_site, partial(rows, empty_site.database))


def on_postgres(site, statement):
    with psycopg.connect(site.env["DATABASE_URL"]) as database:
        answer = database.execute(statement)
        return answer.fetchall() if answer.description else None


def test_postgresql_goes_back_and_comes_back_from_the_second_folder(full_stack, tmp_path):  # noqa: F811
    site, stick = full_stack, tmp_path / "stick"
    go_back_past_leavers(site, partial(on_postgres, site))
    stick.mkdir()
    site.env["SALAD_BACKUP_DIR"] = str(stick)
    site.serve(), site.launch("worker")
    api = site.club_api("annex")
    night = seated_night(api)[0]
    night.score(1), night.post("rounds/1/close/"), night.post("finish/")
    standings = api("GET", f"{night.path}standings/")
    [copy] = eventually(lambda: list(stick.glob("*-after-night.dump")))
    site.kill()

    (cut := tmp_path / "cut.dump").write_bytes(copy.read_bytes()[:-300])
    assert "cut.dump is not a sound backup" in site.run("restore-backup", str(cut)).stderr
    assert on_postgres(site, "SELECT status FROM tournaments_tournament") == [("finished",)]

    shutil.rmtree(site.env["SALAD_DATA_DIR"])
    on_postgres(site, "DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    succeed(site, "restore-backup", str(stick))
    site.serve()
    assert api("GET", f"{night.path}standings/") == standings
    api("POST", "players/", {"name": "Newcomer"})
