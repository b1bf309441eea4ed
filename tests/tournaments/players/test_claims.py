import pytest
from django.urls import reverse

from salad_league.clubs.access import access_to
from salad_league.clubs.models import Role
from salad_league.clubs.services import members
from salad_league.clubs.services.clubs import update_club
from salad_league.clubs.services.players import own_player
from salad_league.core.errors import Conflict
from tests.support import build
from tests.support.api import Api
from tests.support.browsing import shown, url
from tournaments.players.services import claims
from tournaments.players.services.merging import undo_merge


@pytest.fixture
def guest(club):
    [player] = build.players(club, 1)
    build.game(club, [player, *build.players(club, 3)], build.totals())
    return player


@pytest.fixture
def user(guest, client):
    """With the guest's very name, and signed in."""
    user = build.user(guest.name)
    client.force_login(user)
    return user


@pytest.fixture
def own(club, user):
    """The player whom registering made for the account, with a game of their own."""
    player = own_player(club, user)
    build.game(club, [player, *build.players(club, 3)], build.totals())
    return player


def test_a_claim_grants_nothing_until_an_organiser_approves(club, client, desk, guest, user, own):
    url = reverse("claim-new", args=[club.slug])
    assert f"{url}?player={guest.public_id}" in client.get(guest.get_absolute_url()).text
    for _twice in range(2):
        page = client.post(url, {"player": guest.public_id, "note": "With Basil"}, follow=True)
    assert "Waiting for an organiser" in page.text
    assert access_to(club, user).player == own != guest
    assert "A claim to earlier games is waiting" in desk.get(club.get_absolute_url()).text
    assert "Approving merges the two" in desk.get(reverse("claims", args=[club.slug])).text
    desk.post(reverse("claim-approve", args=[club.slug, club.claims.get().public_id]))
    assert (access_to(club, user).player, guest.seats.count()) == (guest, 2)
    assert "Approved" in client.get(url).text


def test_claims_by_the_api(club, organiser, guest, user):
    desk, mine, rival = Api(organiser), Api(user), Api(build.user())
    asked = {"player": guest.public_id}
    first = mine.post("claims/", asked)
    rival.refused(404, "DELETE", f"claims/{first['id']}/")
    mine.ok("DELETE", f"claims/{first['id']}/")
    assert desk.post(f"claims/{mine.post('claims/', asked)['id']}/decline/")["status"] == "declined"
    assert access_to(club, user).player is None
    theirs, again = rival.post("claims/", asked), mine.post("claims/", asked)
    assert rival.rows("claims/") == [theirs]
    assert len(desk.rows("claims/?status=waiting")) == 2
    assert desk.post(f"claims/{again['id']}/approve/")["status"] == "approved"
    assert mine.get("me/")["player"] == guest.public_id
    assert rival.rows("claims/")[0]["status"] == "declined"
    assert desk.refused(409, "POST", f"claims/{theirs['id']}/approve/")["code"] == "claim_decided"
    assert rival.refused(409, "POST", "claims/", asked)["code"] == "player_claimed"


def test_an_approved_claim_opens_a_private_club(club, guest, user):
    claim = claims.ask_for_player(guest, user)
    update_club(club, is_public=False, by=None)
    claims.approve_claim(claim, by=None)
    assert access_to(club, user).role == Role.MEMBER


def test_one_account_cannot_flood_the_organisers(club, user):
    *allowed, extra = build.players(club, claims.MAX_WAITING + 1)
    for player in allowed:
        claims.ask_for_player(player, user)
    with pytest.raises(Conflict, match="Withdraw one"):
        claims.ask_for_player(extra, user)


def test_an_invitation_merges_the_accounts_own_player(club, client, owner, guest, user, own):
    link = members.invite(club, Role.MEMBER, player=guest, by=owner)[1]
    assert "are put together" in client.get(link).text
    client.post(link)
    assert (access_to(club, user).player, guest.seats.count()) == (guest, 2)
    undo_merge(club.merges.get(), by=owner)
    assert (access_to(club, user).player, guest.seats.count()) == (own, 1)


def test_an_invitation_that_cannot_merge_says_why_and_is_not_spent(
    club, client, owner, guest, user, own
):
    build.game(club, [guest, own, *build.players(club, 2)])
    link = members.invite(club, Role.DOOR, player=guest, by=owner)[1]
    for page in (client.get(link), client.post(link)):
        assert "cannot be merged" in page.text
        assert "sat in the same game" in page.text
    body = {"secret": link.split("/")[-2]}
    assert (
        Api(user).refused(409, "POST", "/api/v1/invitations/accept/", body)["code"] == "same_game"
    )
    access = access_to(club, user)
    assert (access.role, access.player, club.invitations.count()) == (None, own, 1)


def test_an_organiser_who_says_this_is_me_orphans_nobody(club, desk, organiser, guest):
    own = own_player(club, organiser)
    desk.post(reverse("player-claim", args=[club.slug, guest.public_id]))
    assert access_to(club, organiser).player == guest
    assert club.merges.get().duplicate_id == own.public_id


def test_a_waiting_claim_is_withdrawn_on_the_page(club, client, guest, user):
    page = client.post(url("claim-withdraw", claims.ask_for_player(guest, user)), follow=True)
    assert "Your claim is withdrawn." in shown(page)
    assert not club.claims.waiting().exists()


def test_untying_says_whom_the_account_plays_as_and_what_role_it_keeps(
    club, desk, owner, guest, user
):
    own = own_player(club, user)
    club.memberships.update_or_create(user=user, defaults={"role": Role.DOOR})
    claims.approve_claim(claims.ask_for_player(guest, user), by=owner)
    page = shown(desk.post(url("player-untie", guest), follow=True))
    assert f"The account plays as {own} again." in page
    assert f"{user.name} keeps their role." in page
    assert club.players.get(user=user).public_id == own.public_id


def test_a_player_is_deleted_on_the_page_only_if_never_seated(club, desk, guest):
    [slip] = build.players(club, 1)
    assert f"Deleted {slip}." in shown(desk.post(url("player-delete", slip), follow=True))
    assert "cannot be deleted" in shown(desk.post(url("player-delete", guest), follow=True))
    assert list(club.players.filter(pk__in=[slip.pk, guest.pk])) == [guest]
