"""A page that is drawn once for many is never out of date, and never somebody else's."""

import gzip
import re
from types import SimpleNamespace

import pytest
from django.db import transaction
from django.test import Client
from django.urls import reverse

from games.rating_systems.elo import Elo
from games.ratings import services as ratings
from games.scoring.services import scores
from games.scoring.services.log import Edit
from salad_league.clubs.models import Role
from salad_league.clubs.services import clubs, players
from salad_league.core.caching.memo import evict_all
from salad_league.core.live.topics import Topic
from tests.salad_league.core.live.test_topics import moved
from tests.support import build
from tests.support.sweeps import sweep_once
from tournaments.common.queries.rounds import tables_of
from tournaments.lifecycle.services import update_tournament
from tournaments.money.services import set_paid
from tournaments.players.services.merging import merge_players
from tournaments.privacy.services.anonymising import anonymise_player
from tournaments.rounds.services.clock import start_clock
from tournaments.seasons.services import seasons
from tournaments.standings.queries import standings_of
from tournaments.standings.services import add_penalty

NEWS = {"HX-Request": "true"}


@pytest.fixture
def hall(club):
    """A season's night in its second round, in which one table of two has finished."""
    night = build.tournament(club, 8)
    night.season = seasons.create_season(club, "Winter", build.CLASSIC, by=None)
    night.save()
    build.closed(night)
    round_ = build.published(night)
    done, playing = (table.game for table in tables_of(round_))
    scores.record_hands(done, build.hands(), Edit(None))
    past = build.game(club, result=build.totals())
    sweep_once()
    named = [club.slug, night.public_id]
    pages = {name: reverse(name, args=named) for name in ("standings", "projector")}
    pages |= {"round": round_.get_absolute_url(), "ratings": reverse("ratings", args=[club.slug])}
    seated = [seat.player for seat in done.seats.all()]
    retired = [seat.player for seat in past.seats.all()]
    return SimpleNamespace(**locals())


def browser(club, role=Role.MEMBER, player=None):
    client = Client(enforce_csrf_checks=True)
    client.force_login(user := build.member(club, role))
    client.get(reverse("account"))  # which sets the cookie that forms need
    if player:
        players.link_account(player, user)
    return client


def read(client, url, **options):
    """Without what differs from one drawing to the next."""
    answer = client.get(url, **options)
    assert answer.status_code == 200
    text = re.sub(r'(?<=role="timer">)[\d:]+', "", answer.text)  # a running clock's face
    return re.sub('(data-stream|data-now|data-seen|middlewaretoken" value)="[^"]+"', "", text)


def afresh(client, url):
    evict_all()
    return read(client, url)


CHANGES = {
    "a result": lambda h: scores.record_totals(h.playing, build.totals(seed=1), Edit(None)),
    "a hand corrected": lambda h: scores.record_hands(
        h.done, {1: build.hands(seed=1)[1]}, Edit(None, "Misread", h.done.version)
    ),
    "a void game": lambda h: scores.void_game(h.playing, Edit(None, "Fire drill")),
    "a penalty": lambda h: add_penalty(h.night.entries.first(), 10, "Late", by=None),
    "the clock": lambda h: start_clock(h.round_, by=None),
    "a player's name": lambda h: players.update_player(h.seated[0], name="Kale", by=None),
    "the night's name": lambda h: update_tournament(h.night, name="Gala", by=None),
    "the season's name": lambda h: seasons.update_season(h.night.season, name="Thaw", by=None),
    "the club's name": lambda h: clubs.update_club(h.club, name="Legion", by=None),
    "a merge": lambda h: merge_players(h.seated[0], h.retired[0], by=None),
    "anonymising": lambda h: anonymise_player(h.retired[0], by=None),
    "the rating system": lambda h: ratings.choose_system(h.club, Elo(), by=None),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_shows_at_once(hall, client, change):
    urls, seen = [*hall.pages.values(), hall.night.get_absolute_url()], []
    for step in (lambda hall: None, CHANGES[change], lambda hall: sweep_once()):
        step(hall)
        seen.append([read(client, url) for url in urls])
        evict_all()
        assert seen[-1] == [read(client, url) for url in urls]
    assert seen[0] != seen[-1]


def test_an_unchanged_page_reads_only_its_versions(hall, client, django_assert_max_num_queries):
    for url in hall.pages.values():
        first = client.get(url)
        with django_assert_max_num_queries(3):
            again = client.get(url, headers={"Accept-Encoding": "gzip"})
        assert gzip.decompress(again.content) == first.content
        assert "Accept-Encoding" in again["Vary"]
        assert (again["Cache-Control"], again.cookies) == ("private, no-cache", {})


def test_a_hand_is_no_news_until_the_game_has_a_result(hall, client):
    url = hall.pages["standings"]
    seen = {"seen": re.search('data-seen="([^"]+)"', client.get(url).text)[1]}
    scores.record_hands(hall.playing, {1: build.hands()[1]}, Edit(None))
    assert client.get(url, seen, headers=NEWS).status_code == 204
    scores.record_hands(hall.playing, build.hands(), Edit(None))
    assert client.get(url, seen, headers=NEWS).status_code == 200


def test_everyone_gets_the_page_that_would_be_drawn_for_them(hall, club):
    visitors = [browser(club, role) for role in reversed(Role)]
    visitors += [browser(club, player=player) for player in hall.seated[:2]]
    visitors += [Client(), Client(headers={"Accept-Language": "fr"}), browser(build.club("rival"))]
    (operator := Client()).force_login(build.user(is_superuser=True))
    for url in hall.pages.values():
        kept = [read(visitor, url) for visitor in (operator, *visitors)]
        assert kept == [afresh(visitor, url) for visitor in (operator, *visitors)]


@pytest.mark.parametrize("page", ["standings", "round", "ratings"])
def test_a_page_names_its_own_visitor_and_no_other(hall, club, client, page):
    for player in hall.seated[:2]:
        text = read(browser(club, player=player), hall.pages[page])
        assert re.findall('data-visitor="([^"]+)"', text) == [player.public_id]
        assert f'data-player="{player.public_id}"' in text
        assert 'class="me"' not in text
        assert text.endswith("</script></body>\n</html>\n")
    assert "data-visitor" not in read(client, hall.pages[page])


def test_only_an_onlookers_overview_is_shared(hall, club, client):
    url, player = hall.night.get_absolute_url(), hall.seated[0]
    assert "data-public" in read(client, url)
    own = read(browser(club, player=player), url)
    assert ("data-public" in own, "you are at" in own) == (False, True)
    assert "you are at" not in read(client, url) + read(browser(club), url)
    assert "data-public" not in read(client, build.tournament(club).get_absolute_url())


def test_a_new_name_reaches_an_open_page(hall, client):
    url, topic = hall.pages["projector"], Topic("results", hall.night.public_id)
    seen = {"seen": re.search('data-seen="([^"]+)"', client.get(url).text)[1]}
    assert moved([topic], lambda: CHANGES["a player's name"](hall)) == {topic}
    assert "Kale" in client.get(url, seen, headers=NEWS).text


def test_the_desks_news_holds_the_door_only_when_that_has_changed(hall, desk):
    url = reverse("desk", args=hall.named)
    seen = {"seen": re.search('data-seen="([^"]+)"', desk.get(url).text)[1]}
    CHANGES["a result"](hall)
    news = desk.get(url, seen, headers=NEWS).text
    assert ('id="step"' in news, 'id="door-list"' in news) == (True, False)
    assert 'id="door-list"' in desk.get(url, seen).text
    set_paid(hall.night.entries.first(), paid=True, by=None)
    assert "<b>1</b> paid" in desk.get(url, seen, headers=NEWS).text


def test_standings_that_were_rolled_back_are_not_kept(hall):
    entry = hall.night.entries.first()
    with transaction.atomic():
        add_penalty(entry, 10, "Late", by=None)
        standings_of(entry.tournament)
        transaction.set_rollback(True)
    add_penalty(entry, 100, "Later", by=None)
    assert max(row.standing.penalty for row in standings_of(entry.tournament)) == 100


def test_only_an_organisers_page_has_a_token_and_it_is_their_own(hall, club, client):
    for visitor in (client, browser(club), browser(club, Role.DOOR)):
        assert not any("csrf" in visitor.get(url).text for url in hall.pages.values())
    clock = reverse("round-clock", args=[*hall.named, 2])
    for organiser in (browser(club, Role.ORGANISER), browser(club, Role.ORGANISER)):
        page = organiser.get(hall.pages["round"]).text
        token = re.search('"csrfmiddlewaretoken" value="([^"]+)"', page)[1]
        assert organiser.post(clock, {"csrfmiddlewaretoken": token, "add": 1}).status_code == 302


def test_whoever_loses_access_gets_no_kept_page(hall, club, client):
    member = browser(club)
    for url in hall.pages.values():
        read(client, url), read(member, url)
    clubs.update_club(club, is_public=False, by=None)
    assert all(read(member, url) for url in hall.pages.values())
    club.memberships.filter(role=Role.MEMBER).delete()
    for url in hall.pages.values():
        assert (client.get(url).status_code, member.get(url).status_code) == (302, 404)


def test_a_draft_that_the_organiser_has_seen_stays_hidden(hall, club, client):
    url = build.draft(hall.night, overlap=True).get_absolute_url()
    assert read(browser(club, Role.ORGANISER), url)
    assert {visitor.get(url).status_code for visitor in (client, browser(club))} == {404}


def test_a_message_is_shown_once_and_to_nobody_else(hall, club, desk):
    url = hall.pages["standings"]
    plain = read(desk, url)
    desk.post(reverse("round-clock", args=[*hall.named, 2]), {"press": "resume"})
    assert 'class="dismiss"' in read(desk, f"{url}?seen=")
    assert 'class="dismiss"' not in plain + read(desk, url) + read(desk, f"{url}?seen=1")


def test_only_what_a_stranger_may_see_is_asked_for_as_one(hall, club):
    url, member = hall.pages["standings"], browser(club)
    assert "data-public" in read(member, url)
    assert "data-public" not in read(browser(club, Role.DOOR), url)
    clubs.update_club(club, is_public=False, by=None)
    assert "data-public" not in read(member, url)


def test_the_language_form_needs_no_token_but_refuses_other_sites(club):
    member, french = browser(club), {"language": "fr-ca"}
    elsewhere = member.post(reverse("language"), french, headers={"Origin": "http://example.org"})
    assert elsewhere.status_code == 403
    assert 'lang="en"' in member.get("/").text.splitlines()[1]
    member.post(reverse("language"), french, headers={"Origin": "http://testserver"})
    assert 'lang="fr-ca"' in member.get("/").text.splitlines()[1]
