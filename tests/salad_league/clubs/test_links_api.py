from salad_league.accounts.models import KeptAnswer
from salad_league.clubs.services.clubs import update_club
from tests.support import build
from tests.support.api import Api, path_of


def test_a_links_token_acts_as_its_player_until_it_is_revoked(api, players, client):
    player = f"players/{players[0].public_id}/"
    issued = [api.post(f"{player}links/") for _ in range(2)]
    holders = [Api(), Api()]
    for holder, link in zip(holders, issued, strict=True):
        holder.token = link["token"]
        me = holder.get("me/")
        assert (me["player"], me["role"]) == (players[0].public_id, None)
    assert players[0].name in client.get(issued[0]["url"], follow=True).text
    assert api.get(player)["has_links"] is True

    api.ok("DELETE", f"{player}links/")
    assert api.get(player)["has_links"] is False
    for holder in holders:
        assert holder.refused(401, "GET", "me/")["code"] == "bad_token"


def test_a_links_secret_is_not_kept_for_a_replay(api, players):
    path = f"players/{players[0].public_id}/links/"
    first = api.post(path, key="once")
    assert api.post(path, key="once") == {"url": None, "token": None}
    assert players[0].links.count() == 1
    assert first["token"] not in str(list(KeptAnswer.objects.values()))


def test_a_link_is_no_account_even_if_its_player_has_one(api, players):
    api.post(f"players/{players[0].public_id}/claim/")
    holder = Api.as_player(players[0])
    assert holder.refused(403, "POST", "/api/v1/tokens/", {"name": "A"})["code"] == "account_needed"
    holder.refused(403, "POST", "players/", {"name": "A"})


def test_a_link_sees_its_own_members_only_club_and_no_other(club, seats):
    update_club(club, is_public=False, by=None)
    build.club("cellar", is_public=False)
    assert [row["slug"] for row in seats[0].rows("/api/v1/clubs/")] == ["hall"]
    seats[0].refused(404, "GET", "/api/v1/clubs/cellar/games/")


def test_a_link_says_where_to_sit_once_the_round_is_published(api, club):
    night = build.tournament(club, present=8)
    player = night.entries.last().player
    holder = Api.as_player(player)
    build.draft(night)
    assert holder.get("me/")["places"] == []
    tables = api.post(f"{path_of(night)}rounds/1/publish/")["tables"]
    [place] = holder.get("me/")["places"]
    table = tables[place["table"] - 1]
    assert (table["players"][place["seat"]], table["game"]) == (player.public_id, place["game"])


def test_a_link_registers_and_cancels_its_player(club, players, seats):
    path = f"{path_of(build.tournament(club))}registration/"
    assert seats[0].post(path)["player"] == players[0].public_id
    seats[0].ok("DELETE", path)
    assert seats[0].get(path)["status"] == "withdrawn"


def test_a_tables_code_is_for_its_players_and_the_desk(api, stranger, club, game, seats):
    code = club.games.get().code
    assert api.get(game)["code"] == seats[0].get(game)["code"] == code
    for other in stranger, Api.as_player(build.players(club, 1)[0]):
        assert (other.get(game)["code"], other.get(game)["table_url"]) == (None, None)
        assert code not in str(other.rows("games/"))
