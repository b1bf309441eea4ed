import json
import threading
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client

from games.scoring.queries.history import history_of
from salad_league.accounts.models import User
from salad_league.clubs.mail.models import Letter, Mailbox
from salad_league.clubs.mail.services import contacts
from salad_league.clubs.models import Club, PlayerLink, Role
from salad_league.clubs.services import members
from salad_league.clubs.services.players import add_player
from salad_league.core.errors import Conflict
from tests.support import build
from tests.support import mail_rows as mail
from tests.support.api import Api
from tests.support.site import Site
from tests.support.sweeps import sweep_once
from tests.tournaments.archive import files
from tests.tournaments.archive.busy import busy_club
from tournaments.archive.format import contents
from tournaments.archive.services import exporting
from tournaments.hidden_clubs.services import delete_club
from tournaments.models import Round
from tournaments.players.services.claims import accept_invitation
from tournaments.players.services.merging import merge_players, undo_merge
from tournaments.privacy.services.anonymising import anonymise_player
from tournaments.rounds.services import rounds
from tournaments.spreadsheets.queries.names import Names
from tournaments.spreadsheets.reading.findings import Findings


def run(*arguments):
    output = StringIO()
    call_command(*arguments, stdout=output, stderr=StringIO())
    return output.getvalue()


def without_accounts(data):
    """What a new site is meant to change: accounts, their addresses, and letters unsent."""
    changed = ("account", "member", "claim", "mailbox", "player")
    return [line for line in files.records(data) if line[0] not in changed]


def test_a_new_site_shows_the_same_and_exports_the_same(busy):
    before, data = files.picture(busy), files.exported(busy)
    assert [shape.name for shape, _ in contents.SHAPES if not shape.model.objects.exists()] == []
    delete_club(busy)
    User.objects.all().delete()
    build.game(build.club("rival"), result=build.totals())

    club = files.restored(data).club
    assert files.picture(club) == before
    *again, last = without_accounts(files.exported(club))
    assert again == without_accounts(data)
    assert last[1]["action"] == "club.restored"


def test_replacing_gives_back_every_record_and_keeps_who_may_come_in(busy, tmp_path):
    before, data = files.picture(busy), files.exported(busy)
    owner = busy.memberships.get(role=Role.OWNER).user
    link = Api.as_player(busy.players.order_by("pk").last())
    later = add_player(busy, "Came later", by=owner)
    Api.as_player(later)
    Mailbox.objects.update(stopped=False)
    stopped = Mailbox.objects.create(club=busy, digest="d" * 64, stopped=True)
    ways_in = list(busy.calendar_links.values_list("digest")), busy.invitations.get().digest

    done = files.restored(data, replace=True, discard_newer=True)
    club = done.club
    assert files.picture(club) == before
    players = [line for line in files.records(files.exported(club)) if line[0] == "player"]
    assert players == [line for line in files.records(data) if line[0] == "player"]
    assert done.absentees == []
    assert Api(owner).get("me/")["role"] == "owner"
    assert link.get("me/")["player"]
    assert PlayerLink.objects.count() == 2
    assert (
        list(club.calendar_links.values_list("digest")),
        club.invitations.get().digest,
    ) == ways_in
    assert Mailbox.objects.filter(stopped=True).count() == 2
    assert Mailbox.objects.get(secret=stopped.secret).stopped

    assert done.kept.parent == tmp_path / "replaced"
    club = files.restored(done.kept.read_bytes(), replace=True).club
    assert club.players.filter(public_id=later.public_id).exists()


def test_the_first_format_is_still_read(moved):
    shown = files.picture(moved)
    assert json.loads(files.FORMAT_1.with_name("format-1.json").read_text("utf-8")) == {
        "ratings": [[name, round(rating, 3), games] for name, rating, games in shown["ratings"]],
        "ranks": {key: [row[:3] for row in n["standings"]] for key, n in shown["nights"].items()},
        "totals": {key: [row[0] for row in g["scores"]] for key, g in shown["games"].items()},
    }


def test_the_night_goes_on_at_the_new_site(moved):
    round_ = Round.objects.get(status=Round.Status.PUBLISHED)
    numbers = set(moved.games.values_list("number", flat=True))
    rounds.close_round(build.scored(round_), by=None)
    assert len(set(moved.games.values_list("number", flat=True)) - numbers) == 2
    following = build.draft(round_.tournament)
    following.refresh_from_db()
    assert following.follows_plan


def test_people_are_names_until_they_are_invited_back(sample, db):
    zoe = files.first(files.records(sample), "account", lambda each: "Zoë" in each["name"])
    namesake = User.objects.create_user(zoe["email"], "a password", public_id=zoe["id"])
    done = files.restored(sample, owner="new@example.org")
    club = done.club
    assert list(club.memberships.values_list("user__email", "role")) == [
        ("new@example.org", "owner")
    ]
    assert not club.players.exclude(user=None).exists()
    assert not club.audit_entries.filter(actor=namesake).exists()
    assert not club.audit_entries.filter(data__user=namesake.public_id).exists()
    assert not club.claims.waiting().exists()
    others = User.objects.exclude(pk__in=[namesake.pk, done.owner.pk])
    assert {(user.is_active, user.has_usable_password()) for user in others} == {(False, False)}
    assert zoe["name"] in {line.who for game in club.games.all() for line in history_of(game)}

    [absent] = [person for person in done.absentees if person.email == zoe["email"]]
    player = club.players.get(contact__email=zoe["email"])
    assert (absent.role, absent.player) == ("organiser", str(player))
    accept_invitation(
        members.invite(club, Role.ORGANISER, player=player, by=done.owner)[0], namesake
    )
    assert club.players.get(user=namesake) == player
    namesake.name = zoe["name"]
    namesake.save()
    anonymise_player(club.players.get(user=namesake), by=done.owner)
    assert zoe["name"] not in {line.who for game in club.games.all() for line in history_of(game)}


def test_an_owner_with_the_same_address_gets_their_player(sample, db):
    zoe = files.first(files.records(sample), "account", lambda each: "Zoë" in each["name"])
    done = files.restored(sample, owner=zoe["email"].upper())
    assert (done.owner.name, done.owner.players.count()) == (zoe["name"], 1)


def test_a_merge_is_final_and_says_why(moved):
    merge = moved.merges.get()
    with pytest.raises(Conflict, match="came from an archive"):
        undo_merge(merge, by=None)
    assert merge.keep.former_ids.get().public_id == merge.duplicate_id


def test_an_import_still_knows_a_merged_players_bare_name(club):
    ann = add_player(club, "Ann", by=None)
    merge_players(ann, add_player(club, "Anne", nickname="senior", by=None), by=None)
    club = files.restored(files.exported(club), replace=True).club
    [kept] = Names(club, {}, Findings()).candidates("Anne")
    assert kept.public_id == ann.public_id
    anonymise_player(kept, by=None)
    assert club.merges.get().duplicate_bare_name == ""


def test_restoring_sends_no_mail_and_keeps_opt_outs(club, settings, mailoutbox):
    settings.MAIL_CONFIGURED = True
    night = mail.coming(club, starts_at=mail.from_now(hours=5))
    for name in ("Ann", "Bea"):
        mail.enter(night, mail.reachable(club, name))
    sweep_once()
    assert len(mailoutbox) == 2
    contacts.set_stopped(Mailbox.objects.first(), True)
    mail.send_message(night, "Parking", "Not yet sent.", by=None)
    data = files.exported(club)
    delete_club(club)
    files.restored(data)
    sweep_once()
    assert len(mailoutbox) == 2
    assert sorted(Letter.objects.values_list("status", flat=True)) == ["dropped", "sent", "sent"]
    assert Mailbox.objects.filter(stopped=True).count() == 1


def test_the_commands(moved, tmp_path):
    assert "games 9" in run("export", "hall", tmp_path)
    [file] = tmp_path.glob("hall-*.jsonl.gz")
    with pytest.raises(CommandError, match="--replace"):
        run("restore", file)
    said = run("restore", file, "--replace", "--owner", "new@example.org")
    assert Client().get(said.splitlines()[-1].partition(":8000")[2]).status_code == 200
    assert str(next((tmp_path / "replaced").iterdir())) in said
    assert Club.objects.get().players.filter(ratings__isnull=False).exists()
    for arguments, cause in {
        ("export", "nowhere", file): "No club",
        ("export", "hall", tmp_path / "no" / "folder"): "Cannot write",
        ("restore", tmp_path / "missing"): "Cannot read",
        ("restore", file, "--slug", "Not A Slug"): "small letters",
        ("restore", file, "--replace", "--owner", "nobody"): "email address",
    }.items():
        with pytest.raises(CommandError, match=cause):
            run(*arguments)


def test_the_page_and_the_api_give_the_archive(club, owner, client):
    build.game(club, result=build.totals())
    client.force_login(owner)
    assert "/clubs/hall/archive/download/" in client.get("/clubs/hall/archive/").text
    headers = {"Authorization": f"Bearer {Api(owner).token}", "Accept": "application/gzip"}
    for answer in (
        client.get("/clubs/hall/archive/download/"),
        Client().get("/api/v1/clubs/hall/archive/", headers=headers),
    ):
        assert answer["Content-Type"] == "application/gzip"
        assert f"hall-{club.today()}.jsonl.gz" in answer["Content-Disposition"]
        assert "no-store" in answer["Cache-Control"]
        assert files.records(answer.getvalue()) == files.records(files.exported(club))


@pytest.mark.django_db(transaction=True)
def test_an_export_sees_one_moment_and_holds_up_no_writer(monkeypatch):
    club = build.club("hall")
    build.game(club, result=build.totals())
    before, chosen = files.records(files.exported(club)), exporting._Export._chosen

    def play():
        build.game(Club.objects.get(), result=build.totals())
        connection.close()

    def interrupted(self, shape):
        if shape is contents.GAME:
            writer = threading.Thread(target=play)
            writer.start()
            writer.join()
        return chosen(self, shape)

    monkeypatch.setattr(exporting._Export, "_chosen", interrupted)
    assert files.records(files.exported(club)) == before
    assert club.games.count() == 2


@pytest.mark.postgres
def test_from_postgresql_to_sqlite_and_back(db, tmp_path, pytestconfig, migrated):
    club, there, back = busy_club(), tmp_path / "there.gz", tmp_path / "back.gz"
    before = files.picture(club)
    run("export", "hall", there)
    laptop = Site(tmp_path, PYTHONPATH=str(pytestconfig.rootpath))
    laptop.install_database(migrated)
    show = (
        "import json; from django.db import connection; "
        "from tests.tournaments.archive.files import picture; "
        "print(json.dumps([connection.vendor, picture(Club.objects.get())]))"
    )
    for command in (("restore", there), ("export", "hall", back), ("shell", "-v", "0", "-c", show)):
        ended = laptop.run(*command)
        assert ended.returncode == 0, ended.stderr
    assert json.loads(ended.stdout) == ["sqlite", before]
    run("restore", back, "--replace")
    assert files.picture(Club.objects.get()) == before
