"""A guest who makes an account keeps their entry, and an account can be untied from a player."""

import pytest
from django.urls import reverse

from salad_league.clubs.services.players import add_player, own_player
from tests.support import build
from tests.support.api import Api, path_of
from tests.support.browsing import press, shown, signed_in, url
from tests.support.mail_rows import coming
from tournaments.players.services import claims


@pytest.fixture
def night(club):
    return coming(club)


def guest_then_account(client, night, name="Basil Endive", who=None):
    page = press(client.get(url("tournament", night)), "Register", name=name)
    if who:
        press(page, "Register", who=who.public_id)
    client.force_login(user := build.user("Basil E."))
    return user


def test_the_browsers_guest_entry_is_offered_to_its_account(client, club, night):
    user = guest_then_account(client, night)
    assert "Is that you?" in shown(client.post(url("register", night)))
    assert night.entries.count() == 1

    page = press(client.get(url("tournament", night)), "Yes, I am Basil Endive")
    assert "Is that you?" not in shown(page)
    assert night.entries.get().player.user == user
    assert club.players.count() == 1


def test_a_guest_entry_made_for_a_friend_stays_theirs(client, night):
    user = guest_then_account(client, night, "Hazel Crouton")
    press(client.get(url("tournament", night)), "No, register me too")
    assert [entry.player.user for entry in night.entries.all()] == [None, user]


def test_a_guest_of_another_night_does_not_become_two_players(client, club, night):
    user, later = guest_then_account(client, night), coming(club)
    press(client.get(url("tournament", later)), "Yes, I am Basil Endive")
    assert (club.players.get().user, club.players.get().entries.count()) == (user, 2)


def test_an_account_with_a_player_takes_the_entry_over(client, club, night):
    own = own_player(club, guest_then_account(client, night))
    press(client.get(url("tournament", night)), "Yes, I am Basil Endive")
    assert night.entries.get().player == own


@pytest.mark.parametrize("known_by", ["a game", "the roster"])
def test_a_player_whom_the_club_knows_needs_an_organiser(client, club, organiser, night, known_by):
    basil = add_player(club, "Basil Endive", by=organiser if known_by == "the roster" else None)
    if known_by == "a game":
        build.game(club, [basil, *build.players(club, 3)])
    user = guest_then_account(client, night, who=basil)
    press(client.get(url("tournament", night)), "Yes, I am Basil Endive")
    assert night.entries.get().player.user is None
    assert club.claims.waiting().get().user == user


def test_a_program_keeps_a_guest_entry_by_its_secret(night):
    guest, api = Api().post(path_of(night) + "guests/", {"name": "Basil"}), Api(build.user())
    api.refused(404, "POST", path_of(night) + "registration/", {"cancel_secret": "wrong"})
    api.post(path_of(night) + "registration/", {"cancel_secret": guest["cancel_secret"]})
    assert api.get(path_of(night) + "registration/")["id"] == guest["id"]


def test_this_is_me_on_the_wrong_player_can_be_undone(desk, club, organiser):
    wrong, right = build.players(club, 2)
    tied = press(desk.get(wrong.get_absolute_url()), "This is me")
    press(tied, "Untie the account")
    press(desk.get(right.get_absolute_url()), "This is me")
    assert list(organiser.players.all()) == [right]


def test_untying_gives_back_the_player_whom_a_wrong_claim_merged(club, organiser):
    user, [wrong] = build.user("Basil"), build.players(club, 1)
    own = own_player(club, user)
    game = build.game(club, [own, *build.players(club, 3)], build.totals())
    claims.approve_claim(claims.ask_for_player(wrong, user), by=organiser)

    path = f"players/{wrong.public_id}/claim/"
    Api(user).refused(403, "DELETE", path)
    for _twice in range(2):
        Api(organiser).ok("DELETE", path)
    assert user.players.get().public_id == own.public_id
    assert (user.players.get().seats.get().game, wrong.seats.count()) == (game, 0)
    assert club.claims.get().status == "declined"


def test_the_admin_unties_a_claim(club, organiser):
    user, [wrong] = build.user(), build.players(club, 1)
    claim = claims.approve_claim(claims.ask_for_player(wrong, user), by=organiser)
    chosen = {"action": "untie", "_selected_action": claim.pk}
    admin = signed_in(build.user(is_superuser=True))
    admin.post(reverse("admin:tournaments_claim_changelist"), chosen)
    assert not user.players.exists()
