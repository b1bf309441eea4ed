import re

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.support import build
from tournaments.rounds.services import clock, rounds


def wall(browser, night):
    return browser.get(reverse("projector", args=[night.club.slug, night.public_id])).text


def slides(browser, night):
    return re.findall(r'data-slide="(\w+)"', wall(browser, night))


def test_the_slides_follow_the_night_and_never_show_a_draft(club, desk):
    night = build.tournament(club, 8)
    draft = build.draft(night)
    assert slides(desk, night) == ["welcome"]
    assert 'class="qr"' in wall(desk, night)
    assert club.players.first().name not in wall(desk, night)
    round_ = rounds.publish_round(draft, by=None)
    assert slides(desk, night) == ["seating"]
    build.scored(clock.start_clock(round_, by=None))
    assert slides(desk, night) == ["seating", "clock", "standings"]
    rounds.close_round(round_, by=None)
    build.draft(night)
    assert slides(desk, night) == ["standings"]


def test_an_organisers_projector_has_names_and_byes_but_no_codes_or_forms(club, desk):
    night = build.tournament(club, 9, table_sizes=[4])
    clock.start_clock(build.published(night), by=None)
    page = wall(desk, night)
    assert re.findall('class="name">([^<]+)', page) == sorted(map(str, club.players.all()))
    assert page.count(">Bye<") == 1
    assert "<form" not in page
    for game in club.games.all():
        assert game.code not in page
        assert game.printed_code not in page


def test_its_queries_do_not_grow_with_the_players(club, client):
    counts = []
    for players in (8, 24):
        night = build.tournament(club, players)
        build.scored(build.published(night))
        with CaptureQueriesContext(connection) as queries:
            assert "Standings so far" in wall(client, night)
        counts.append(len(queries))
    assert counts[0] == counts[1]
