"""`restore --replace` undoes nothing unasked, and never shows more than the site did."""

import pytest
from django.core.management import CommandError

from games.scoring.services.log import Edit
from games.scoring.services.scores import record_totals
from salad_league.clubs.mail.services import contacts
from salad_league.clubs.models import Club, Role
from salad_league.clubs.services import clubs, members
from salad_league.clubs.services.players import own_player
from tests.salad_league.accounts.test_accounts import run
from tests.support import build
from tests.support.records import tables_holding
from tournaments.hidden_clubs.services import delete_club
from tournaments.privacy.services.account_deletion import delete_account
from tournaments.privacy.services.anonymising import anonymise_player


@pytest.fixture
def leaver(club):
    user = build.user("Olive Romaine")
    club.memberships.create(user=user)
    return own_player(club, user)


@pytest.fixture
def archive(club, leaver, tmp_path):
    build.game(club, [leaver, *build.players(club, 3)], build.totals())
    run("export", "hall", path := tmp_path / "hall.jsonl.gz")
    return path


@pytest.fixture
def changed(club, owner, leaver, archive):
    record_totals(club.games.get(), build.totals(seed=9), Edit(None, "Misread"))
    user = leaver.user
    anonymise_player(leaver, by=owner)
    delete_account(user, anonymise=False)
    contacts.change_own_contact(club.players.last(), by=None, wants_mail=False)
    clubs.update_club(club, by=owner, is_public=False)
    return user


def totals():
    return Club.objects.get().games.get().results.get(status="confirmed").totals


def test_it_is_refused_with_a_list_of_what_is_newer(club, archive, changed, data_dir):
    with pytest.raises(CommandError, match="--discard-newer") as refusal:
        run("restore", archive, "--replace")
    for change in ("1 × game ", "1 × player anonymised", "1 × club changed"):
        assert change in str(refusal.value)
    assert (Club.objects.get().pk, totals()) == (club.pk, build.totals(seed=9))
    assert list(data_dir.glob("replaced/*")) == []


def test_even_when_overridden_a_leaver_stays_anonymous_and_the_club_private(archive, changed):
    said = "".join(run("restore", archive, "--replace", "--discard-newer"))
    club = Club.objects.get()
    assert (totals(), club.is_public) == (build.totals(), False)
    assert tables_holding("romaine", changed.email) == set()
    assert "Olive" not in said
    assert club.players.filter(contact__wants_mail=False).count() == 1


def test_new_roles_are_no_obstacle_since_they_are_kept(club, owner, archive):
    members.accept_role(members.invite(club, Role.DOOR, by=owner)[0], build.user())
    run("restore", archive, "--replace")
    run("restore", archive, "--replace")
    assert Club.objects.get().memberships.filter(role=Role.DOOR).exists()


def test_a_restore_with_no_owner_says_whom_to_invite_back(club, owner, leaver, tmp_path):
    run("export", "hall", path := tmp_path / "hall.jsonl.gz")
    user = leaver.user
    delete_club(club)
    said = run("restore", path)
    assert f"  Olive Romaine, {user.email}, member, plays as Olive Romaine" in said
    assert f"  {owner.name}, {owner.email}, owner" in said
    assert "It has no owner yet." in said[-1]
