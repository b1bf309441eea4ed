from games.models import Ladder, Rating
from games.scoring.services.disputes import object_to
from games.scoring.services.log import Edit
from salad_league.clubs.models import Club, Player, PlayerLink, Role
from salad_league.clubs.services.links import issue_link
from salad_league.clubs.services.members import invite
from salad_league.core.web.admin import admin_url
from tests.support import build
from tests.support.sweeps import sweep_once


def test_a_club_is_added_for_its_owner(office):
    owner = build.user()
    office.add(Club, name="Annex", slug="annex", owner=owner.pk)
    assert Club.objects.get(slug="annex").memberships.get(role=Role.OWNER).user == owner


def test_a_club_with_no_owner_named_is_the_operators(office, operator, logged):
    office.add(Club, name="Annex", slug="annex")
    club = Club.objects.get()
    assert club.memberships.get(role=Role.OWNER).user == operator
    assert logged(club) == ["club.created"]


def test_a_club_is_edited_and_keeps_its_address(office, club, logged):
    office.change(club, name="Great Hall", slug="moved", is_public=False)
    club.refresh_from_db()
    assert (club.name, club.slug, club.is_public) == ("Great Hall", "hall", False)
    assert logged(club) == ["club.changed"]


def test_a_demoted_organiser_loses_their_invitations(office, club, organiser, logged):
    invite(club, Role.DOOR, by=organiser)
    office.change(organiser.memberships.get(), role=Role.MEMBER)
    assert organiser.memberships.get().role == Role.MEMBER
    assert not club.invitations.exists()
    assert logged(club) == ["member.role_changed"]


def test_a_member_is_removed(office, club, organiser, logged):
    office.remove(organiser.memberships.get())
    assert not organiser.memberships.exists()
    assert logged(club) == ["member.removed"]


def test_the_last_owner_stays(office, club, owner, logged):
    membership = owner.memberships.get()
    assert "A club needs an owner" in office.change(membership, role=Role.DOOR).text
    assert "A club needs an owner" in office.remove(membership).text
    assert owner.memberships.get().role == Role.OWNER
    assert logged(club) == []


def test_an_invitation_is_revoked(office, club, owner, logged):
    invitation, _link = invite(club, Role.OWNER, by=owner)
    office.act("revoke", invitation)
    assert not club.invitations.exists()
    assert logged(club) == ["invitation.revoked"]


def test_a_player_is_added_and_renamed(office, club, logged):
    office.add(Player, club=club.pk, name="Olive   Romaine")
    office.change(club.players.get(), nickname="senior")
    assert str(club.players.get()) == "Olive Romaine (senior)"
    assert logged(club) == ["player.added", "player.changed"]


def test_a_players_links_are_revoked(office, club, logged):
    player, other = build.players(club, 2)
    chosen, _second, kept = (issue_link(each, by=None).link for each in (player, player, other))
    office.act("revoke", chosen)
    assert list(PlayerLink.objects.all()) == [kept]
    assert logged(club) == ["links.revoked"]


def test_a_dispute_is_set_aside(office, club, logged):
    game = build.game(club, result=build.totals())
    office.act("set_aside", object_to(game, "Wrong", Edit(None)))
    assert game.disputes.get().status == "dismissed"
    assert logged(club) == ["game.settled"]


def test_ratings_are_rebuilt(office, club, logged):
    build.game(club, result=build.totals())
    sweep_once()
    right = dict(Rating.objects.values_list("player", "rating"))
    Rating.objects.update(rating=0)
    ladders = admin_url(Ladder, "changelist")

    office.act("rebuild_ratings", club)
    assert "Out of date from the first game" in office.get(ladders).text
    sweep_once()
    assert "Up to date" in office.get(ladders).text
    assert dict(Rating.objects.values_list("player", "rating")) == right
    assert logged(club) == ["ratings.rebuilt"]
