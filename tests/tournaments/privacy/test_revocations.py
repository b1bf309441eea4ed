"""What has been ended since a backup stays ended when the site goes back to it."""

from contextlib import contextmanager

from django.db import transaction
from django.urls import reverse

from salad_league.accounts.models import User
from salad_league.clubs.mail.services.contacts import change_own_contact
from salad_league.clubs.models import Role
from salad_league.clubs.services import members
from salad_league.clubs.services.links import revoke_links
from tests.support import build
from tests.support.api import Api
from tests.support.browsing import signed_in
from tests.support.mail_rows import reachable
from tournaments.privacy.services.account_deletion import delete_account
from tournaments.privacy.services.revocations import Revocations, mark_fork


@contextmanager
def since_the_backup():
    """Goes back to how things stood before the block. Gives the notes for the operator."""
    notes = []
    with transaction.atomic():
        yield notes
        revocations = Revocations()
        transaction.set_rollback(True)
    notes += revocations.apply()


def roles(club):
    return {membership.user: membership.role for membership in club.memberships.all()}


def test_a_revoked_link_and_a_login_that_was_ended_stay_dead(club, owner):
    ann, bo = build.players(club, 2)
    revoked, kept = Api.as_player(ann), Api.as_player(bo)
    lost, at_home = signed_in(owner), signed_in(owner)
    with since_the_backup():
        revoke_links(ann, by=None)
        lost.session.delete()
    assert [api.send("GET", "me/").status_code for api in (revoked, kept)] == [401, 200]
    assert [each.get(reverse("account")).status_code for each in (lost, at_home)] == [302, 200]


def test_roles_stay_ended_or_lowered_and_none_is_raised(club, owner):
    removed, lowered, raised = (build.member(club, Role.ORGANISER) for _ in range(3))
    with since_the_backup() as notes:
        members.remove_member(removed.memberships.get(), by=None)
        members.change_role(lowered.memberships.get(), Role.DOOR, by=None)
        members.change_role(raised.memberships.get(), Role.OWNER, by=None)
    assert roles(club) == {owner: Role.OWNER, lowered: Role.DOOR, raised: Role.ORGANISER}
    assert notes == []


def test_a_deleted_account_stays_deleted_unless_it_was_the_only_owner(club, owner, organiser):
    leaver = build.user()
    with since_the_backup() as notes:
        members.change_role(organiser.memberships.get(), Role.OWNER, by=None)
        for user in (leaver, owner):
            delete_account(User.objects.get(pk=user.pk), anonymise=False)
    assert set(User.objects.all()) == {owner, organiser}
    assert notes == [
        f"{owner} is an owner of Hall again, since it had no other.",
        f"The deleted account of {owner} is back, as the only owner or operator.",
    ]


def test_an_account_from_after_a_fork_is_not_taken_for_a_deleted_one(club):
    with transaction.atomic():
        mark_fork()
        key = build.user("Visitor").pk
        User.objects.filter(pk=key).delete()
        revocations = Revocations()
        transaction.set_rollback(True)
    stayer = build.user("Stayer", pk=key)
    revocations.apply()
    assert User.objects.get(pk=key).public_id == stayer.public_id


def test_a_phone_number_that_was_hidden_from_the_table_stays_hidden(club):
    ann = reachable(club, "Ann", phone="613 555 0101")
    change_own_contact(ann, by=None, shared_with_table=True)
    with since_the_backup():
        change_own_contact(ann, by=None, shared_with_table=False)
    assert club.players.get().contact.shared_with_table is False


def test_another_sites_database_ends_nothing(db):
    with transaction.atomic():
        build.club("hall"), build.user()
        revocations = Revocations()
        transaction.set_rollback(True)
    browser = signed_in(build.user())
    assert revocations.apply() == []
    assert browser.get(reverse("account")).status_code == 200
