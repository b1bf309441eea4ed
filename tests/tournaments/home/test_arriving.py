"""The site's home and a club's page put first what each visitor came for."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.common.queries import confirmed_scores
from salad_league.clubs.services import clubs, links, players
from tests.support import build
from tests.support.api import Api
from tests.support.browsing import press, shown, signed_in
from tournaments.standings.queries import standings_of


def next_week(club, **settings):
    starts = timezone.now() + timedelta(days=7)
    return build.tournament(club, starts_at=starts, registration="anyone", **settings)


def test_a_member_sees_their_table_their_real_scores_and_their_next_night(club):
    tonight, coming = build.tournament(club, 8), next_week(club)
    build.closed(tonight)
    place = build.published(tonight).places.last()
    player, user = place.entry.player, build.user()
    players.link_account(player, user)
    [total] = [t[player.pk] for t in confirmed_scores(club.games.all()).values() if player.pk in t]
    rank = next(row.standing.rank for row in standings_of(tonight) if row.player == player)

    page = (browser := signed_in(user)).get("/")
    assert f"In round 2 you are at <b>table {place.table.number}</b>." in shown(page)
    assert place.table.game.table_path in page.text
    assert f"<b>{total}</b>" in shown(page)
    assert f"Rank {rank} of 8" in shown(page)
    assert "You are not registered." in shown(page)

    press(page, "Register")
    assert coming.entries.get().player == player
    assert "You are registered." in shown(browser.get("/"))


def test_a_private_link_is_enough_for_a_home_of_ones_own(club, client):
    build.club("other")
    clubs.update_club(club, is_public=False, by=None)
    next_week(club)
    [player] = build.players(club, 1)
    assert club.name not in client.get("/").text
    client.get(f"/p/{links.issue_link(player, by=None).token}/")
    assert "You are not registered." in shown(client.get("/"))
    links.revoke_links(player, by=None)
    assert club.name not in client.get("/").text


def test_a_stranger_arrives_at_a_sites_one_club_unless_it_is_for_members(club, client):
    night = next_week(club)
    build.club("demo")
    assert night.get_absolute_url() in client.get("/").text
    clubs.update_club(club, is_public=False, by=None)
    page = client.get("/")
    assert page.status_code == 200
    assert club.name not in page.text


@pytest.mark.parametrize("search", ["", "trois-rivieres", "LAITUE"])
def test_only_clubs_that_chose_it_are_found_by_name_or_town(db, search):
    for slug, is_listed, is_public in [("a", True, True), ("b", False, True), ("c", True, False)]:
        found = {"town": "Trois-Rivières", "is_listed": is_listed, "is_public": is_public}
        clubs.create_club("La Laitue", slug=slug, owner=None, **found)
    page = Client().get("/clubs/", {"search": search})
    assert [club.slug for club in page.context["page"]] == ["a"]
    listed = Api().ok("GET", f"/api/v1/clubs/?search={search}")["results"]
    assert [club["slug"] for club in listed] == ["a"]
    assert not Client().get("/clubs/", {"search": "Ottawa"}).context["page"]


def test_an_owner_edits_the_clubs_page_and_the_text_stays_text(club, owner, client):
    typed = {"description": "<b>Salad</b> lovers", "meets": "Tuesdays", "how_to_join": "Just come"}
    press(signed_in(owner).get(f"{club.get_absolute_url()}about/"), "Save", **typed)
    page = client.get(club.get_absolute_url()).text
    assert "&lt;b&gt;Salad&lt;/b&gt; lovers" in page
    assert "Tuesdays" in page
    assert "Just come" in page
    assert Api().ok("GET", "").items() >= typed.items()
