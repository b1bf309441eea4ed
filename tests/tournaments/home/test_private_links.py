import pytest
from django.test import Client
from django.urls import reverse

from games.scoring.services.log import Edit
from games.scoring.services.scores import record_hands
from salad_league.clubs.services.clubs import update_club
from salad_league.clubs.services.links import issue_link, revoke_links
from tests.support import build
from tournaments.common.queries.rounds import seated_tables


def holder(player):
    client = Client()
    client.page = client.get(issue_link(player, by=None).url).text
    return client


@pytest.fixture
def tables(club):
    update_club(club, is_public=False, confirmation="tablemate", by=None)
    round_ = build.published(build.tournament(club, 8, planned_rounds=1))
    return [(table.game, [s.player for s in scores]) for table, scores in seated_tables(round_)]


def test_a_link_says_where_to_sit_and_opens_only_that_tables_sheet(tables):
    (other, _), (own, seated) = tables
    browser = holder(seated[0])
    assert "you are at <b>table 2</b>" in browser.page
    assert own.code in browser.page
    assert other.code not in browser.page + browser.get(other.get_absolute_url()).text


def test_a_link_gives_no_role_and_nothing_in_another_club(tables):
    browser = holder(tables[0][1][0])
    build.club("other", is_public=False)
    assert browser.get(reverse("ratings", args=["hall"])).status_code == 200
    assert browser.get(reverse("players", args=["hall"])).status_code == 403
    assert browser.get(reverse("ratings", args=["other"])).status_code == 302


def test_a_revoked_link_stops_in_a_browser_that_holds_it(tables):
    player = tables[0][1][0]
    browser, link = holder(player), issue_link(player, by=None)
    revoke_links(player, by=None)
    assert browser.get(reverse("my-games", args=["hall"])).status_code == 302
    assert browser.get(link.url).status_code == 404


def test_a_tablemate_confirms_and_the_sender_and_other_tables_cannot(tables):
    (game, seated), (_, elsewhere) = tables
    record_hands(game, build.hands(), Edit(None, at_table=True, player=seated[0]))
    address, statuses = reverse("game-confirm", args=["hall", game.public_id]), []
    for player in (elsewhere[0], seated[0], seated[1]):
        holder(player).post(address, {"revision": 1})
        game.refresh_from_db()
        statuses.append(game.status)
    assert statuses == ["submitted", "submitted", "confirmed"]


def test_a_players_dispute_reaches_the_desk_as_text(desk, tables):
    game, seated = tables[0]
    record_hands(game, build.hands(), Edit(None))
    address = reverse("game-dispute", args=["hall", game.public_id])
    holder(seated[2]).post(address, {"note": "<b>Not mine</b>"})
    assert (
        "Disputes to settle" in desk.get(reverse("desk", args=["hall", game.tournament_key])).text
    )
    assert "&lt;b&gt;Not mine" in desk.get(game.get_absolute_url()).text
    dispute = game.disputes.get(player=seated[2])
    address = reverse("dispute-settle", args=["hall", game.public_id, dispute.public_id])
    desk.post(address, {"version": game.version})
    assert game.disputes.get().status == "dismissed"


def test_a_link_registers_its_own_player(club):
    (player,), night = build.players(club, 1), build.tournament(club, registration="accounts")
    holder(player).post(reverse("register", args=["hall", night.public_id]))
    assert night.entries.get().player == player
