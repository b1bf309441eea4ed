"""Members, removed members and search engines."""

import pytest
from django.test import Client
from django.urls import reverse

from salad_league.clubs.access import access_to
from salad_league.clubs.mail.services import calendar_links
from salad_league.clubs.models import Role
from salad_league.clubs.services import links, members
from salad_league.clubs.services.players import add_player, own_player
from tests.support import build
from tests.support.api import Api

SETTINGS = {"name": "Hall", "time_zone": "America/Toronto", "confirmation": "desk"}


def test_going_members_only_keeps_those_with_a_player_and_names_the_rest(client, club, owner):
    regular, stranger = build.user("Olive Romaine"), build.user()
    own_player(club, regular)
    own_player(club, removed := build.member(club, Role.MEMBER))
    members.remove_member(removed.memberships.get(), by=owner)
    with_link = Api.as_player(add_player(club, "Hazel Endive", by=None))
    add_player(club, "Basil Cress", by=None)

    client.force_login(owner)
    page = client.get(reverse("club-settings", args=[club.slug])).text
    named = [name in page for name in ("Basil Cress", removed.name, "Olive", "Hazel")]
    assert named == [True, True, False, False]

    Api(owner).ok("PATCH", "", {"is_public": False})
    visitors = (Api(regular), with_link, Api(removed), Api(stranger))
    assert [each.send("GET", "").status_code for each in visitors] == [200, 200, 404, 404]


def test_a_removed_members_links_end_with_the_membership(db):
    club = build.club("hall", is_public=False)
    member = build.member(club, Role.MEMBER)
    issued, browser = links.issue_link(own_player(club, member), by=None), Client()
    browser.get(issued.url)
    feeds = [
        calendar_links.issue(access_to(club, *who)) for who in ((member,), (None, issued.link))
    ]
    assert browser.get(club.get_absolute_url()).status_code == 200

    members.remove_member(member.memberships.get(), by=None)
    assert browser.get(club.get_absolute_url()).status_code == 302
    for url in (issued.url, *(each.club_url for each in feeds)):
        assert Client().get(url).status_code == 404


@pytest.fixture
def pages(club):
    game = build.game(club, result=build.totals())
    night = build.tournament(club, 4)
    rows = (club, game, game.seats.first().player, night)
    standings = f"{night.get_absolute_url()}standings/"
    return [*(row.get_absolute_url() for row in rows), standings, reverse("ratings", args=["hall"])]


def indexed(url):
    answer = Client().get(url)
    assert answer.status_code == 200
    return "noindex" not in answer.headers.get("X-Robots-Tag", "")


def test_search_engines_are_kept_from_pages_that_name_people(club, pages):
    assert not any(map(indexed, [*pages, "/api/v1/clubs/hall/ratings/"]))
    assert indexed("/")
    assert indexed(reverse("rules"))


def test_an_owner_may_let_them_in_but_not_to_secret_pages(client, club, owner, pages):
    client.force_login(owner)
    chosen = SETTINGS | {"is_public": "True", "is_indexed": "on"}
    client.post(reverse("club-settings", args=[club.slug]), chosen)
    assert all(map(indexed, pages))
    assert not indexed(club.games.get().table_path)
    assert Api(owner).ok("PATCH", "", {"is_indexed": False})["is_indexed"] is False
    assert not any(map(indexed, pages))
