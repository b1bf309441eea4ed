"""A seat opens to what its player had when the game began, and to nothing that came later."""

import pytest
from django.test import Client
from django.urls import reverse

from games.models import SeatKey
from games.online.queries.seats import shut_out
from salad_league.clubs.services import clubs
from salad_league.clubs.services.links import revoke_links
from salad_league.clubs.services.players import link_account, own_player
from tests.games.online.tables import (
    BOT,
    by_link,
    duplicates,
    play_out,
    seat_at,
    signed_in,
    start,
    state,
    url,
)
from tests.support import build
from tests.support.api import Api
from tournaments.players.services.claims import grant_player
from tournaments.players.services.merging import merge_players


@pytest.fixture
def player(club):
    return build.players(club, 1)[0]


def test_a_player_with_an_account_sits_down_only_through_it(club, player, desk):
    user, linked = build.user(), by_link(player)
    link_account(player, user)
    game = start(club, [BOT, player, BOT])
    assert [seat_at(b, game) for b in (signed_in(user), linked, desk)] == [1, None, None]


def test_only_a_link_from_before_the_game_opens_its_seat(club, player):
    early = by_link(player)
    game = start(club, [BOT, player, BOT])
    late, card = by_link(player), state(game).hands[0].held[1][0]
    assert (seat_at(early, game), seat_at(late, game)) == (1, None)
    assert late.post(url("online-card", game), {"card": card}).status_code == 403
    early.post(url("online-card", game), {"card": card})
    assert state(game).hands[0].plays[0] == card
    revoke_links(player, by=None)
    assert seat_at(early, game) is None


@pytest.mark.parametrize("way", ["tie", "claim", "keep own", "keep theirs", "merge a link"])
def test_an_organiser_cannot_become_the_player(club, player, organiser, desk, way):
    rightful, [spare] = by_link(player), build.players(club, 1)
    spares_link = by_link(spare)
    own = None if way == "tie" else own_player(club, organiser)
    game = start(club, [BOT, player, BOT])
    {
        "tie": lambda: link_account(player, organiser),
        "claim": lambda: grant_player(player, organiser, by=organiser),
        "keep own": lambda: merge_players(own, player, by=organiser),
        "keep theirs": lambda: merge_players(player, own, by=organiser),
        "merge a link": lambda: merge_players(spare, player, by=organiser),
    }[way]()
    assert [seat_at(b, game) for b in (rightful, desk, spares_link)] == [1, None, None]


def test_a_members_only_club_has_no_outside_spectators(club, player, desk):
    clubs.update_club(club, is_public=False, by=None)
    game = start(club, [BOT, player, BOT])
    assert "login" in Client().get(game.online_path).url
    assert signed_in(build.user()).get(url("online-frames", game)).status_code == 404
    assert "You are watching" in desk.get(game.online_path).text


def test_the_desk_is_told_who_could_not_sit_down(club, player, desk):
    page = reverse("online-club-new", args=[club.slug])
    typed = {"rules": "classic", "deck": "standard", "clock": "30", "rated": "on"}
    typed |= {"seat1": player.public_id, "seat2": "strong", "seat4": "random"}
    assert "Seat 3" in desk.post(page, typed).text
    typed["seat3"] = "medium"
    refused = desk.post(page, typed).text
    assert "neither an account nor a private link" in refused
    assert "This is me" in refused
    assert reverse("player", args=[club.slug, player.public_id]) in refused
    browser = by_link(player)
    desk.post(page, typed)
    game = club.games.get()
    assert (game.online.clock, game.rated, seat_at(browser, game)) == (30, False, 0)
    assert game.online_path in browser.get(reverse("my-games", args=[club.slug])).text

    [other] = build.players(club, 1)
    game = start(club, [player, other, BOT])
    assert [seat.player for seat in shut_out([game])] == [other]
    assert f"{other} had neither" in desk.get(game.get_absolute_url()).text


def test_with_no_key_a_player_gets_their_seat_once_the_cards_are_no_secret(club, player, desk):
    first, last = duplicates(club, [BOT, player, BOT], [*build.players(club, 1), BOT, BOT])
    assert not SeatKey.objects.exists()  # as after a restore
    browser, api, view = by_link(player), Api.as_player(player), f"games/{first.public_id}/view/"
    play_out(first)
    assert seat_at(browser, first) is None
    api.refused(403, "GET", view)
    play_out(last)
    assert (seat_at(browser, first), seat_at(desk, first), api.get(view)["seat"]) == (1, None, 1)
    assert browser.post(url("online-review", first), follow=True).status_code == 200
