import pytest
from django.urls import reverse

from salad_league.clubs.access import access_to
from salad_league.clubs.models import Role
from salad_league.clubs.services import clubs, members, players
from salad_league.core.errors import Conflict, Forbidden, Invalid
from tests.support import build
from tests.support.browsing import shown, signed_in, url


def test_an_invitation_gives_its_role_and_player_once(client, club, owner):
    (player,), user = build.players(club, 1), build.user()
    _invitation, link = members.invite(club, Role.DOOR, player=player, by=owner)
    client.force_login(user)
    assert player.name in client.get(link).text
    assert access_to(club, user).role is None
    client.post(link)
    access = access_to(club, user)
    assert (access.role, access.player) == (Role.DOOR, player)
    assert client.get(link).status_code == 404


def test_an_invitation_never_lowers_a_role(club, owner):
    invitation, _link = members.invite(club, Role.MEMBER, by=owner)
    assert members.accept_role(invitation, owner).role == Role.OWNER


@pytest.mark.parametrize("role", [Role.ORGANISER, Role.OWNER])
def test_an_organiser_cannot_hand_out_their_own_role_or_more(club, organiser, role):
    with pytest.raises(Forbidden):
        members.invite(club, role, by=organiser)


def test_someone_who_is_removed_cannot_invite_themselves_back(club, owner, organiser):
    members.invite(club, Role.DOOR, by=organiser)
    members.remove_member(club.memberships.get(user=organiser), by=owner)
    assert not club.invitations.exists()


def test_a_club_keeps_an_owner(club, owner, organiser):
    own = club.memberships.get(user=owner)
    with pytest.raises(Conflict, match="needs an owner"):
        members.change_role(own, Role.MEMBER, by=owner)
    with pytest.raises(Conflict, match="needs an owner"):
        members.remove_member(own, by=owner)
    members.change_role(club.memberships.get(user=organiser), Role.OWNER, by=owner)
    members.remove_member(own, by=owner)
    assert access_to(club, owner).role is None


def test_an_owner_hands_the_club_over_and_steps_down_and_the_next_leaves(club, owner, organiser):
    own, theirs = (club.memberships.get(user=user) for user in (owner, organiser))
    browser = signed_in(owner)
    refused = browser.post(url("member-role", own), {"role": Role.MEMBER}, follow=True)
    assert "A club needs an owner" in shown(refused)
    for _twice in range(2):
        assert browser.post(url("member-role", theirs), {"role": Role.OWNER}).url.endswith(
            "people/"
        )
    assert club.audit_entries.filter(action="member.role_changed").count() == 1
    assert browser.post(url("member-role", own), {"role": Role.MEMBER}).url == "/clubs/hall/"
    assert access_to(club, owner).role == Role.MEMBER
    members.change_role(own, Role.OWNER, by=organiser)
    assert signed_in(organiser).post(url("member-remove", theirs)).url == reverse("home")
    assert access_to(club, organiser).role is None


def test_what_someone_else_has_just_used_or_removed_is_refused(club, owner, organiser):
    invitation, _link = members.invite(club, Role.DOOR, by=owner)
    members.accept_role(invitation, organiser)
    with pytest.raises(Conflict, match="already been used"):
        members.accept_role(invitation, build.user())
    membership = club.memberships.get(user=organiser)
    members.remove_member(club.memberships.get(user=organiser), by=owner)
    with pytest.raises(Conflict, match="no longer a member"):
        members.change_role(membership, Role.OWNER, by=owner)
    assert club.memberships.get().user == owner


def test_an_account_plays_under_a_name_and_as_one_player(club, owner):
    name, owner.name = owner.name, ""
    with pytest.raises(Conflict, match="Give your name"):
        players.own_player(club, owner)
    owner.name = name
    own, [other] = players.own_player(club, owner), build.players(club, 1)
    with pytest.raises(Conflict, match=f"already plays as {name}"):
        players.link_account(other, owner)
    assert owner.players.get() == own


def test_clubs_of_one_name_get_addresses_of_their_own(db):
    made = [clubs.create_club(name, owner=None).slug for name in ("Café Club", "Cafe club", "李")]
    assert made == ["cafe-club", "cafe-club-2", "club"]


def test_a_members_only_club_is_listed_only_to_members(client, club, owner):
    clubs.update_club(club, is_public=False, by=owner)
    assert club.get_absolute_url() not in client.get(reverse("home")).text
    client.force_login(owner)
    assert club.get_absolute_url() in client.get(reverse("home")).text


def test_a_site_can_keep_starting_clubs_to_its_operators(desk, settings):
    settings.WHO_CREATES_CLUBS = "operators"
    assert desk.get(reverse("club-new")).status_code == 403


@pytest.mark.parametrize("name", ["", "  ", "\u200b", "a\x00b", "a\u202eb", "x" * 81])
def test_a_name_that_cannot_be_shown_is_refused(club, name):
    with pytest.raises(Invalid, match="Name"):
        players.add_player(club, name, by=None)


def test_the_audit_log_holds_no_names(club, organiser):
    player = players.add_player(club, " Zoe\u0308   Łuk ", by=organiser)
    assert player.name == "Zoë Łuk"
    players.update_player(player, name="Hazel", by=organiser)
    rows = club.audit_entries.filter(subject=player.public_id).order_by("pk")
    assert list(rows.values_list("action", "data")) == [
        ("player.added", {}), ("player.changed", {"fields": ["name"]}),
    ]  # fmt: skip
