"""A members-only club's news is made once for many, and goes only to those who could ask for it."""

import asyncio
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.contrib.auth import BACKEND_SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import connections
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from salad_league import asgi
from salad_league.accounts.models import User
from salad_league.clubs.models import Role
from salad_league.clubs.services import clubs, links
from salad_league.clubs.views.audiences import audiences
from salad_league.core.live.audiences import AUDIENCE, Audiences
from salad_league.core.live.news import News
from salad_league.core.threads import Threads
from tests import build
from tests.live.test_stream import asynchronous

NEWS = {"HX-Request": "true", "Accept-Language": "en", "X-Shared": "true"}


@pytest.fixture
def night(club):
    clubs.update_club(club, is_public=False, by=None)
    build.closed(night := build.tournament(club, 4))
    night.standings = reverse("standings", args=[club.slug, night.public_id])
    return night


def visitor(user=None, player=None):
    client = Client()
    if user:
        client.force_login(user)
    if player:
        client.get(links.issue_link(player, by=None).url)
    return SimpleNamespace(client=client, key=client.session.session_key, user=user, player=player)


def member(club, role=Role.MEMBER):
    return visitor(build.member(club, role))


def both_ways(url, who):
    """The audience as it is looked up for many, and as the page itself then says it."""
    looked_up = audiences(url, [who.key]).get(who.key, "")
    return looked_up, who.client.get(url, {"seen": "old"}, headers=NEWS).get(AUDIENCE, "")


def test_the_lookup_agrees_with_the_pages_own_check(night, club):
    [player], [rival] = build.players(club, 1), build.players(build.club("rival"), 1)
    visitors = [
        (member(club), "account+member"),
        (visitor(player=player), "link"),
        (visitor(build.user(), player), "account+link"),
        (visitor(build.member(club, Role.MEMBER), player), "account+member+link"),
        *((member(club, role), "") for role in (Role.DOOR, Role.ORGANISER, Role.OWNER)),
        (visitor(build.user(is_superuser=True)), ""),
        (member(rival.club), ""),
        (visitor(player=rival), ""),
        (visitor(), ""),
    ]
    for who, audience in visitors:
        assert both_ways(night.standings, who) == (audience, audience)


def forget_backend(who):
    (session := who.client.session)[BACKEND_SESSION_KEY] = "gone.Backend"
    session.save()


LOSSES = {
    "a way of signing in withdrawn": forget_backend,
    "leaving the club": lambda who: who.user.memberships.all().delete(),
    "signing out": lambda who: Session.objects.filter(pk=who.key).delete(),
    "a new password": lambda who: User.objects.filter(pk=who.user.pk).update(password="another"),
    "a closed account": lambda who: User.objects.filter(pk=who.user.pk).update(is_active=False),
    "a session's end": lambda who: Session.objects.update(
        expire_date=timezone.now() - timedelta(seconds=1)
    ),
    "a spoilt session": lambda who: Session.objects.update(session_data="spoilt"),
}


@pytest.mark.parametrize("loss", LOSSES)
def test_a_member_who_loses_access_is_in_no_audience(night, club, loss):
    who = member(club)
    assert all(both_ways(night.standings, who))
    LOSSES[loss](who)
    assert both_ways(night.standings, who) == ("", "")


def test_a_revoked_link_is_in_no_audience(night, club):
    who = visitor(player=build.players(club, 1)[0])
    links.revoke_links(who.player, by=None)
    assert both_ways(night.standings, who) == ("", "")


def test_only_news_that_is_the_same_for_all_names_its_audience(night, club):
    who, seen = member(club), {"seen": "old"}
    personal = who.client.get(night.get_absolute_url(), seen, headers=NEWS)
    whole = who.client.get(night.standings, {"seen": ""}, headers=NEWS)
    for answer in (personal, whole):
        assert (answer.status_code, answer.get(AUDIENCE)) == (200, None)


def test_shared_news_is_in_the_open_pages_language(night, club):
    who = member(club)
    User.objects.filter(pk=who.user.pk).update(language="fr-ca")
    news = who.client.get(night.standings, {"seen": "old"}, headers=NEWS)
    page = who.client.get(night.standings, headers={"Accept-Language": "en"})
    assert (news["Content-Language"], page["Content-Language"]) == ("en", "fr-ca")


def test_any_number_is_looked_up_in_five_queries(night, club, django_assert_num_queries):
    keys = [visitor(build.member(club, Role.MEMBER), p).key for p in build.players(club, 12)]
    with django_assert_num_queries(5):
        assert audiences(night.standings, keys) == dict.fromkeys(keys, "account+member+link")
    for path in ("/nowhere/", "/", "/clubs/gone/ratings/"):
        assert audiences(path, keys) == {}


@asynchronous
async def rush(url, cookies, answers, asked):
    async def site(scope, receive, send):
        asked.append(scope)
        await asgi.threaded(scope, receive, send)

    async def ask(cookie):
        headers = NEWS | {"Host": "testserver", "Cookie": cookie}
        scope = {"type": "http", "method": "GET", "scheme": "http", "http_version": "1.1"}
        scope |= {"path": url, "query_string": b"seen=old"}
        scope["headers"] = [(name.lower().encode(), v.encode()) for name, v in headers.items()]
        await news(scope, None, (heard := asyncio.Queue()).put)
        return heard.get_nowait()["status"], heard.get_nowait()["body"]

    news = News(site, Audiences(asgi.threaded.executor))
    answers += await asyncio.gather(*map(ask, cookies))


@pytest.fixture
def ask_together(transactional_db, monkeypatch):
    def ask(url, keys):
        answers, asked = [], []
        rush(url=url, cookies=[f"sessionid={key}" for key in keys], answers=answers, asked=asked)
        return answers, len(asked)

    monkeypatch.setattr(asgi.threaded, "executor", thread := Threads(1, "request"))
    yield ask
    thread.submit(connections.close_all).result()


def test_members_share_an_answer_and_nobody_else_gets_it(ask_together, night, club):
    members = [member(club).key for _ in range(10)]
    others = [member(build.club("rival")).key, "unknown", "nul\0", member(club, Role.OWNER).key]
    answers, asked = ask_together(night.standings, members + others)
    assert [status for status, _body in answers] == [200] * 10 + [404, 401, 401, 200]
    assert len({body for _status, body in answers[:10]}) == 1
    assert answers[0] != answers[-1]
    assert asked == 1 + len(others)


def test_a_personal_page_is_not_shared_whatever_its_askers_claim(ask_together, night, club):
    players = [entry.player for entry in night.entries.all()]
    answers, _asked = ask_together(
        night.get_absolute_url(), [visitor(player=player).key for player in players]
    )
    assert {status for status, _body in answers} == {200}
    assert len(set(answers)) == len(players)


def test_when_the_lookup_fails_each_asks_alone(ask_together, night, club, settings, caplog):
    settings.LIVE_AUDIENCES = "nowhere.audiences"
    answers, asked = ask_together(night.standings, [member(club).key for _ in range(3)])
    assert ([status for status, _body in answers], asked) == ([200] * 3, 3)
    assert "each asks alone" in caplog.text
