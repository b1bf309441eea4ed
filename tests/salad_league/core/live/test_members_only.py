"""A members-only club's news stops as soon as its visitor loses access."""

from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.contrib.auth import BACKEND_SESSION_KEY
from django.contrib.sessions.models import Session
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from salad_league.accounts.models import User
from salad_league.clubs.models import Role
from salad_league.clubs.services import clubs, links
from tests.support import build

NEWS = {"HX-Request": "true", "Accept-Language": "en"}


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


def status_of_news(night, who):
    return who.client.get(night.standings, {"seen": "old"}, headers=NEWS).status_code


@pytest.mark.parametrize("loss", LOSSES)
def test_a_member_who_loses_access_gets_no_more_news(night, club, loss):
    who = member(club)
    assert status_of_news(night, who) == 200
    LOSSES[loss](who)
    assert status_of_news(night, who) == (404 if loss == "leaving the club" else 401)


def test_a_revoked_link_gets_no_more_news(night, club):
    who = visitor(player=build.players(club, 1)[0])
    assert status_of_news(night, who) == 200
    links.revoke_links(who.player, by=None)
    assert status_of_news(night, who) == 401
